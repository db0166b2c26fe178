/** How the user looks at the document. None of it is saved in the network. */

import { create } from "zustand";
import { select, useStudio } from "./store";
import type { Kind } from "./types";

export interface Picking {
  prompt: string;
  kinds: Kind[];
  /** Tells whether to go on picking. */
  pick: (id: number, adding: boolean) => boolean;
}

export interface Reach {
  neuron: number;
  /** Neuron → why mutation may not make that synapse, or null if it may. */
  to: Record<number, string | null>;
  from: Record<number, string | null>;
}

export type Lens = "free" | "pathways" | "reach" | "maximal";

interface View {
  collapsed: number[];
  lenses: Lens[];
  /** What a search found, or what the pointer rests on in a panel. */
  highlight: number[];
  picking: Picking | null;
  reach: Reach | null;
  /** The synapses that the maximal network would add. */
  possible: [number, number][];
  overlay: "open" | "shortcuts" | null;
  /** The Mask panel is asking for a new constraint. */
  constraining: boolean;
}

export const FRESH_VIEW: View = {
  collapsed: [],
  lenses: [],
  highlight: [],
  picking: null,
  reach: null,
  possible: [],
  overlay: null,
  constraining: false,
};

export const useView = create<View>(() => FRESH_VIEW);

export const toggled = <T>(items: T[], item: T) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

export const highlight = (ids: number[]) => useView.setState({ highlight: ids });

export const stopPicking = () => useView.setState({ picking: null });

/** What a click on an element does, on the canvas or in a list. */
export function choose(id: number, adding: boolean) {
  const { picking } = useView.getState();
  const { selection, elements } = useStudio.getState();
  const kind = elements.get(id)?.kind;
  if (!picking) select(adding ? toggled(selection, id) : [id]);
  else if (kind && picking.kinds.includes(kind) && !picking.pick(id, adding)) stopPicking();
}
