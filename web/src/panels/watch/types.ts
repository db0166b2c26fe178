/** What the server sends. See `studio/live/`. */

export type Triple = [number, number, number];

export interface Shape {
  kind: string;
  body: number;
  moves: boolean;
  mesh: string | null;
  size: Triple;
  position: Triple;
  /** w, x, y, z */
  quaternion: [number, ...Triple];
  colour: [...Triple, number];
}

export interface Stage {
  shapes: Shape[];
  meshes: Record<string, { vertices: number[]; faces: number[] }>;
}

/** A neuron's id, or the name of a quantity. */
export type Key = number | string;

export interface Signal {
  key: Key;
  name: string;
  unit: string;
  values: (number | null)[];
}

export interface Frame {
  trial: number;
  /** Of the newest sample. */
  number: number;
  time: number;
  rate: number;
  /** Of a whole trial. */
  steps: number;
  /** Whether there is a task. */
  scored: boolean;
  fitness: number | null;
  /** For an individual of a run: how many trials scored it, and the fitness that they gave. */
  scoring: { trials: number; fitness: number | null; untouched: boolean } | null;
  state: "running" | "ended" | "failed";
  stage_number: number;
  stage: Stage | null;
  poses: number[];
  neurons: number[];
  outputs: number[];
  /** The number of the first sample in `times` and `signals`. */
  first: number;
  times: number[];
  signals: Signal[];
}

export interface Setting {
  key: string;
  value: unknown;
  description: string;
  choices: string[] | null;
  changed: boolean;
}

export interface Controls {
  settings: Setting[];
  silenced: number[];
  clamped: [number, number][];
  signals: string[];
}
