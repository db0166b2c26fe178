/** What the server sends. See `studio/scene.py` and `studio/document.py`. */

export type Kind = "neuron" | "synapse" | "module" | "group" | "constraint";
export type Point = [number, number];

interface Named {
  id: number;
  name: string;
}

interface Placed extends Named {
  /** The name without its module's. */
  label: string;
  /** The enclosing module, or 0. */
  parent: number;
  /** The centre. */
  x: number;
  y: number;
  w: number;
  h: number;
}

export interface Neuron extends Placed {
  kind: "neuron";
  role: "sensor" | "hidden" | "motor";
  /** The bias. */
  value: number | null;
}

export interface Synapse extends Named {
  kind: "synapse";
  source: number;
  target: number;
  /** The weight. */
  value: number;
}

export interface Module extends Placed {
  kind: "module";
}

export interface Group extends Named {
  kind: "group";
}

export interface Constraint extends Named {
  kind: "constraint";
}

export type Element = Neuron | Synapse | Module | Group | Constraint;

export interface DocumentState {
  key: string;
  kind: "network" | "experiment" | "run";
  /** Changes whenever the network does. */
  revision: number;
  unsaved: boolean;
  undo: string | null;
  redo: string | null;
  /** The kind of the document's task, if it has one. */
  task: string | null;
}

export interface Update {
  document: DocumentState;
  /** The revision from which this differs, or null if it is whole. */
  base: number | null;
  changed: Element[];
  removed: number[];
  select: number[] | null;
}

export interface Entry {
  key: string;
  kind: DocumentState["kind"];
  summary?: string;
}

export interface Listing {
  folder: string;
  first: string | null;
  files: Entry[];
  built_in: Entry[];
}
