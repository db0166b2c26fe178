/** The curve of each synapse. */

import type { Point, Synapse } from "../types";
import { along, around, type Box, type Curve, distance, mix, rim } from "./geometry";
import type { Node, Picture, Wire } from "./picture";

type End = Box & { scale: number; collapsed: boolean };

const TWO_WAY_BEND = 0.14;
const EDGE_BEND = 0.3;
/** The cosine of the angle within which another synapse runs through a loop. */
const THROUGH_LOOP = 0.8;

export function routeWires({ elements, nodes }: Picture, isOff: (synapse: Synapse) => unknown) {
  const synapses = [...elements.values()].filter((element) => element.kind === "synapse");
  const slots = new Set(synapses.map((s) => (s.bend === null ? `${s.source} ${s.target}` : "")));
  const partners = new Map(
    synapses.flatMap((s) => (s.source === s.target ? [[s.source, [] as Node[]]] : [])),
  );
  for (const { source, target } of synapses) {
    const [a, b] = [nodes.get(source), nodes.get(target)];
    if (!a || !b || a === b) continue;
    partners.get(source)?.push(b);
    partners.get(target)?.push(a);
  }
  const route = (synapse: Synapse): Wire | undefined => {
    const [source, carrier] = [nodes.get(synapse.source), elements.get(synapse.target)];
    const target =
      carrier?.kind === "synapse" ? middleOf(route(carrier)) : nodes.get(synapse.target);
    if (!source || !target || isOff(synapse) || (source === target && source.collapsed)) return;
    const twoWay = () => slots.has(`${synapse.target} ${synapse.source}`);
    const bend =
      (synapse.bend ?? (twoWay() ? TWO_WAY_BEND : 0)) ||
      offEdge(source, target, nodes.get(source.element.parent));
    const curve =
      source === target
        ? loop(source, partners.get(synapse.source) ?? [])
        : arc(source, target, bend);
    const box = around(curve.map(([x, y]) => ({ x, y, w: 0, h: 0 }))) as Box;
    const scale = synapse.dependent
      ? Math.min(source.scale, target.scale)
      : Math.max(source.scale, target.scale);
    return { element: synapse, curve, straight: source !== target && !bend, scale, box };
  };
  const wires = new Map<number, Wire>();
  for (const synapse of synapses) {
    const wire = route(synapse);
    if (wire) wires.set(synapse.id, wire);
  }
  return wires;
}

/** A straight line between two neurons of an interface would hide in the module's edge. */
function offEdge(source: End, target: End, module?: Box): number {
  if (!module || Math.abs(source.y - target.y) > 1) return 0;
  const inwards = module.y - source.y;
  const onEdge = Math.abs(Math.abs(inwards) - module.h / 2) < 1;
  return onEdge ? EDGE_BEND * Math.sign(inwards * (target.x - source.x)) : 0;
}

function middleOf(wire: Wire | undefined): End | undefined {
  if (!wire) return;
  const [x, y] = along(wire.curve, 0.5);
  return { x, y, w: 2, h: 2, scale: wire.scale, collapsed: false };
}

export function arc(source: End, target: End, bend: number): Curve {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const control: Point = [source.x + dx / 2 - dy * bend, source.y + dy / 2 + dx * bend];
  const [start, tip] = [source, target].map((end) =>
    rim(end, control, !end.collapsed, 2 * end.scale),
  );
  return [start, mix(start, control, 2 / 3), mix(tip, control, 2 / 3), tip];
}

/** It stands opposite the neuron's name, or to a side if other synapses are in the way there. */
function loop({ x, y, w, element }: Node, partners: Node[]): Curve {
  const [a, b] = distance(element.side, [0, 0]) ? element.side : [0, 1];
  const isClear = ([dx, dy]: Point) =>
    partners.every(
      (p) => (p.x - x) * dx + (p.y - y) * dy < THROUGH_LOOP * distance([x, y], [p.x, p.y]),
    );
  const ways: Point[] = [
    [-a, -b],
    [-b, a],
    [b, -a],
  ];
  const [dx, dy] = ways.find(isClear) ?? ways[0];
  const at = (out: number, across: number): Point => [
    x + w * (dx * out + dy * across),
    y + w * (dy * out - dx * across),
  ];
  return [at(0.47, 0.28), at(1.6, 0.85), at(1.6, -0.85), at(0.5, -0.3)];
}
