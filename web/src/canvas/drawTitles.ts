/** The names of modules, and the constraints on them. */

import type { Module, Point } from "../types";
import { toScreen, toWorld } from "./camera";
import { type Box, overlap } from "./geometry";
import { type Lettering, ON, RIGHT, type Spot } from "./lettering";
import type { Pen } from "./pen";
import type { Node, Picture } from "./picture";

/** Where each module's name was last written, so that it can be grabbed there. */
export const titleBoxes = new Map<number, Box>();

/** A module, and the spots that suit its caption. */
type Titles = [Node<Module>, Spot[]][];

export function writeTitles(pen: Pen, text: Lettering, picture: Picture): Titles {
  const { px } = pen;
  const specks = new Set(picture.neurons.flatMap((n) => (n.w > 4 * px ? [] : n.element.parent)));
  for (const { element } of picture.modules.toReversed()) {
    if (specks.has(element.id)) specks.add(element.parent);
  }
  const isPlated = (node?: Node) => !!node && specks.has(node.element.id) && node.h < 60 * px;
  const titled = picture.modules.filter(
    (node) =>
      node.w > 36 * px &&
      overlap(node, pen.view) &&
      !isPlated(picture.nodes.get(node.element.parent)),
  );
  const members = Map.groupBy(picture.neurons, (node) => node.element.parent);
  for (const node of titled) if (!isPlated(node)) text.fence(node);
  titleBoxes.clear();
  return titled.map((node) => [
    node,
    writeTitle(pen, text, node, isPlated(node), members.get(node.element.id) ?? []),
  ]);
}

/** In a left corner or above the box, or on a plate if the contents are mere specks. */
function writeTitle(
  pen: Pen,
  text: Lettering,
  node: Node<Module>,
  plated: boolean,
  neurons: Node[],
): Spot[] {
  const { camera, colours, px } = pen;
  const font = plated ? "11px" : node.w > 150 * px ? "600 12px" : "600 11px";
  const room = node.w / px - (plated ? 8 : 14);
  let title = node.element.label;
  if (text.width(title, font) > room) {
    const letters = Math.floor((title.length * room) / text.width(title, font)) - 2;
    if (letters < 7) return [];
    title = `${title.slice(0, letters)}…`;
  }
  const [width, height] = [text.width(title, font), node.h / px];
  const [x, y] = toScreen(camera, [node.x - node.w / 2, node.y - node.h / 2]);
  // Next to an edge, the title would cover the synapses of an interface there.
  const passes = (way: number) =>
    neurons.some(
      (n) =>
        Math.abs(n.y - node.y - (way * node.h) / 2) < n.h &&
        toScreen(camera, [n.x - n.w, n.y])[0] < x + 8 + width,
    );
  const [top, bottom, above]: Spot[] = [
    [[x + 8, y + 13], RIGHT],
    [[x + 8, y + height - 11], RIGHT],
    [
      [x + 2, y - 4],
      [1, -1],
    ],
  ];
  const corners = height < 30 ? [] : passes(-1) && !passes(1) ? [bottom, top] : [top, bottom];
  // In a low box, the corners are where the synapses run.
  let spots =
    height < 45 && !passes(-1) ? [above, ...corners] : [...corners.slice(0, 1), above, ...corners];
  if (node.collapsed || plated)
    spots = height > 14 ? [[toScreen(camera, [node.x, node.y]), ON]] : [];
  const at = text.reserve(title, font, spots);
  if (!at) return [];
  text.put(title, font, node.element.copy ? colours.muted : colours.text, at, !node.collapsed);
  const [centreX, centreY] = toWorld(camera, at);
  titleBoxes.set(node.element.id, { x: centreX, y: centreY, w: (width + 8) * px, h: 16 * px });
  if (node.collapsed || plated || at[1] < y) return [];
  const starts: Point[] = [
    [x + 8, at[1] + (at[1] === top[0][1] ? 15 : -15)],
    [x + 18 + width, at[1]],
  ];
  return starts.map((start) => [start, RIGHT]);
}

export function writeCaptions(pen: Pen, text: Lettering, picture: Picture, titles: Titles) {
  const rules = [...picture.elements.values()].filter((element) => element.kind === "constraint");
  const byOwner = Map.groupBy(rules, (rule) => rule.owner);
  for (const [{ element, w }, spots] of titles) {
    const caption = byOwner
      .get(element.id)
      ?.map((rule) => rule.caption)
      .join(" · ");
    if (caption && text.width(caption, "10px") < w / pen.px - 16)
      text.write(caption, "10px", pen.colours.muted, spots);
  }
}
