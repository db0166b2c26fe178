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
const sizes: Record<string, Map<string, Point>> = {};

export class Lettering {
  private readonly pen: Pen;
  private readonly taken: Uint8Array;
  private readonly columns: number;
  /** The cells move with the network, so that panning makes no text flicker. */
  private readonly shift: Point;
  private font = "";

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

  /** Setting a font is slow, even the same one. */
  private use(font: string) {
    if (font !== this.font) this.pen.context.font = `${font} ${this.pen.colours.font}`;
    this.font = font;
  }

  private size(text: string, font: string): Point {
    sizes[font] ??= new Map();
    let size = sizes[font].get(text);
    if (!size) {
      const [{ context }, lines] = [this.pen, text.split("\n")];
      this.use(font);
      size = [
        Math.max(...lines.map((line) => context.measureText(line).width)),
        LINE * lines.length,
      ];
      sizes[font].set(text, size);
    }
    return size;
  }

  width(text: string, font: string): number {
    return this.size(text, font)[0];
  }

  /** The cells of a rectangle, as far as it is on the canvas. Rows count by their first cells. */
  private cells([x, y]: Point, w: number, h: number) {
    const cell = (at: number) => Math.max(Math.round(at / CELL), 0);
    const [across, down] = [x + this.shift[0], y + this.shift[1]];
    return {
      left: cell(across - w / 2),
      right: Math.min(cell(across + w / 2), this.columns),
      top: cell(down - h / 2) * this.columns,
      end: Math.min(cell(down + h / 2) * this.columns, this.taken.length),
    };
  }

  claim(centre: Point, w: number, h: number) {
    const { left, right, top, end } = this.cells(centre, w, h);
    for (let row = top; row < end; row += this.columns) {
      for (let at = row + left; at < row + right; at++) this.taken[at] = 1;
    }
  }

  private isFree(centre: Point, w: number, h: number): boolean {
    const { left, right, top, end } = this.cells(centre, w, h);
    for (let row = top; row < end; row += this.columns) {
      for (let at = row + left; at < row + right; at++) if (this.taken[at]) return false;
    }
    return left < right && top < end;
  }

  /** No text crosses the edge of this box from now on. */
  fence({ x, y, w, h }: Box) {
    const { camera, px } = this.pen;
    for (const way of [-0.5, 0.5]) {
      this.claim(toScreen(camera, [x, y + way * h]), w / px, CELL);
      this.claim(toScreen(camera, [x + way * w, y]), CELL, h / px);
    }
  }

  /** The centre of the text at the first spot that is free, with `beyond` more pixels behind it. */
  room(text: string, font: string, spots: Spot[], beyond = 0): Point | undefined {
    const [w, h] = this.size(text, font);
    for (const [[x, y], [dx, dy]] of spots) {
      const centre: Point = [x + (dx * w) / 2, y + (dy * h) / 2];
      const [right, down] = [dx * beyond, dy * beyond];
      const middle: Point = [centre[0] + right / 2, centre[1] + down / 2];
      if (this.isFree(middle, w + 4 + Math.abs(right), h + Math.abs(down))) return centre;
    }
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
    this.use(font);
    context.fillStyle = style;
    context.fillText(text, x - width / 2, y);
  }
}
