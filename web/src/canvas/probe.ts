/** A canvas has no elements that a script could find, so tests ask here. */

import { edit, edited } from "../api";
import { useLive, useStudio } from "../store";
import type { Point } from "../types";
import { toScreen, useCamera } from "./camera";
import { along } from "./geometry";
import { elementAt } from "./hit";
import { useStage } from "./stage";

async function settled() {
  await edited();
  do await new Promise(requestAnimationFrame);
  while (useStage.getState().gliding);
}

/** A pixel of the canvas at which a click hits the element, with its width. Null if none does. */
async function locate(name: string) {
  await settled();
  const [{ picture }, camera] = [useStage.getState(), useCamera.getState()];
  const id = [...picture.elements.values()].find((element) => element.name === name)?.id ?? 0;
  const [node, wire] = [picture.nodes.get(id), picture.wires.get(id)];
  const spots: Point[] = wire ? [0.5, 0.3, 0.7, 0.15, 0.85].map((t) => along(wire.curve, t)) : [];
  if (node?.element.kind === "neuron") spots.push([node.x, node.y]);
  else if (node)
    spots.push([node.x - node.w / 2 + 6 / camera.zoom, node.y - node.h / 2 + 6 / camera.zoom]);
  const spot = spots.find((at) => elementAt(picture, at, camera.zoom) === id);
  return spot ? [...toScreen(camera, spot), (node?.w ?? 0) * camera.zoom] : null;
}

Object.assign(window, {
  studio: { settled, locate, edit, state: useStudio.getState, live: useLive.getState },
});
