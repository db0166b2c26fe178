/** Moving the selection without the mouse, and bookmarks. */

import { edit, edited, tryEdit } from "../api";
import { fillWith, fitAll, holdStill, inView, useCamera } from "../canvas/camera";
import { around, type Box } from "../canvas/geometry";
import { useStudio } from "../store";
import type { Area } from "../types";
import { ask } from "../ui/Dialog";
import { modules, placed } from "./editing";

type Axis = "x" | "y";
const SIZE = { x: "w", y: "h" } as const;

/** Gives each selected neuron and module a new coordinate. They are ranked along the axis. */
async function move(axis: Axis, to: (box: Box, rank: number, all: Box[]) => number) {
  await edited();
  const all = placed().sort((a, b) => a[axis] - b[axis]);
  const moved = all.map((element, rank) => ({ ...element, [axis]: to(element, rank, all) }));
  holdStill();
  await edit("layout/move", { centres: Object.fromEntries(moved.map((e) => [e.id, [e.x, e.y]])) });
}

/** `edge` is -1 for the left or top, 0 for the middle, and 1 for the right or bottom. */
export const align = (axis: Axis, edge: number) =>
  move(axis, (box, _, all) => {
    const whole = around(all) as Box;
    return whole[axis] + (edge * (whole[SIZE[axis]] - box[SIZE[axis]])) / 2;
  });

export const spread = (axis: Axis) =>
  move(axis, (_, rank, all) => {
    const [first, last] = [all[0][axis], all[all.length - 1][axis]];
    return first + ((last - first) * rank) / (all.length - 1);
  });

export const nudge = (axis: Axis, way: number) => move(axis, (box) => box[axis] + 10 * way);

export async function arrange() {
  const ids = modules().map((module) => module.id);
  if ((await edit("layout/arrange", { ids })) && !ids.length) fitAll();
}

export function addBookmark() {
  const { x, y, w, h } = inView(useCamera.getState());
  const taken = new Map(useStudio.getState().document?.bookmarks);
  let number = 1;
  while (taken.has(`View ${number}`)) number++;
  const name = `View ${number}`;
  return ask({
    title: "Bookmark this view",
    fields: [{ name: "name", control: "text", default: name }],
    confirm: "Add",
    submit: (values) =>
      tryEdit("layout/bookmark", { name: values.name ?? name, view: [x, y, w, h] }),
  });
}

export const showArea = ([x, y, w, h]: Area) => fillWith({ x, y, w, h });

export function goToBookmark(number: number) {
  const bookmark = useStudio.getState().document?.bookmarks[number - 1];
  if (bookmark) showArea(bookmark[1]);
}
