/** Drawing in the network's coordinates, with widths in pixels. */

import { colour, useStudio } from "../store";
import type { Neuron, Point } from "../types";
import { type Camera, inView } from "./camera";
import { type Box, type Curve, distance, mix } from "./geometry";
import type { Node } from "./picture";

const COLOURS = [
  "canvas",
  "surface",
  "raised",
  "border",
  "text",
  "muted",
  "accent",
  "accent-soft",
  "on-accent",
  "danger",
  "warning",
  "good",
  "positive",
  "negative",
  "sensor",
  "motor",
  "font",
] as const;
export type Palette = Record<(typeof COLOURS)[number], string>;
const palettes: Record<string, Palette> = {};

export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;
  readonly colours: Palette;
  /** The length of a pixel. */
  readonly px: number;
  /** What can be seen, with a margin. */
  readonly view: Box;

  constructor(canvas: HTMLCanvasElement, camera: Camera) {
    const [width, height] = [camera.width, camera.height].map((n) =>
      Math.round(n * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.context.reset();
    this.camera = camera;
    this.px = 1 / camera.zoom;
    this.view = inView({ ...camera, width: camera.width + 60, height: camera.height + 60 });
    const { theme } = useStudio.getState();
    palettes[theme] ??= Object.fromEntries(COLOURS.map((name) => [name, colour(name)])) as Palette;
    this.colours = palettes[theme];
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.translate(camera.width / 2, camera.height / 2);
    this.context.scale(camera.zoom, camera.zoom);
    this.context.translate(-camera.x, -camera.y);
  }

  /** From here on, coordinates are pixels. */
  usePixels() {
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.globalAlpha = 1;
    this.context.setLineDash([]);
  }

  fill(style: string, alpha = 1) {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = style;
    this.context.fill();
  }

  stroke(style: string, pixels: number, alpha = 1, dash = 0) {
    this.context.globalAlpha = alpha;
    this.context.strokeStyle = style;
    this.context.lineWidth = pixels * this.px;
    this.context.setLineDash(dash ? [dash * this.px, 0.7 * dash * this.px] : []);
    this.context.stroke();
  }

  circle([x, y]: Point, radius: number) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  box({ x, y, w, h }: Box, grow = 0, corner = 8) {
    const radius = Math.min(corner * this.px, w / 8, h / 8) + grow;
    this.context.beginPath();
    this.context.roundRect(x - w / 2 - grow, y - h / 2 - grow, w + 2 * grow, h + 2 * grow, radius);
  }

  /** A sensor is a square, a motor a hexagon, and any other neuron a circle. */
  neuron(node: Node<Neuron>, grow = 0) {
    const { x, y, w, element } = node;
    if (element.role === "hidden") return this.circle([x, y], w / 2 + grow);
    if (element.role === "sensor") return this.box({ x, y, w: 0.93 * w, h: 0.93 * w }, grow);
    const radius = 0.567 * w + grow;
    this.context.beginPath();
    for (let corner = 0; corner < 6; corner++) {
      const angle = (corner * Math.PI) / 3;
      this.context.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    }
    this.context.closePath();
  }

  /** It stops `short` of its tip. */
  curve([a, b, c, tip]: Curve, straight: boolean, short = 0) {
    const end = mix(tip, c, Math.min(1, short / (distance(tip, c) || 1)));
    this.context.beginPath();
    this.context.moveTo(...a);
    if (straight) this.context.lineTo(...end);
    else this.context.bezierCurveTo(...b, ...c, ...end);
  }

  arrowhead([, , from, tip]: Curve, length: number) {
    const [x, y] = mix(tip, from, length / (distance(tip, from) || 1));
    const [dx, dy] = [0.42 * (tip[1] - y), 0.42 * (x - tip[0])];
    this.context.beginPath();
    this.context.moveTo(...tip);
    this.context.lineTo(x + dx, y + dy);
    this.context.lineTo(x - dx, y - dy);
  }
}
