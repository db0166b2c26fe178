/** Modules, synapses and neurons. Detail that would be too small to see is left out. */

import type { Module, Neuron, Point } from "../types";
import { along, clamp, distance, overlap } from "./geometry";
import type { Pen } from "./pen";
import type { Node, Picture, Wire } from "./picture";

export interface Looks {
  activations: ReadonlyMap<number, number> | null;
  /** All that is not free to evolve fades. */
  onlyFree: boolean;
  possible: [number, number][];
}

/** With more synapses in view, they are plain hairlines, which are far quicker to draw. */
const MOST_DETAILED = 1500;
export const PADLOCK =
  "M-4.5-1.5h1.5v-2a3 3 0 0 1 6 0v2h1.5v7h-9zM-1.6-1.5h3.2v-2a1.6 1.6 0 0 0-3.2 0z";
const FADED = 0.15;

/** Returns how many elements it drew. */
export function drawNetwork(pen: Pen, picture: Picture, looks: Looks): number {
  const modules = picture.modules.filter((node) => overlap(node, pen.view));
  const neurons = picture.neurons.filter((node) => overlap(node, pen.view));
  const wires = [...picture.wires.values()].filter((wire) => overlap(wire.box, pen.view));
  for (const node of modules) drawModule(pen, node);
  drawPossible(pen, picture, looks.possible);
  // The free ones last, so that they lie on top.
  for (const dependent of [true, undefined]) {
    for (const wire of wires) {
      if (wire.element.dependent === dependent)
        drawWire(pen, picture, wire, looks, wires.length <= MOST_DETAILED);
    }
  }
  for (const node of neurons) drawNeuron(pen, node, looks);
  return modules.length + neurons.length + wires.length + looks.possible.length;
}

function drawModule(pen: Pen, node: Node<Module>) {
  const { copy, hidden, locked } = node.element;
  const { colours, px } = pen;
  pen.box(node);
  pen.fill(node.collapsed ? colours.raised : colours.surface, copy || hidden ? 0.5 : 1);
  pen.stroke(colours.muted, 1, hidden ? 0.2 : copy ? 0.5 : 0.6, copy && node.w > 30 * px ? 5 : 0);
  if (locked && node.w > 80 * px)
    drawPadlock(pen, [node.x + node.w / 2 - 12 * px, node.y - node.h / 2 + 12 * px]);
}

function drawPossible(pen: Pen, { nodes }: Picture, slots: [number, number][]) {
  const alpha = clamp(8 / Math.sqrt(slots.length), 0.06, 0.45);
  for (const [source, target] of slots) {
    const [a, b] = [nodes.get(source), nodes.get(target)];
    if (!a || !b) continue;
    if (a === b) pen.circle([a.x, a.y - 0.7 * a.h], a.collapsed ? 0 : a.w / 3);
    else {
      pen.context.beginPath();
      pen.context.moveTo(a.x, a.y);
      pen.context.lineTo(b.x, b.y);
    }
    pen.stroke(pen.colours.good, 1, alpha);
  }
}

function drawWire(pen: Pen, picture: Picture, wire: Wire, looks: Looks, detailed: boolean) {
  const { value, off, dependent, hidden, locked, target } = wire.element;
  const style = pen.colours[off ? "muted" : value < 0 ? "negative" : "positive"];
  const faded = hidden || (looks.onlyFree && (dependent || locked));
  const alpha = faded ? FADED : dependent || off ? 0.65 : 1;
  const size = Math.min(wire.scale / pen.px, 1.5);
  const width = (0.8 + (3.6 * Math.abs(value)) / (Math.abs(value) + 2.5)) * size;
  if (!detailed || size < 0.12) {
    pen.curve(wire.curve, wire.straight);
    return pen.stroke(style, 1 / devicePixelRatio, alpha * 0.6);
  }
  const head = Math.max(6 * size + 1.5 * width, 4.5) * pen.px;
  pen.curve(wire.curve, wire.straight, 0.8 * head);
  pen.stroke(style, Math.max(width, dependent ? 0.8 : 1.2), alpha, off ? 2 : dependent ? 6 : 0);
  if (picture.wires.has(target)) pen.circle(wire.curve[3], head / 2);
  else pen.arrowhead(wire.curve, head);
  pen.fill(style, alpha);
  const long = distance(wire.curve[0], wire.curve[3]) > 60 * pen.px;
  if (locked && size > 0.6 && long) drawPadlock(pen, along(wire.curve, 0.2));
}

function drawNeuron(pen: Pen, node: Node<Neuron>, { activations, onlyFree }: Looks) {
  const { id, role, copy, dependent, hidden, locked, takes, gives } = node.element;
  const { colours, context, px } = pen;
  const output = activations?.get(id);
  const alpha = hidden || (onlyFree && (dependent || locked)) ? 2 * FADED : 1;
  const tint = output !== undefined && colours[output < 0 ? "negative" : "positive"];
  if (node.w < 4 * px) {
    const side = Math.max(node.w, 1.5 * px);
    context.globalAlpha = alpha;
    context.fillStyle = tint || colours.muted;
    return context.fillRect(node.x - side / 2, node.y - side / 2, side, side);
  }
  const large = node.w > 11 * px;
  pen.neuron(node);
  pen.fill(role === "hidden" || tint ? colours.surface : colours[role], alpha);
  if (tint) pen.fill(tint, alpha * Math.min(Math.abs(output) || 0, 1) * 0.85);
  const width = large ? clamp(node.w / px / 22, 1, 2) : 0.8;
  pen.stroke(copy ? colours.muted : colours.text, width, alpha, copy && large ? 3.5 : 0);
  if (!large) return;
  for (const turn of [takes && -1, gives && 1]) {
    if (!turn) continue;
    context.beginPath();
    context.arc(node.x, node.y, 0.66 * node.w, turn * 0.5, turn * (Math.PI - 0.5), turn < 0);
    pen.stroke(colours.muted, 1.3 * width, alpha);
  }
  if (locked && node.w > 18 * px) drawPadlock(pen, [node.x + node.w / 2, node.y - node.h / 2]);
}

function drawPadlock({ context, colours, px }: Pen, [x, y]: Point) {
  context.save();
  context.transform(px, 0, 0, px, x, y);
  context.globalAlpha = 1;
  context.fillStyle = colours.muted;
  context.fill(new Path2D(PADLOCK), "evenodd");
  context.restore();
}
