import { create } from "zustand";
import type { DocumentState, Element, Notice } from "./types";

export type Dock = "left" | "right" | "bottom";

interface Studio {
  document: DocumentState | null;
  elements: ReadonlyMap<number, Element>;
  selection: number[];
  /** The panel that each dock shows. */
  docks: Record<Dock, string | null>;
  notice: Notice | null;
  theme: "light" | "dark";
}

function firstTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return (localStorage.getItem("theme") ?? system) === "dark" ? "dark" : "light";
}

export const useStudio = create<Studio>(() => ({
  document: null,
  elements: new Map(),
  selection: [],
  docks: { left: null, right: "Inspect", bottom: null },
  notice: null,
  theme: firstTheme(),
}));

interface Live {
  /** Neuron → its output. The canvas colours these neurons. */
  activations: ReadonlyMap<number, number> | null;
  /** Element → a word that the canvas writes beside it, such as "silenced". */
  marks: ReadonlyMap<number, string>;
}

/** What a running network shows on the canvas. Setting it redraws the canvas and nothing else. */
export const useLive = create<Live>(() => ({ activations: null, marks: new Map() }));

export const select = (selection: number[]) => useStudio.setState({ selection });

export function selected(): Element[] {
  const { selection, elements } = useStudio.getState();
  return selection.flatMap((id) => elements.get(id) ?? []);
}

export const notify = (text: string) =>
  useStudio.setState({ notice: { text, error: false, elements: [] } });

export const showPanel = (dock: Dock, title: string | null) =>
  useStudio.setState(({ docks }) => ({ docks: { ...docks, [dock]: title } }));

/** The value of a colour of `theme.css`, for what is drawn without CSS. */
export const colour = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
