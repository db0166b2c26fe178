import type { Point } from "../types";

/** A rectangle by its centre. */
export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];

export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);

export const distance = (a: Point, b: Point) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

export const mix = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

export const contains = (box: Box, [x, y]: Point, slack = 0) =>
  Math.abs(x - box.x) <= box.w / 2 + slack && Math.abs(y - box.y) <= box.h / 2 + slack;

export const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) * 2 <= a.w + b.w && Math.abs(a.y - b.y) * 2 <= a.h + b.h;

export const encloses = (outer: Box, inner: Box) =>
  Math.abs(outer.x - inner.x) * 2 <= outer.w - inner.w &&
  Math.abs(outer.y - inner.y) * 2 <= outer.h - inner.h;

export const spanned = (a: Point, b: Point): Box => ({
  x: (a[0] + b[0]) / 2,
  y: (a[1] + b[1]) / 2,
  w: Math.abs(a[0] - b[0]),
  h: Math.abs(a[1] - b[1]),
});

export function around(boxes: Iterable<Box>): Box | null {
  const [low, high]: Point[] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  for (const { x, y, w, h } of boxes) {
    low[0] = Math.min(low[0], x - w / 2);
    low[1] = Math.min(low[1], y - h / 2);
    high[0] = Math.max(high[0], x + w / 2);
    high[1] = Math.max(high[1], y + h / 2);
  }
  return low[0] <= high[0] ? spanned(low, high) : null;
}

export function along([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const at = (i: 0 | 1) => s * s * (s * a[i] + 3 * t * b[i]) + t * t * (3 * s * c[i] + t * d[i]);
  return [at(0), at(1)];
}

export function distanceToCurve(curve: Curve, point: Point): number {
  const STEPS = 12;
  let nearest = Infinity;
  for (let step = 0, a = curve[0]; step < STEPS; step++) {
    const b = along(curve, (step + 1) / STEPS);
    const dot = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    const foot = mix(a, b, clamp(dot / (distance(a, b) ** 2 || 1), 0, 1));
    nearest = Math.min(nearest, distance(point, foot));
    a = b;
  }
  return nearest;
}

/** Where the way from a box's centre to a point leaves the box, or the circle in it. */
export function rim(box: Box, towards: Point, round: boolean, gap = 0): Point {
  const centre: Point = [box.x, box.y];
  const share = round
    ? (box.w / 2 + gap) / distance(centre, towards)
    : Math.min(
        (box.w / 2 + gap) / Math.abs(towards[0] - box.x),
        (box.h / 2 + gap) / Math.abs(towards[1] - box.y),
      );
  return share < 1 ? mix(centre, towards, share) : centre;
}
