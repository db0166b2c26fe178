/** What the server sends. See `studio/scene.py` and `studio/document.py`. */

export type Kind = "neuron" | "synapse" | "module" | "group" | "constraint";
export type Point = [number, number];

interface Named {
  id: number;
  name: string;
}

interface Drawn extends Named {
  /** The mask determines the weight or bias. */
  dependent?: true;
  locked?: true;
  hidden?: true;
  layers?: string[];
}

interface Placed extends Drawn {
  /** The name without its module's. */
  label: string;
  /** The enclosing module, or 0. */
  parent: number;
  /** The centre. */
  x: number;
  y: number;
  w: number;
  h: number;
  /** Below 1 inside a copy that is drawn small. */
  scale: number;
  /** The direction in which the name stands. */
  side: Point;
  copy?: true;
}

export interface Neuron extends Placed {
  kind: "neuron";
  role: "sensor" | "hidden" | "motor";
  /** It is an input, or an output, of its module. */
  takes: boolean;
  gives: boolean;
  /** The bias. */
  value: number | null;
}

export interface Synapse extends Drawn {
  kind: "synapse";
  source: number;
  target: number;
  bend: number | null;
  off?: true;
  /** The weight. */
  value: number;
}

export interface Module extends Placed {
  kind: "module";
}

export interface Group extends Named {
  kind: "group";
  members: number[];
}

export interface Constraint extends Named {
  kind: "constraint";
  owner: number;
  references: number[];
  caption: string;
}

export type Element = Neuron | Synapse | Module | Group | Constraint;

export interface Notice {
  text: string;
  error: boolean;
  /** The elements that it is about, which the canvas marks. */
  elements: number[];
}

export type Space = Record<
  "neurons" | "synapses" | "modules" | "free_biases" | "free_weights",
  number
>;

/** A centre, a width and a height. */
export type Area = [number, number, number, number];

export interface DocumentState {
  key: string;
  /** Stays the same when the document is saved under another name. */
  serial: number;
  problem: Notice | null;
  space: Space | null;
  /** Source, target and likelihood. An end is a module or group, or a type of module. */
  pathways: [number | string, number | string, number][];
  hidden_layers: string[];
  bookmarks: [string, Area][];
  kind: "network" | "experiment" | "run";
  /** Changes whenever the network does. */
  revision: number;
  unsaved: boolean;
  /** Whether unsaved work outlives the server. */
  keeps_draft: boolean;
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
  /** The folder itself is one. */
  is_study: boolean;
  unsaved: Entry[];
  files: Entry[];
  built_in: Entry[];
}

/** One row of a form. See `studio/forms.py`. */
export interface Field {
  name: string;
  control:
    | "number"
    | "text"
    | "list"
    | "data"
    | "switch"
    | "choice"
    | "choices"
    | "reference"
    | "model";
  description?: string | null;
  /** What an empty field stands for. */
  placeholder?: string;
  required?: boolean;
  optional?: boolean;
  default?: unknown;
  value?: unknown;
  /** The selected elements differ in it. */
  mixed?: boolean;
  choices?: (string | number)[];
  kinds?: Kind[];
  many?: boolean;
  pairs?: boolean;
  forms?: Form[];
}

export interface Form {
  type: string;
  title: string;
  summary: string;
  fields: Field[];
}

export type Values = Record<string, unknown>;
