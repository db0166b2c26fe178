/** Names, biases and weights, the most important first. */

import type { Module, Neuron, Point } from "../types";
import { toScreen } from "./camera";
import { along, distance, overlap } from "./geometry";
import { Lettering, type Spot } from "./lettering";
import type { Pen } from "./pen";
import type { Node, Picture } from "./picture";

const MOST_WEIGHTS = 150;
/** A few names among many unnamed neurons would only puzzle. */
const LEAST_NAMED_SHARE = 0.7;
const [BELOW, RIGHT, ABOVE, ON]: Point[] = [
  [0, 1],
  [1, 0],
  [0, -1],
  [0, 0],
];

export const short = (value: number, digits = 3) =>
  `${Number(value.toPrecision(digits))}`.replace("-", "−");

export function drawNames(pen: Pen, picture: Picture, marks: ReadonlyMap<number, string>) {
  const { camera, colours, px } = pen;
  const text = new Lettering(pen);
  const neurons = picture.neurons.filter((node) => node.w > 4 * px && overlap(node, pen.view));
  for (const { x, y, w } of neurons) text.claim(toScreen(camera, [x, y]), w / px, w / px, true);

  for (const [id, mark] of marks) {
    const [node, wire] = [picture.nodes.get(id), picture.wires.get(id)];
    const spots = node ? [ABOVE, RIGHT, BELOW].map((side) => beside(pen, node, side)) : [];
    if (wire) spots.push([toScreen(camera, along(wire.curve, 0.5)), ON]);
    text.write(mark, "600 11px", colours.warning, spots);
  }
  const specks = new Set(picture.neurons.flatMap((n) => (n.w > 4 * px ? [] : n.element.parent)));
  for (const { element } of picture.modules.toReversed()) {
    if (specks.has(element.id)) specks.add(element.parent);
  }
  const titled = picture.modules.filter((node) => node.w > 36 * px && overlap(node, pen.view));
  const corners = titled.map((node) => writeTitle(pen, text, node, specks.has(node.element.id)));

  const legible = neurons.filter((node) => node.w > 11 * px);
  for (const [parent, members] of Map.groupBy(legible, (node) => node.element.parent)) {
    writeNames(pen, text, members, picture.nodes.get(parent));
  }
  for (const node of legible) writeBias(pen, text, node);

  const rules = [...picture.elements.values()].filter((element) => element.kind === "constraint");
  const byOwner = Map.groupBy(rules, (rule) => rule.owner);
  titled.forEach(({ element, w }, index) => {
    const corner = corners[index];
    const caption = byOwner
      .get(element.id)
      ?.map((rule) => rule.caption)
      .join(" · ");
    if (!corner || !caption || text.width(caption, "10px") > w / px - 16) return;
    text.write(caption, "10px", colours.muted, [[[corner[0], corner[1] + 15], RIGHT]]);
  });
  writeWeights(pen, text, picture);
}

function beside({ camera, px }: Pen, { x, y, w }: Node, [dx, dy]: Point): Spot {
  const gap = 0.68 * w + 4 * px;
  return [toScreen(camera, [x + dx * gap, y + dy * gap]), [dx, dy]];
}

function writeNames(pen: Pen, text: Lettering, neurons: Node<Neuron>[], module?: Node) {
  const found = neurons.map((node) => {
    const { label, side } = node.element;
    const reach = Math.abs(
      node.x + side[0] * (node.w + text.width(label, "11px") * pen.px) - (module?.x ?? 0),
    );
    const crossesEdge = module && side[0] && reach > module.w / 2;
    const sides = crossesEdge ? [BELOW, side] : [side, side[0] ? BELOW : RIGHT];
    return text.reserve(
      label,
      "11px",
      sides.map((each) => beside(pen, node, each)),
    );
  });
  if (module && found.filter(Boolean).length < LEAST_NAMED_SHARE * neurons.length) return;
  neurons.forEach(({ element: { label, copy } }, index) => {
    if (found[index])
      text.put(label, "11px", pen.colours[copy ? "muted" : "text"], found[index], true);
  });
}

function writeBias(
  { camera, colours, px }: Pen,
  text: Lettering,
  { x, y, w, element }: Node<Neuron>,
) {
  const { value, dependent } = element;
  if (value === null || w < 20 * px) return;
  const font = `${dependent ? "italic" : ""} ${w > 40 * px ? 12 : 10}px`;
  const fitting = [3, 2, 1]
    .map((digits) => short(value, digits))
    .find((bias) => text.width(bias, font) < w / px - 2);
  if (fitting) text.put(fitting, font, colours.text, toScreen(camera, [x, y]));
}

function writeWeights({ camera, colours, px, view }: Pen, text: Lettering, picture: Picture) {
  const wires = [...picture.wires.values()].filter(
    (wire) => wire.scale > 0.5 * px && !wire.element.dependent && overlap(wire.box, view),
  );
  for (const { curve, element } of wires.length <= MOST_WEIGHTS ? wires : []) {
    if (element.source !== element.target && distance(curve[0], curve[3]) < 45 * px) continue;
    const spots = [0.55, 0.4, 0.7].map((t): Spot => [toScreen(camera, along(curve, t)), ON]);
    text.write(
      short(element.value),
      "10px",
      colours[element.value < 0 ? "negative" : "positive"],
      spots,
    );
  }
}

/**
 * In the top left corner or above it, or on a plate if the contents are mere specks.
 * Returns where it starts, if that is in the corner.
 */
function writeTitle(pen: Pen, text: Lettering, node: Node<Module>, plated: boolean) {
  const { camera, colours, px } = pen;
  const font = plated ? "11px" : node.w > 150 * px ? "600 12px" : "600 11px";
  const style = node.element.copy ? colours.muted : colours.text;
  const room = node.w / px - 8;
  let title = node.element.label;
  if (text.width(title, font) > room) {
    const letters = Math.floor((title.length * room) / text.width(title, font)) - 2;
    if (letters < 7) return null;
    title = `${title.slice(0, letters)}…`;
  }
  const [x, y] = toScreen(camera, [node.x - node.w / 2, node.y - node.h / 2]);
  if (node.collapsed || (plated && node.h < 60 * px)) {
    const at =
      node.h > 14 * px && text.reserve(title, font, [[toScreen(camera, [node.x, node.y]), ON]]);
    if (at) text.put(title, font, style, at, !node.collapsed);
    return null;
  }
  const inside: Point = [x + 8, y + 13];
  const corner = () => node.h > 30 * px && text.write(title, font, style, [[inside, RIGHT]]);
  const above = () =>
    text.write(title, font, style, [
      [
        [x + 2, y - 4],
        [1, -1],
      ],
    ]);
  // In a low box, the corner is where the synapses run.
  if (node.h < 70 * px && above()) return null;
  if (corner()) return inside;
  above();
  return null;
}
