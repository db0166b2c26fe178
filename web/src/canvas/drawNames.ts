/** Names, biases and weights, the most important first. */

import type { Neuron, Point } from "../types";
import { toScreen } from "./camera";
import { writeCaptions, writeTitles } from "./drawTitles";
import { along, distance, overlap } from "./geometry";
import { ABOVE, BELOW, LEFT, Lettering, ON, RIGHT, type Spot } from "./lettering";
import type { Pen } from "./pen";
import type { Node, Picture } from "./picture";

const MOST_WEIGHTS = 150;
/** A few names among many unnamed neurons would only puzzle. */
const LEAST_NAMED_SHARE = 0.6;
/** So few are written even where there is no room. More would bury each other. */
const FEW_MARKS = 8;
const MARKED_AT = [0.5, 0.35, 0.65];

export const short = (value: number, digits = 3) =>
  `${Number(value.toPrecision(digits))}`.replace("-", "−");

export function drawNames(pen: Pen, picture: Picture, marks: ReadonlyMap<number, string>) {
  const { camera, colours, px } = pen;
  const text = new Lettering(pen);
  const neurons = picture.neurons.filter((node) => node.w > 4 * px && overlap(node, pen.view));
  for (const { x, y, w } of neurons) text.claim(toScreen(camera, [x, y]), w / px, w / px);

  const titles = writeTitles(pen, text, picture);
  for (const [id, mark] of marks) {
    const [node, wire] = [picture.nodes.get(id), picture.wires.get(id)];
    const spots = node ? [RIGHT, LEFT, ABOVE, BELOW].map((side) => beside(pen, node, side)) : [];
    for (const share of MARKED_AT)
      if (wire) spots.push([toScreen(camera, along(wire.curve, share)), ON]);
    const isWritten = !spots.length || text.write(mark, "600 11px", colours.warning, spots);
    if (!isWritten && marks.size <= FEW_MARKS)
      text.put(mark, "600 11px", colours.warning, spots[spots.length - 1][0], true);
  }

  const legible = neurons.filter((node) => node.w > 8 * px);
  const rows = Map.groupBy(legible, ({ element }) => `${element.parent} ${element.side}`);
  for (const row of rows.values()) {
    const names = placeNames(pen, text, row);
    if (row[0].element.parent && names.length < LEAST_NAMED_SHARE * row.length) continue;
    for (const { name, at, style } of names) text.put(name, "11px", style, at, true);
  }
  for (const node of legible) writeBias(pen, text, node);
  writeCaptions(pen, text, picture, titles);
  writeWeights(pen, text, picture);
}

function beside({ camera, px }: Pen, { x, y, w }: Node, [dx, dy]: Point): Spot {
  const gap = 0.68 * w + 4 * px;
  return [toScreen(camera, [x + dx * gap, y + dy * gap]), [dx, dy]];
}

/** Broken after its last slash, or else between the two words that are nearest to its middle. */
function inTwoLines(name: string): string {
  const gaps = [...name.matchAll(/(?<=[a-z])(?=[A-Z])|(?<=[_ ])/g)].map((gap) => gap.index);
  const offCentre = (at: number) => Math.abs(2 * at - name.length);
  const at = name.lastIndexOf("/") + 1 || gaps.sort((a, b) => offCentre(a) - offCentre(b))[0];
  return at ? `${name.slice(0, at)}\n${name.slice(at)}` : name;
}

/** On the side that the layout has left free or on another, and as far as possible all alike. */
function placeNames(pen: Pen, text: Lettering, row: Node<Neuron>[]) {
  const usual = row[0].element.side;
  const ways = [usual, BELOW, RIGHT, LEFT, ABOVE].flatMap((side) =>
    [0, 1].map((form) => ({ side, form })),
  );
  const forms = row.map(({ element: { label } }) => [label, inTwoLines(label)]);
  const fits = ({ side, form }: (typeof ways)[0], index: number) => {
    // Next to another neuron, a name could be taken for that one's.
    const clearance = usual[0] ? 0 : side[0] ? 14 : 6;
    return text.room(forms[index][form], "11px", [beside(pen, row[index], side)], clearance);
  };
  const common = ways.find((way) => row.every((_, index) => fits(way, index)));
  return row.flatMap((node, index) => {
    const way = (common ? [common, ...ways] : ways).find((each) => fits(each, index));
    const name = forms[index][way?.form ?? 0];
    const at = way && text.reserve(name, "11px", [beside(pen, node, way.side)]);
    return at ? { name, at, style: pen.colours[node.element.copy ? "muted" : "text"] } : [];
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
    (wire) => wire.scale > 0.45 * px && !wire.element.dependent && overlap(wire.box, view),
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
