/** Turns the mouse's events on the canvas into clicks, gestures and moves of the camera. */

import { DRAGGED_EDIT, edit } from "../api";
import { addNeuron, spot, toggleCollapsed } from "../commands/editing";
import { openMenu } from "../shell/Menu";
import { select, useStudio } from "../store";
import type { Point } from "../types";
import { choose, stopPicking, useView } from "../view";
import { holdStill, panBy, toWorld, useCamera, zoomBy } from "./camera";
import { clamp, distance } from "./geometry";
import { AT_REST, type Gesture, gestureAt, resizable, wireSource } from "./gestures";
import { elementAt, onTitle } from "./hit";
import { rebuild, useStage } from "./stage";

const DRAG_PIXELS = 4;

export function listenToPointer(surface: HTMLElement): () => void {
  const stop = new AbortController();
  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    react: (event: HTMLElementEventMap[K]) => void,
  ) => surface.addEventListener(type, react, { signal: stop.signal, passive: false });
  const pixel = (event: MouseEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const world = (at: Point) => toWorld(useCamera.getState(), at);
  const under = (at: Point) =>
    elementAt(useStage.getState().picture, world(at), useCamera.getState().zoom);
  let press: { start: Point; last: Point; gesture?: Gesture | null } | null = null;

  function cancel() {
    if (press?.gesture) rebuild();
    press = null;
    useStage.setState(AT_REST);
  }

  on("pointerdown", (event) => {
    if (event.button > 1) return;
    surface.setPointerCapture(event.pointerId);
    press = { start: pixel(event), last: pixel(event), gesture: event.button ? null : undefined };
  });
  on("pointermove", (event) => {
    const at = pixel(event);
    if (!press) {
      const hover = wireSource(world(at))?.element.id ?? under(at);
      useStage.setState({ pointer: at, hover });
      const aims = useView.getState().picking || wireSource(world(at));
      surface.style.cursor = aims ? "crosshair" : resizable(world(at)) ? "nwse-resize" : "";
      return;
    }
    if (press.gesture === undefined) {
      if (distance(at, press.start) < DRAG_PIXELS) return;
      press.gesture = gestureAt(world(press.start), event.shiftKey);
    }
    if (press.gesture) press.gesture.move?.(world(at));
    else panBy(at[0] - press.last[0], at[1] - press.last[1]);
    press.last = at;
    useStage.setState(({ wiring }) => ({ pointer: at, hover: wiring ? under(at) : null }));
  });
  on("pointerup", (event) => {
    if (!press) return;
    const [{ gesture }, at] = [press, pixel(event)];
    press = null;
    useStage.setState(AT_REST);
    if (gesture !== undefined) return gesture?.end(world(at));
    const [id, adding] = [under(at), event.shiftKey || event.ctrlKey || event.metaKey];
    if (id) choose(id, adding);
    else if (useView.getState().picking) stopPicking();
    else if (!adding) select([]);
  });
  on("pointercancel", cancel);
  on("keydown", (event) => event.key === "Escape" && cancel());
  on("pointerleave", () => useStage.setState({ pointer: null, hover: null }));
  on("dblclick", (event) => {
    const id = under(pixel(event));
    const node = useStage.getState().picture.nodes.get(id ?? 0);
    const isModule = node?.element.kind === "module";
    if (isModule && onTitle(node, world(pixel(event)), useCamera.getState().zoom))
      toggleCollapsed();
    else if (isModule || !id) addNeuron();
  });
  on("contextmenu", (event) => {
    event.preventDefault();
    const id = under(pixel(event));
    if (!id || !useStudio.getState().selection.includes(id)) select(id ? [id] : []);
    openMenu(["Edit", "Structure"], [event.clientX, event.clientY], pixel(event));
  });
  on("wheel", (event) => {
    event.preventDefault();
    // A pinch arrives as small steps with Ctrl held, and Firefox counts in lines.
    const steps = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    zoomBy(Math.exp(-clamp(steps, -150, 150) / 500), pixel(event));
  });
  on("dragover", (event) => {
    if (event.dataTransfer?.types.includes(DRAGGED_EDIT)) event.preventDefault();
  });
  on("drop", (event) => {
    event.preventDefault();
    const { path, body } = JSON.parse(event.dataTransfer?.getData(DRAGGED_EDIT) || "{}");
    holdStill();
    if (path) edit(path, { ...body, ...spot(pixel(event)) });
  });
  return () => stop.abort();
}
