/** What the page asks of a run. */

import { post } from "../api";
import { consenting, openDocument, shown } from "../documents";
import { playOnOpening } from "../panels/watch/player";
import { individualKey, visit } from "../place";
import { type Dock, notify, select, useLive, useStudio } from "../store";
import type { Field } from "../types";
import { ask } from "../ui/Dialog";
import { route } from "./asking";
import { generations, isAlive, refreshShelf, useRun } from "./following";
import { dismiss } from "./steering/draft";
import type { Difference, Edit } from "./types";

type Docks = Partial<Record<Dock, string | null>>;
const EDITING: Docks = { bottom: null, right: "Inspect" };

export const COMMENT: Field = {
  name: "comment",
  control: "text",
  placeholder: "Why? (optional, for the log)",
};

export function command(action: "pause" | "step" | "stop" | "resume") {
  const known = useRun.getState();
  const send = (more = {}) =>
    consenting((consent) =>
      post(route("runs/command", { run: known.key }), { action, consent, ...more }),
    );
  const isAtEnd = !isAlive(known.state) && generations(known) >= (known.story?.planned ?? Infinity);
  const isAtLimit = known.state === "finished" && !known.messages.some(({ refusal }) => !refusal);
  if (!isAtEnd && !isAtLimit) return shown(send());
  const limit = `It finished because ${known.reason}. Lift that limit first, under Stopping.`;
  return ask({
    title: "Go on",
    text: `${isAtEnd ? "" : limit} For how many further generations?`,
    fields: [{ name: "further", control: "number", default: 20, description: "Generations" }],
    confirm: "Resume",
    submit: ({ further }) => send({ further }),
  });
}

export function branch(generation = generations(useRun.getState()) - 1) {
  const { key: run } = useRun.getState();
  return ask({
    title: "Branch",
    text: "A new run with the same past, up to this generation. It waits for you to change it, and to resume it.",
    fields: [
      {
        name: "after",
        control: "number",
        default: generation,
        description: "The last generation that both share",
      },
      {
        name: "name",
        control: "text",
        placeholder: "the next free one",
        description: "Of its folder",
      },
    ],
    confirm: "Branch",
    async submit({ after, name }) {
      const made = await post<{ key: string }>(route("runs/branch", { run }), { after, name });
      await refreshShelf();
      visit("run", made.key);
    },
  });
}

/** Send edits as one change. It throws if the change is refused at once. */
export async function steer(run: string, edits: Edit[], comment: unknown) {
  const sent = await post<{ news: string; refused?: string }>(route("runs/steer", { run }), {
    edits,
    comment,
  });
  if (sent.refused) {
    // The caller shows why, beside what was sent.
    dismiss(sent.refused);
    throw new Error(sent.news);
  }
  notify(sent.news);
}

export function openIndividual(generation: number, number: number, docks: Docks = EDITING) {
  useStudio.setState((state) => ({ docks: { ...state.docks, ...docks } }));
  return openDocument(individualKey(useRun.getState().key, generation, number));
}

export async function replay(generation: number, number: number) {
  const { key: run } = useRun.getState();
  const attempt = (consent: boolean) =>
    post(route("runs/trials", { run }), { generation, number, consent });
  if (!(await shown(consenting(attempt)))) return;
  playOnOpening();
  await openIndividual(generation, number, { bottom: "Watch", right: null });
}

/** Open an individual, with what sets it apart selected. */
export async function showDifference(generation: number, number: number, { rows }: Difference) {
  if (!(await openIndividual(generation, number))) return;
  const present = rows.filter(
    ({ id, what }) => what !== "removed" && useStudio.getState().elements.has(id),
  );
  select(present.map(({ id }) => id));
  useLive.setState({ marks: new Map(present.map(({ id, mark }) => [id, mark])) });
}
