/** What the panel asks the server, and how that follows the selection. */

import { useStudio } from "../../store";
import type { Question } from "./types";

export const TOOLS = [
  { key: "bifurcation", title: "Bifurcation", neurons: ["Show"], parameters: ["Vary"] },
  { key: "attractor", title: "Attractor", neurons: ["Across", "Up"], parameters: [] },
  { key: "return_map", title: "Return map", neurons: ["Show"], parameters: [] },
  { key: "isoperiodic", title: "Periods", neurons: [], parameters: ["Across", "Up"] },
  { key: "lyapunov", title: "Lyapunov", neurons: [], parameters: [] },
  { key: "lyapunov_sweep", title: "Lyapunov sweep", neurons: [], parameters: ["Vary"] },
];
const OPEN = { parameters: [null, null], neurons: [null, null] };
export const AT_FIRST = { ...OPEN, tool: "bifurcation", module: null, masked: true, peaks: false };

export const changed = (question: Question, change: Partial<Question>): Question => {
  const elsewhere = !!change.module && change.module !== question.module;
  return { ...question, ...(elsewhere ? OPEN : {}), ...change };
};

export const toolOf = ({ tool }: Question) => TOOLS.find(({ key }) => key === tool) ?? TOOLS[0];

function holds(container: number, id: number): boolean {
  const { elements } = useStudio.getState();
  const [holder, element] = [elements.get(container), elements.get(id)];
  if (id === container || (holder?.kind === "group" && holder.members.includes(id))) return true;
  if (element?.kind === "synapse") {
    return holds(container, element.source) && holds(container, element.target);
  }
  return !!element && "parent" in element && holds(container, element.parent);
}

/** Without the elements that an edit has removed. */
export function pruned(question: Question): Question {
  const known = (id?: number | null) => !id || useStudio.getState().elements.has(id);
  const { module, neurons, parameters } = question;
  if ([module, ...neurons, ...parameters.map((range) => range?.id)].every(known)) return question;
  return { ...question, ...OPEN, module: known(module) ? module : null };
}

/** A selected module is what runs. A selected neuron or synapse is what varies, or is shown. */
export function following(old: Question): Question {
  const { selection, elements } = useStudio.getState();
  const element = selection.length === 1 ? elements.get(selection[0]) : undefined;
  if (!element || element.kind === "constraint") return old;
  const { id, kind } = element;
  if (kind === "module" || kind === "group") return changed(old, { module: id });
  const question = old.module && !holds(old.module, id) ? changed(old, { module: null }) : old;
  const { neurons, parameters } = question;
  if (toolOf(question).parameters.length) {
    if (parameters.some((range) => range?.id === id)) return question;
    return { ...question, parameters: parameters.with(0, { id }) };
  }
  return kind === "neuron" ? { ...question, neurons: neurons.with(0, id) } : question;
}
