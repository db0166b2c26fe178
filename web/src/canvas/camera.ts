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
  /** Or it keeps this part in view, also when a panel opens. */
  framed: Box | null;
}

const ZOOMS = [0.002, 12] as const;
const LARGEST_FIT = 1.4;

/** Pixels that stay free for names and tools: at the top, right, bottom and left. */
type Margins = [number, number, number, number];
const BESIDE_TOOLS: Margins = [74, 55, 48, 55];
export const BESIDE_MINIMAP: Margins[] = [
  [74, 190, 48, 55],
  [74, 55, 146, 55],
];

export const useCamera = create<Camera>(() => ({
  x: 0,
  y: 0,
  zoom: 1,
  width: 0,
  height: 0,
  fitted: true,
  framed: null,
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

/** The view that shows a box largest, within any one of these margins. */
export function framing(
  { width, height }: Camera,
  box: Box | null,
  choices = [BESIDE_TOOLS],
  closest = LARGEST_FIT,
) {
  if (!box) return { x: 0, y: 0, zoom: 1 };
  const views = choices.map(([top, right, bottom, left]) => {
    const across = Math.max(width - left - right, width / 2) / (box.w || 1);
    const down = Math.max(height - top - bottom, height / 2) / (box.h || 1);
    const zoom = clamp(Math.min(across, down), ZOOMS[0], closest);
    return { x: box.x + (right - left) / 2 / zoom, y: box.y + (bottom - top) / 2 / zoom, zoom };
  });
  return views.reduce((best, view) => (view.zoom > best.zoom ? view : best));
}

/** From here on, the camera stays where it is put. */
export const moveTo = (view: Partial<Camera>) =>
  useCamera.setState({ ...view, fitted: false, framed: null });

export const fillWith = (box: Box) =>
  moveTo(framing(useCamera.getState(), box, [[0, 0, 0, 0]], ZOOMS[1]));

export const fitAll = () => useCamera.setState({ fitted: true, framed: null });

/** For edits by hand, after which the picture should stay where it is. */
export const holdStill = () => moveTo({});

export function panBy(dx: number, dy: number) {
  const { x, y, zoom } = useCamera.getState();
  moveTo({ x: x - dx / zoom, y: y - dy / zoom });
}

/** The point under `pixel` stays there. */
export function zoomBy(factor: number, pixel?: Point) {
  const camera = useCamera.getState();
  const zoom = clamp(camera.zoom * factor, ...ZOOMS);
  const [x, y] = pixel ? toWorld(camera, pixel) : [camera.x, camera.y];
  const ratio = camera.zoom / zoom;
  const centre = { x: x + (camera.x - x) * ratio, y: y + (camera.y - y) * ratio };
  moveTo({ ...centre, zoom });
}
