/** What the server sends. See `studio/runs/`. */

import type { Field, Values } from "../types";

export type State =
  "starting" | "evolving" | "paused" | "finished" | "stopped" | "failed" | "killed" | "unreadable";

export interface Listed {
  key: string;
  state: State;
  generations: number;
  /** The run from which it branched, if that is in the folder, and after which generation. */
  parent: string | null;
  fork: number | null;
}

export interface Shelf {
  runs: Listed[];
  studies: string[];
  galleries: string[];
}

export type Figure =
  | "best"
  | "mean"
  | "low"
  | "high"
  | "champion"
  | "diversity"
  | "neurons"
  | "synapses"
  | "rejections"
  | "speed"
  | "failed";

export interface LogEntry {
  generation: number;
  description: string;
  comment: string;
  scheduled: boolean;
  dropped: number;
  /** Its generation is not finished yet. */
  pending: boolean;
}

export interface Message {
  id: string;
  description: string;
  /** Why it was refused. Without one, it waits for the next generation. */
  refusal: string | null;
}

/** What changes only when the run's database does. */
export interface Story {
  /** Differs for another run in the same folder. */
  identity: string;
  name: string;
  seed: number;
  planned: number;
  /** The generation with which `figures` begin. */
  first: number;
  figures: Record<Figure, (number | null)[]>;
  /** The generations whose scores cannot be compared with earlier ones. */
  breaks: number[];
  champion: [generation: number, number: number] | null;
  log: LogEntry[];
  /** The best of the last generation. */
  newest: Table | null;
}

export interface Progress {
  state: State;
  reason: string | null;
  messages: Message[];
  stamp: string;
  /** Null if the stamp is the one that the page has. */
  story: Story | null;
}

export interface Row {
  number: number;
  fitness: number | null;
  validation: number | null;
  neurons: number;
  synapses: number;
  made: string;
  offspring: number | null;
  objectives: Record<string, number | null>;
}

export interface Table {
  generation: number;
  count: number;
  offset: number;
  /** The most rows that come at a time. */
  page: number;
  objectives: string[];
  rows: Row[];
}

export interface Ancestor {
  generation: number;
  number: number;
  fitness: number | null;
  made: string;
}

export interface Difference {
  /** Such as "parent". */
  from: string;
  count: number;
  /** Further differences, which follow from these by the mask. */
  copies: number;
  rows: {
    id: number;
    name: string;
    what: "added" | "removed" | "changed";
    detail: string;
    mark: string;
  }[];
}

export interface Portrait extends Row {
  generation: number;
  ancestors: Ancestor[];
  origins: { module: string; text: string; source: [number, number] | null }[];
  differences: Difference[];
}

export interface Setting extends Field {
  group: string;
  /** The name within its group. */
  label: string;
  /** It belongs to the variation. */
  varies: boolean;
}

export interface Rule {
  name: string;
  fields: Field[];
}

export interface Mask {
  constraints: Rule[];
  protections: { name: string; tags: string[] }[];
  names: string[];
}

export type Edit =
  | { kind: "set"; key: string; value: unknown }
  | { kind: "drop" | "protect" | "open" | "file"; name: string }
  | { kind: "relax"; name: string; values: Values }
  | { kind: "remove" | "favour"; generation: number; number: number }
  | { kind: "insert" | "mask"; document: string }
  | { kind: "alone" }
  | { kind: "code"; text: string };
