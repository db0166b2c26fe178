/** Text on the canvas. It is always large enough to read, and is left out where there is no room. */

import type { Point } from "../types";
import { toScreen } from "./camera";
import type { Pen } from "./pen";

/** A pixel, and the direction from it in which a text stands. */
export type Spot = [Point, Point];

const CELL = 4;
const widths = new Map<string, number>();

export class Lettering {
  private readonly pen: Pen;
  private readonly taken: Uint8Array;
  private readonly columns: number;
  /** The cells move with the network, so that panning makes no text flicker. */
  private readonly shift: Point;

  constructor(pen: Pen) {
    this.pen = pen;
    this.columns = Math.ceil(pen.camera.width / CELL) + 2;
    this.taken = new Uint8Array(this.columns * (Math.ceil(pen.camera.height / CELL) + 2));
    this.shift = toScreen(pen.camera, [0, 0]).map(
      (n) => CELL - (((n % CELL) + CELL) % CELL),
    ) as Point;
    pen.usePixels();
    pen.context.textBaseline = "middle";
  }

  width(text: string, font: string): number {
    const key = font + text;
    if (!widths.has(key)) {
      this.pen.context.font = `${font} ${this.pen.colours.font}`;
      widths.set(key, this.pen.context.measureText(text).width);
    }
    return widths.get(key) as number;
  }

  /** Marks a rectangle as taken. Unless `force`, only if it is free, which it tells. */
  claim([x, y]: Point, w: number, h: number, force = false): boolean {
    const cell = (at: number, axis: 0 | 1) =>
      Math.max(Math.round((at + this.shift[axis]) / CELL), 0);
    const [left, right] = [cell(x - w / 2, 0), Math.min(cell(x + w / 2, 0), this.columns)];
    const [top, bottom] = [cell(y - h / 2, 1), cell(y + h / 2, 1)].map((row) => row * this.columns);
    const end = Math.min(bottom, this.taken.length);
    if (left >= right || top >= end) return false;
    for (let row = top; row < end && !force; row += this.columns) {
      for (let at = row + left; at < row + right; at++) if (this.taken[at]) return false;
    }
    for (let row = top; row < end; row += this.columns) this.taken.fill(1, row + left, row + right);
    return true;
  }

  /** Claims the first of these spots that is free, and returns the centre of the text there. */
  reserve(text: string, font: string, spots: Spot[]): Point | undefined {
    const [w, h] = [this.width(text, font), 12];
    const centres = spots.map(([[x, y], [dx, dy]]): Point => [x + (dx * w) / 2, y + (dy * h) / 2]);
    return centres.find((centre) => this.claim(centre, w + 4, h));
  }

  write(text: string, font: string, style: string, spots: Spot[]): boolean {
    const centre = this.reserve(text, font, spots);
    if (centre) this.put(text, font, style, centre, true);
    return !!centre;
  }

  /** A plate keeps synapses from running through the letters. */
  put(text: string, font: string, style: string, [x, y]: Point, plate = false) {
    const { context, colours } = this.pen;
    const width = this.width(text, font);
    if (plate) {
      context.beginPath();
      context.roundRect(x - width / 2 - 2, y - 6.5, width + 4, 12, 3);
      this.pen.fill(colours.surface, 0.9);
      context.globalAlpha = 1;
    }
    context.font = `${font} ${colours.font}`;
    context.fillStyle = style;
    context.fillText(text, x - width / 2, y);
  }
}
