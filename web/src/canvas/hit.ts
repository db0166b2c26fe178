/** What lies at a point of the canvas. */

import type { Module, Neuron, Point } from "../types";
import { titleBoxes } from "./drawTitles";
import { type Box, contains, distance, distanceToCurve, encloses } from "./geometry";
import type { Node, Picture } from "./picture";

/** In pixels. */
const SLACK = 4;
export const HANDLE = 7;
const TITLE_HEIGHT = 24;

function nearest<T>(items: Iterable<T>, gap: (item: T) => number, within: number) {
  let [best, least]: [T | undefined, number] = [undefined, within];
  for (const item of items) {
    const found = gap(item);
    if (found <= least) [best, least] = [item, found];
  }
  return best;
}

export function elementAt(picture: Picture, at: Point, zoom: number): number | null {
  const slack = SLACK / zoom;
  const found =
    nearest(picture.neurons, (n) => distance([n.x, n.y], at) - n.w / 2, slack / 2) ??
    picture.modules.findLast((node) => onTitle(node, at, zoom)) ??
    nearest(
      picture.wires.values(),
      (wire) => (contains(wire.box, at, slack) ? distanceToCurve(wire.curve, at) : Infinity),
      slack,
    ) ??
    moduleAt(picture, at);
  return found?.element.id ?? null;
}

/** The innermost one. */
export const moduleAt = (picture: Picture, at: Point, eligible = (_: Node<Module>) => true) =>
  picture.modules.findLast((node) => contains(node, at) && eligible(node));

/** A module is grabbed by its name, or by its top left corner. */
export function onTitle(node: Node, at: Point, zoom: number): boolean {
  const [x, y] = [at[0] - node.x + node.w / 2, at[1] - node.y + node.h / 2];
  const width = Math.min(24 + 7 * node.element.label.length, (node.w * zoom) / 2) / zoom;
  const inCorner = x < width && y < Math.min(TITLE_HEIGHT / zoom, node.h / 3);
  const title = titleBoxes.get(node.element.id);
  return (contains(node, at) && (node.collapsed || inCorner)) || (!!title && contains(title, at));
}

/** The dot beside a neuron from which a synapse is drawn. */
export const wireHandle = (node: Node<Neuron> | Node, zoom: number): Point => [
  node.x + node.w / 2 + (HANDLE + 1) / zoom,
  node.y,
];

export const sizeHandle = (node: Node): Point => [node.x + node.w / 2, node.y + node.h / 2];

/** The outermost neurons and modules in a rectangle, or if there are none, the synapses. */
export function enclosed(picture: Picture, band: Box): number[] {
  const inside = [...picture.modules, ...picture.neurons].filter((node) => encloses(band, node));
  const ids = new Set(inside.map((node) => node.element.id));
  const outermost = inside.filter((node) => !ids.has(node.element.parent));
  const wires = [...picture.wires.values()].filter((wire) =>
    contains(band, [wire.box.x, wire.box.y]),
  );
  return (outermost.length ? outermost : wires)
    .map((shape) => shape.element.id)
    .sort((a, b) => a - b);
}
