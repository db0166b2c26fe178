/** What lies over the network: the selection, conflicts, pathways, and the pointer's work. */

import { useStudio } from "../store";
import type { Neuron, Point } from "../types";
import { type Reach, useView } from "../view";
import { toWorld } from "./camera";
import { type Curve, encloses, mix, overlap } from "./geometry";
import { HANDLE, sizeHandle, wireHandle } from "./hit";
import type { Pen } from "./pen";
import { boundsOf, type Node, type Picture, shapesOf } from "./picture";
import { useStage } from "./stage";
import { arc } from "./wires";

export function drawMarks(pen: Pen) {
  const { picture, hover, pointer, band, wiring, into } = useStage.getState();
  const { selection, notice, document } = useStudio.getState();
  const { highlight, reach, lenses, picking } = useView.getState();
  const { accent, danger, warning } = pen.colours;
  if (lenses.includes("pathways")) drawPathways(pen, picture);
  if (reach) drawReach(pen, picture, reach);
  outline(pen, picture, synapsesOf(picture, selection), accent, 1, 0.5);
  outline(pen, picture, highlight, warning, 3);
  outline(pen, picture, [hover ?? 0, into ?? 0], accent, into ? 3 : 1.5, 0.6);
  outline(pen, picture, selection, accent, 2.5);
  outline(
    pen,
    picture,
    [...(notice?.elements ?? []), ...(document?.problem?.elements ?? [])],
    danger,
    3,
  );

  const only = selection.length === 1 ? picture.nodes.get(selection[0]) : undefined;
  if (only?.element.kind === "module" && !only.collapsed && !picking) {
    const [x, y] = sizeHandle(only);
    pen.box({ x, y, w: 9 * pen.px, h: 9 * pen.px });
    pen.fill(pen.colours.surface);
    pen.stroke(accent, 1.5);
  }
  const [source, pointed] = [picture.nodes.get(wiring ?? 0), picture.nodes.get(hover ?? 0)];
  if (source && pointer) {
    const [x, y] = toWorld(pen.camera, pointer);
    drawArrow(pen, arc(source, { x, y, w: 0, h: 0, scale: 0, collapsed: false }, 0), accent, 2);
  } else if (pointed?.element.kind === "neuron" && !picking) {
    drawPlus(pen, wireHandle(pointed, pen.camera.zoom));
  }
  if (band) {
    pen.box(band, 0, 2);
    pen.fill(accent, 0.1);
    pen.stroke(accent, 1);
  }
}

/** Those of a single neuron, so that the eye can follow them through a thicket. */
function synapsesOf({ wires, elements }: Picture, [id, ...more]: number[]): number[] {
  if (more.length || elements.get(id)?.kind !== "neuron") return [];
  const synapses = [...wires.values()].map((wire) => wire.element);
  return synapses.flatMap((s) => (s.source === id || s.target === id ? s.id : []));
}

/** Keeps a module's outline from striking through the neurons on its edge. */
function spareInterface(pen: Pen, module: Node, neurons: Node[]) {
  const { x, y, w, h } = module;
  const inner = { x, y, w: w - 4 * pen.px, h: h - 4 * pen.px };
  pen.box(module, 9 * pen.px);
  for (const node of neurons) {
    if (node.element.parent !== module.element.id || encloses(inner, node)) continue;
    pen.context.moveTo(node.x, node.y);
    pen.context.arc(node.x, node.y, node.w / 2 + pen.px, 0, 2 * Math.PI);
  }
  pen.context.clip("evenodd");
}

function outline(
  pen: Pen,
  picture: Picture,
  ids: number[],
  style: string,
  width: number,
  alpha = 1,
) {
  for (const shape of shapesOf(picture, ids)) {
    if (!overlap("box" in shape ? shape.box : shape, pen.view)) continue;
    if ("curve" in shape) {
      pen.curve(shape.curve, shape.straight);
      pen.stroke(style, 5 + width, 0.35 * alpha);
      continue;
    }
    pen.context.save();
    if (shape.element.kind === "neuron") pen.neuron(shape as Node<Neuron>, 2.5 * pen.px);
    else {
      if (shape.w > 100 * pen.px) spareInterface(pen, shape, picture.neurons);
      pen.box(shape);
    }
    pen.stroke(style, width, alpha);
    pen.context.restore();
  }
}

/** All else fades. The lower half of a ring marks a possible target, the upper a source. */
function drawReach(pen: Pen, picture: Picture, reach: Reach) {
  const { context, colours, px } = pen;
  for (const node of picture.neurons) {
    const { id } = node.element;
    const [to, from] = [reach.to[id] === null, reach.from[id] === null];
    if (!overlap(node, pen.view)) continue;
    if (!to && !from && id !== reach.neuron) {
      pen.circle([node.x, node.y], 0.72 * node.w);
      pen.fill(colours.surface, 0.7);
    }
    for (const turn of [to && 1, from && -1]) {
      if (!turn) continue;
      context.beginPath();
      context.arc(node.x, node.y, 0.66 * node.w + px, 0, turn * Math.PI, turn < 0);
      pen.stroke(turn > 0 ? colours.good : colours.warning, 3.5);
    }
  }
}

function drawPathways(pen: Pen, picture: Picture) {
  for (const [source, target, likelihood] of useStudio.getState().document?.pathways ?? []) {
    const [a, b] = [source, target].map((end) =>
      typeof end === "number" ? boundsOf(picture, [end]) : null,
    );
    if (!a || !b) continue;
    const style = likelihood ? pen.colours.good : pen.colours.danger;
    for (const [end, box] of [
      [source, a],
      [target, b],
    ] as const) {
      if (picture.nodes.has(end as number)) continue;
      pen.box(box, 10 * pen.px + 32);
      pen.stroke(style, 1.5, 0.8, 6);
    }
    const [x, y, size] = [a.x + a.w / 2 + 10 * pen.px + 32, a.y, 30 * pen.px];
    const back: Curve = [
      [x, y - size],
      [x + 1.6 * size, y - size],
      [x + 1.6 * size, y + size],
      [x, y + size],
    ];
    const ends = { scale: pen.px, collapsed: true };
    const curve = source === target ? back : arc({ ...a, ...ends }, { ...b, ...ends }, 0.2);
    drawArrow(pen, curve, style, 2.5, likelihood ? 0 : 6);
  }
}

function drawArrow(pen: Pen, curve: Curve, style: string, width: number, dash = 0) {
  const head = (7 + 2 * width) * pen.px;
  pen.curve(curve, false, 0.8 * head);
  pen.stroke(style, width, 0.8, dash);
  pen.arrowhead(curve, head);
  pen.fill(style, 0.8);
}

function drawPlus(pen: Pen, [x, y]: Point) {
  const radius = HANDLE * pen.px;
  pen.circle([x, y], radius);
  pen.fill(pen.colours.accent);
  for (const end of [
    [x + radius, y],
    [x, y + radius],
  ] as Point[]) {
    pen.context.beginPath();
    pen.context.moveTo(...mix([x, y], end, -0.55));
    pen.context.lineTo(...mix([x, y], end, 0.55));
    pen.stroke(pen.colours["on-accent"], 1.5);
  }
}
