/** Text on the canvas. It is always large enough to read, and is left out where there is no room. */

import type { Point } from "../types";
import { toScreen } from "./camera";
import type { Box } from "./geometry";
import type { Pen } from "./pen";

/** A pixel, and the direction from it in which a text stands. */
export type Spot = [Point, Point];

export const [BELOW, RIGHT, LEFT, ABOVE, ON]: Point[] = [
  [0, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 0],
];
const CELL = 4;
const LINE = 12;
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
    if (text.includes("\n")) return Math.max(...text.split("\n").map((l) => this.width(l, font)));
    const key = font + text;
    if (!widths.has(key)) {
      this.pen.context.font = `${font} ${this.pen.colours.font}`;
      widths.set(key, this.pen.context.measureText(text).width);
    }
    return widths.get(key) as number;
  }

  /** The first and last cell of each row of a rectangle, as far as it is on the canvas. */
  private rows([x, y]: Point, w: number, h: number): Point[] {
    const cell = (at: number, axis: 0 | 1) =>
      Math.max(Math.round((at + this.shift[axis]) / CELL), 0);
    const [left, right] = [cell(x - w / 2, 0), Math.min(cell(x + w / 2, 0), this.columns)];
    const end = left < right ? Math.min(cell(y + h / 2, 1) * this.columns, this.taken.length) : 0;
    const rows: Point[] = [];
    for (let row = cell(y - h / 2, 1) * this.columns; row < end; row += this.columns)
      rows.push([row + left, row + right]);
    return rows;
  }

  claim(centre: Point, w: number, h: number) {
    for (const [start, end] of this.rows(centre, w, h)) this.taken.fill(1, start, end);
  }

  /** No text crosses the edge of this box from now on. */
  fence({ x, y, w, h }: Box) {
    const { camera, px } = this.pen;
    for (const way of [-0.5, 0.5]) {
      this.claim(toScreen(camera, [x, y + way * h]), w / px, CELL);
      this.claim(toScreen(camera, [x + way * w, y]), CELL, h / px);
    }
  }

  size(text: string, font: string): Point {
    return [this.width(text, font), LINE * text.split("\n").length];
  }

  /** The centre of the text at the first of these spots that is free. */
  room(text: string, font: string, spots: Spot[]): Point | undefined {
    const [w, h] = this.size(text, font);
    const centres = spots.map(([[x, y], [dx, dy]]): Point => [x + (dx * w) / 2, y + (dy * h) / 2]);
    return centres.find((centre) => {
      const rows = this.rows(centre, w + 4, h);
      return rows.length && !rows.some((row) => this.taken.subarray(...row).includes(1));
    });
  }

  /** The same, and no later text takes that room. */
  reserve(text: string, font: string, spots: Spot[]): Point | undefined {
    const [centre, [w, h]] = [this.room(text, font, spots), this.size(text, font)];
    if (centre) this.claim(centre, w + 4, h);
    return centre;
  }

  write(text: string, font: string, style: string, spots: Spot[]): Point | undefined {
    const centre = this.reserve(text, font, spots);
    if (centre) this.put(text, font, style, centre, true);
    return centre;
  }

  /** A plate keeps synapses from running through the letters. */
  put(text: string, font: string, style: string, [x, y]: Point, plate = false) {
    const lines = text.split("\n");
    lines.forEach((line, index) => {
      this.putLine(line, font, style, [x, y + LINE * (index - (lines.length - 1) / 2)], plate);
    });
  }

  private putLine(text: string, font: string, style: string, [x, y]: Point, plate: boolean) {
    const { context, colours } = this.pen;
    const width = this.width(text, font);
    if (plate) {
      context.beginPath();
      context.roundRect(x - width / 2 - 2, y - 6.5, width + 4, LINE, 3);
      this.pen.fill(colours.surface, 0.9);
      context.globalAlpha = 1;
    }
    context.font = `${font} ${colours.font}`;
    context.fillStyle = style;
    context.fillText(text, x - width / 2, y);
  }
}
