/** What is on the canvas: the server's elements, less what is collapsed or on a hidden layer. */

import type { Element, Module, Neuron, Point, Synapse } from "../types";
import { along, around, type Box, type Curve, distance, mix, rim } from "./geometry";

export interface Node<E = Neuron | Module> extends Box {
  element: E;
  scale: number;
  collapsed: boolean;
}

export interface Wire {
  element: Synapse;
  curve: Curve;
  straight: boolean;
  scale: number;
  box: Box;
}

export interface Picture {
  elements: ReadonlyMap<number, Element>;
  /** The outer ones first. */
  modules: Node<Module>[];
  neurons: Node<Neuron>[];
  /** By id. Whatever is in a collapsed module has that module's node. */
  nodes: Map<number, Node>;
  wires: Map<number, Wire>;
  bounds: Box | null;
}

/** Gives a neuron or module another place while it is dragged or glides. */
export type Displace = (element: Neuron | Module) => Box & { scale: number };

const TWO_WAY_BEND = 0.14;

export function buildPicture(
  elements: ReadonlyMap<number, Element>,
  view: { collapsed: number[]; hiddenLayers: string[] },
  displace: Displace = (element) => element,
): Picture {
  const picture: Picture = {
    elements,
    modules: [],
    neurons: [],
    nodes: new Map(),
    wires: new Map(),
    bounds: null,
  };
  const isOff = ({ layers }: { layers?: string[] }) =>
    layers?.some((layer) => view.hiddenLayers.includes(layer));
  const children = childrenOf(elements);
  const folded = new Set(view.collapsed);

  const add = (element: Neuron | Module, standIn?: Node) => {
    if (isOff(element)) return;
    const { x, y, w, h, scale } = displace(element);
    const collapsed = element.kind === "module" && folded.has(element.id);
    const size = collapsed
      ? {
          w: Math.max(w / 2.5, Math.min(w, 170 * scale)),
          h: Math.max(h / 4, Math.min(h, 60 * scale)),
        }
      : { w, h };
    const node = standIn ?? { element, x, y, ...size, scale, collapsed };
    picture.nodes.set(element.id, node);
    if (!standIn && element.kind === "module") picture.modules.push(node as Node<Module>);
    else if (!standIn) picture.neurons.push(node as Node<Neuron>);
    for (const child of children.get(element.id) ?? [])
      add(child, node.collapsed ? node : undefined);
  };
  for (const element of children.get(0) ?? []) add(element);

  const synapses = [...elements.values()].filter((element) => element.kind === "synapse");
  const slots = new Set(synapses.map((s) => (s.bend === null ? `${s.source} ${s.target}` : "")));
  const route = (synapse: Synapse): Wire | undefined => {
    const [source, carrier] = [picture.nodes.get(synapse.source), elements.get(synapse.target)];
    const target =
      carrier?.kind === "synapse" ? middleOf(route(carrier)) : picture.nodes.get(synapse.target);
    if (!source || !target || isOff(synapse) || (source === target && source.collapsed)) return;
    const twoWay = () => slots.has(`${synapse.target} ${synapse.source}`);
    const bend = synapse.bend ?? (twoWay() ? TWO_WAY_BEND : 0);
    const curve = source === target ? loop(source) : arc(source, target, bend);
    const box = around(curve.map(([x, y]) => ({ x, y, w: 0, h: 0 }))) as Box;
    const scale = synapse.dependent
      ? Math.min(source.scale, target.scale)
      : Math.max(source.scale, target.scale);
    return { element: synapse, curve, straight: source !== target && !bend, scale, box };
  };
  for (const synapse of synapses) {
    const wire = route(synapse);
    if (wire) picture.wires.set(synapse.id, wire);
  }
  picture.bounds = around([...picture.modules, ...picture.neurons]);
  return picture;
}

export function childrenOf(elements: ReadonlyMap<number, Element>) {
  const children = new Map<number, (Neuron | Module)[]>();
  for (const element of elements.values()) {
    if (!("parent" in element)) continue;
    if (!children.get(element.parent)?.push(element)) children.set(element.parent, [element]);
  }
  return children;
}

/** What stands for elements on the canvas: a group's members, or what a constraint is on. */
export function shapesOf(picture: Picture, ids: Iterable<number>): (Node | Wire)[] {
  const shapes = [...ids].flatMap((id) => {
    const element = picture.elements.get(id);
    if (element?.kind === "group") return shapesOf(picture, element.members);
    if (element?.kind === "constraint")
      return shapesOf(picture, [element.owner, ...element.references]);
    return picture.nodes.get(id) ?? picture.wires.get(id) ?? [];
  });
  return [...new Set(shapes)];
}

export const boundsOf = (picture: Picture, ids: Iterable<number>) =>
  around(shapesOf(picture, ids).map((shape) => ("box" in shape ? shape.box : shape)));

type End = Box & { scale: number; collapsed: boolean };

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

/** It stands opposite the neuron's name. */
function loop({ x, y, w, element }: Node): Curve {
  const [dx, dy] = distance(element.side, [0, 0]) ? element.side : [0, 1];
  const at = (out: number, across: number): Point => [
    x - w * (dx * out + dy * across),
    y - w * (dy * out - dx * across),
  ];
  return [at(0.47, 0.28), at(1.6, 0.85), at(1.6, -0.85), at(0.5, -0.3)];
}
