/** Where the user is: in the editor, or among the runs. */

import { create } from "zustand";

export interface Subject {
  kind: "run" | "study" | "gallery";
  key: string;
}

interface Place {
  inRuns: boolean;
  /** What the runs' page shows. It is kept during a visit to the editor. */
  subject: Subject | null;
  /** The experiment for which the form of a new run is open. */
  starting: string | null;
  /** The name of the studio's folder, which may itself be a run or a study. */
  folder: string;
}

export const usePlace = create<Place>(() => ({
  inRuns: false,
  subject: null,
  starting: null,
  folder: "",
}));

export const shortName = (key: string) =>
  key === "." ? usePlace.getState().folder : key.replace(/^.*\//, "");

export const visit = (kind: Subject["kind"], key: string) =>
  usePlace.setState({ inRuns: true, subject: { kind, key } });

export const toEditor = () => usePlace.setState({ inRuns: false });

export const newRun = (experiment = "") =>
  usePlace.setState({ inRuns: true, starting: experiment });

/** The key of an individual's document. See `studio/sources.py`. */
export const individualKey = (run: string, generation: number, number: number) =>
  `individual:${generation}:${number}:${run}`;

export function readIndividual(key: string) {
  const found = /^individual:(\d+):(\d+):(.*)$/s.exec(key);
  return found && { generation: Number(found[1]), number: Number(found[2]), run: found[3] };
}
