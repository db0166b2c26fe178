/** The edits that the user has lined up for each run. They are sent together, as one change. */

import { create } from "zustand";
import { useRun } from "../following";
import type { Edit } from "../types";

export interface Staged {
  label: string;
  edit: Edit;
}

type Draft = ReadonlyMap<string, Staged>;
const EMPTY: Draft = new Map();
const useDrafts = create<Record<string, Draft>>(() => ({}));

export function useStaged(): Draft {
  const key = useRun((run) => run.key);
  return useDrafts((drafts) => (Object.hasOwn(drafts, key) ? drafts[key] : EMPTY));
}

/** An edit takes the place of an earlier one in the same slot. Null empties the slot. */
export function stage(slot: string, staged: Staged | null, key = useRun.getState().key) {
  useDrafts.setState((drafts) => {
    const draft = new Map(Object.hasOwn(drafts, key) ? drafts[key] : EMPTY);
    if (staged) draft.set(slot, staged);
    else draft.delete(slot);
    return { [key]: draft };
  });
}

/** The ids of the refusals that the user has seen. */
export const useDismissed = create<{ ids: string[] }>(() => ({
  ids: JSON.parse(localStorage.getItem("dismissed") ?? "[]"),
}));

export function dismiss(id: string) {
  const ids = [...useDismissed.getState().ids, id].slice(-100);
  localStorage.setItem("dismissed", JSON.stringify(ids));
  useDismissed.setState({ ids });
}
