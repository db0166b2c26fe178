/** The picture as it is now, and what the pointer is doing to it. */

import { create } from "zustand";
import { useStudio } from "../store";
import type { Point } from "../types";
import { useView } from "../view";
import { BESIDE_MINIMAP, framing, useCamera } from "./camera";
import type { Box } from "./geometry";
import { boundsOf, buildPicture, type Displace, type Picture } from "./picture";

interface Stage {
  picture: Picture;
  /** The element under the pointer, and the pointer's pixel. */
  hover: number | null;
  pointer: Point | null;
  /** The rectangle that is being drawn to select. */
  band: Box | null;
  /** The neuron from which a new synapse is being drawn. */
  wiring: number | null;
  /** The module that dragged elements would go into. */
  into: number | null;
  gliding: boolean;
}

const GLIDE_MS = 220;
const MOST_GLIDING = 1000;

export const useStage = create<Stage>(() => ({
  picture: buildPicture(new Map(), { collapsed: [], hiddenLayers: [] }),
  hover: null,
  pointer: null,
  band: null,
  wiring: null,
  into: null,
  gliding: false,
}));

let glide = 0;

export function rebuild(displace?: Displace) {
  cancelAnimationFrame(glide);
  const [{ elements, document }, { collapsed }] = [useStudio.getState(), useView.getState()];
  const hiddenLayers = document?.hidden_layers ?? [];
  const picture = buildPicture(elements, { collapsed, hiddenLayers }, displace);
  useStage.setState({ picture, gliding: false });
}

/** Let elements slide from where they were, so that the eye can follow a new layout. */
function glideToNewPlaces() {
  const { nodes } = useStage.getState().picture;
  const { elements } = useStudio.getState();
  const moves = [...nodes.values()].some(({ element: { id }, x, y }) => {
    const now = elements.get(id);
    return now && "x" in now && Math.abs(now.x - x) + Math.abs(now.y - y) > 2;
  });
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!moves || calm || elements.size > MOST_GLIDING) return rebuild();
  const start = performance.now();
  const step = () => {
    const left = Math.max(0, 1 - (performance.now() - start) / GLIDE_MS) ** 3;
    rebuild((element) => {
      const node = nodes.get(element.id);
      const old = node && !node.collapsed ? node : element;
      const at = (key: keyof Box | "scale") => element[key] + (old[key] - element[key]) * left;
      return { x: at("x"), y: at("y"), w: at("w"), h: at("h"), scale: at("scale") };
    });
    useStage.setState({ gliding: left > 0 });
    if (left > 0) glide = requestAnimationFrame(step);
  };
  step();
}

function keepFitted() {
  const camera = useCamera.getState();
  if (!camera.fitted && !camera.framed) return;
  const wanted = camera.framed
    ? framing(camera, camera.framed, BESIDE_MINIMAP)
    : framing(camera, useStage.getState().picture.bounds);
  const differs = wanted.x !== camera.x || wanted.y !== camera.y || wanted.zoom !== camera.zoom;
  if (differs) useCamera.setState(wanted);
}

/** Keeps the picture up to date until the returned functions are called. */
export function followDocument(): (() => void)[] {
  const stops = [
    useStudio.subscribe((now, before) => {
      if (now.document?.serial !== before.document?.serial) useCamera.setState({ framed: null });
      if (now.elements !== before.elements) glideToNewPlaces();
    }),
    useView.subscribe((now, before) => {
      if (now.collapsed !== before.collapsed) rebuild();
    }),
    useStage.subscribe(keepFitted),
    useCamera.subscribe(keepFitted),
  ];
  rebuild();
  return stops;
}

export function reveal(ids: number[]) {
  const { picture } = useStage.getState();
  // An interface sticks out of its module.
  const chosen = new Set(ids);
  const members = picture.neurons.flatMap(({ element: e }) => (chosen.has(e.parent) ? e.id : []));
  const framed = boundsOf(picture, [...ids, ...members]);
  if (framed) useCamera.setState({ framed, fitted: false });
}
