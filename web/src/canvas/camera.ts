import { create } from "zustand";
import type { Point } from "../types";
import { type Box, clamp } from "./geometry";

export interface Camera {
  /** The point in the middle of the canvas. */
  x: number;
  y: number;
  zoom: number;
  /** Of the canvas, in pixels. */
  width: number;
  height: number;
  /** The camera keeps the whole network in view, until the user moves it. */
  fitted: boolean;
}

const ZOOMS = [0.002, 12] as const;
const LARGEST_FIT = 1.4;
/** Pixels that stay free for names, and for the tools above and below. */
const MARGIN: Point = [110, 130];

export const useCamera = create<Camera>(() => ({
  x: 0,
  y: 0,
  zoom: 1,
  width: 0,
  height: 0,
  fitted: true,
}));

export const toScreen = (c: Camera, [x, y]: Point): Point => [
  (x - c.x) * c.zoom + c.width / 2,
  (y - c.y) * c.zoom + c.height / 2,
];

export const toWorld = (c: Camera, [x, y]: Point): Point => [
  (x - c.width / 2) / c.zoom + c.x,
  (y - c.height / 2) / c.zoom + c.y,
];

export const inView = (c: Camera): Box => ({
  x: c.x,
  y: c.y,
  w: c.width / c.zoom,
  h: c.height / c.zoom,
});

export function framing({ width, height }: Camera, box: Box | null, margin = MARGIN) {
  if (!box) return { x: 0, y: 0, zoom: 1 };
  const room = [Math.max(width - margin[0], width / 2), Math.max(height - margin[1], height / 2)];
  const zoom = Math.min(room[0] / (box.w || 1), room[1] / (box.h || 1));
  return { x: box.x, y: box.y, zoom: clamp(zoom, ZOOMS[0], margin[0] ? LARGEST_FIT : ZOOMS[1]) };
}

export const showBox = (box: Box, margin = MARGIN) =>
  useCamera.setState((camera) => ({ ...framing(camera, box, margin), fitted: false }));

export const fitAll = () => useCamera.setState({ fitted: true });

/** For edits by hand, after which the picture should stay where it is. */
export const holdStill = () => useCamera.setState({ fitted: false });

export const panBy = (dx: number, dy: number) =>
  useCamera.setState(({ x, y, zoom }) => ({ x: x - dx / zoom, y: y - dy / zoom, fitted: false }));

/** The point under `pixel` stays there. */
export function zoomBy(factor: number, pixel?: Point) {
  const camera = useCamera.getState();
  const zoom = clamp(camera.zoom * factor, ...ZOOMS);
  const [x, y] = pixel ? toWorld(camera, pixel) : [camera.x, camera.y];
  const ratio = camera.zoom / zoom;
  const centre = { x: x + (camera.x - x) * ratio, y: y + (camera.y - y) * ratio };
  useCamera.setState({ ...centre, zoom, fitted: false });
}
