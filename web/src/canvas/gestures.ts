/** What a drag does, by where it starts. Points are the network's, not pixels. */

import { edit } from "../api";
import { select, useStudio } from "../store";
import type { Point } from "../types";
import { useView } from "../view";
import { holdStill, useCamera } from "./camera";
import { contains, distance, spanned } from "./geometry";
import { elementAt, enclosed, HANDLE, moduleAt, onTitle, sizeHandle, wireHandle } from "./hit";
import type { Node } from "./picture";
import { rebuild, useStage } from "./stage";

export interface Gesture {
  move?: (at: Point) => void;
  end: (at: Point) => void;
}

export const AT_REST = { band: null, wiring: null, into: null };
const zoom = () => useCamera.getState().zoom;

/** The neuron whose handle is at this point. */
export function wireSource(at: Point): Node | undefined {
  const { picture, hover } = useStage.getState();
  const node = picture.nodes.get(hover ?? 0);
  const isNeuron = node?.element.kind === "neuron" && !useView.getState().picking;
  return isNeuron && distance(wireHandle(node, zoom()), at) * zoom() <= HANDLE + 2
    ? node
    : undefined;
}

export function resizable(at: Point): Node | undefined {
  const { selection } = useStudio.getState();
  const node = selection.length === 1 && useStage.getState().picture.nodes.get(selection[0]);
  const isOpen = node && node.element.kind === "module" && !node.collapsed;
  return isOpen && distance(sizeHandle(node), at) * zoom() <= HANDLE + 2 ? node : undefined;
}

/** Null means that the drag pans. */
export function gestureAt(start: Point, adding: boolean): Gesture | null {
  const { picture } = useStage.getState();
  const { selection } = useStudio.getState();
  if (useView.getState().picking) return null;
  const [source, box] = [wireSource(start), resizable(start)];
  if (source) return wiring(source.element.id);
  if (box) return resizing(box);
  if (adding) return banding(start);
  const node = picture.nodes.get(elementAt(picture, start, zoom()) ?? 0);
  if (!node) return null;
  if (selection.includes(node.element.id)) return moving(start, node);
  if (node.element.kind === "module" && !onTitle(node, start, zoom())) return null;
  select([node.element.id]);
  return moving(start, node);
}

function wiring(source: number): Gesture {
  useStage.setState({ wiring: source });
  return {
    end(at) {
      const { picture } = useStage.getState();
      const target = picture.elements.get(elementAt(picture, at, zoom()) ?? 0);
      if (target && target.kind !== "module")
        edit("elements/synapse", { source, target: target.id });
    },
  };
}

const banding = (start: Point): Gesture => ({
  move: (at) => useStage.setState({ band: spanned(start, at) }),
  end: (at) => select(enclosed(useStage.getState().picture, spanned(start, at))),
});

function resizing({ element }: Node): Gesture {
  const corner: Point = [element.x - element.w / 2, element.y - element.h / 2];
  const boxTo = ([x, y]: Point) =>
    spanned(corner, [Math.max(x, corner[0]), Math.max(y, corner[1])]);
  holdStill();
  return {
    move: (at) => useStage.setState({ band: boxTo(at) }),
    end: (at) => edit("layout/resize", { module: element.id, size: [boxTo(at).w, boxTo(at).h] }),
  };
}

function moving(start: Point, grabbed: Node): Gesture {
  const { selection, elements } = useStudio.getState();
  const { picture } = useStage.getState();
  const chosen = new Set(selection);
  const isCarried = (id: number): boolean => {
    const element = elements.get(id);
    return !!element && "parent" in element && (chosen.has(id) || isCarried(element.parent));
  };
  const { parent } = grabbed.element;
  const home = picture.nodes.get(parent);
  const under = (at: Point) =>
    moduleAt(picture, at, ({ element }) => !isCarried(element.id))?.element.id ?? 0;
  const destination = (at: Point) => {
    const module = under(at);
    // An interface neuron sits on its module's edge, so leaving takes a clear step.
    const near = home && !contains(home, at) && contains(home, at, 30 * grabbed.scale);
    return module === parent || module === under(start) || near ? null : module;
  };
  holdStill();
  return {
    move(at) {
      const [dx, dy] = [at[0] - start[0], at[1] - start[1]];
      rebuild((e) => (isCarried(e.id) ? { ...e, x: e.x + dx, y: e.y + dy } : e));
      useStage.setState({ into: destination(at) });
    },
    async end(at) {
      const centres = selection.flatMap((id) => {
        const e = elements.get(id);
        return e && "x" in e ? [[id, [e.x + at[0] - start[0], e.y + at[1] - start[1]]]] : [];
      });
      const body = { centres: Object.fromEntries(centres), into: destination(at) };
      if (!(await edit("layout/move", body))) rebuild();
    },
  };
}
