/** What is on the canvas: the server's elements, less what is collapsed or on a hidden layer. */

import type { Element, Module, Neuron, Synapse } from "../types";
import { around, type Box, type Curve } from "./geometry";
import { routeWires } from "./wires";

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

  picture.wires = routeWires(picture, isOff);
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

export function layersOf(elements: ReadonlyMap<number, Element>): string[] {
  const names = [...elements.values()].flatMap((e) => ("layers" in e && e.layers) || []);
  return [...new Set(names)].sort();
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
