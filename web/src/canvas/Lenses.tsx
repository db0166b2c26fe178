import { useEffect } from "react";
import { useStudio } from "../store";
import type { Space } from "../types";
import { useAnswer } from "../ui/useAnswer";
import { type Reach, useView } from "../view";
import { useStage } from "./stage";

export interface Maximal {
  maximal: Space;
  unmasked: Space;
  added: [number, number][] | null;
}

/** It takes long, so it waits for a pause in the editing. */
export const useMaximal = (wanted: boolean) =>
  useAnswer<Maximal>(wanted ? "mask/maximal" : null, { pause: 400 });

/** Fetches what the chosen lenses show on the canvas. */
export function Lenses() {
  const lenses = useView((view) => view.lenses);
  const wiring = useStage((stage) => stage.wiring);
  const chosen = useStudio(({ selection, elements }) =>
    selection.length === 1 && elements.get(selection[0])?.kind === "neuron" ? selection[0] : null,
  );
  const neuron = lenses.includes("reach") ? (wiring ?? chosen) : null;
  const reach = useAnswer<Reach>(neuron ? `mask/reach?neuron=${neuron}` : null).answer;
  const added = useMaximal(lenses.includes("maximal")).answer?.added;
  useEffect(() => useView.setState({ reach }), [reach]);
  useEffect(() => useView.setState({ possible: added ?? [] }), [added]);
  return null;
}
