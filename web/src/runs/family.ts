import { useShelf } from "./following";
import type { Listed } from "./types";

export type Member = Listed & { depth: number };

/** Each run, followed by its branches. */
export function inTreeOrder(runs: Listed[]): Member[] {
  const branches = Map.groupBy(runs, (run) => run.parent);
  const below = (parent: string | null, depth: number): Member[] =>
    (branches.get(parent) ?? []).flatMap((run) => [
      { ...run, depth },
      ...below(run.key, depth + 1),
    ]);
  return below(null, 0);
}

/** The whole tree to which a run belongs. */
export function familyOf(key: string, members: Member[]): Member[] {
  const place = members.findIndex((member) => member.key === key);
  const start = members.findLastIndex(({ depth }, index) => !depth && index <= place);
  const end = members.findIndex(({ depth }, index) => !depth && index > place);
  return place < 0 ? [] : members.slice(start, end < 0 ? undefined : end);
}

export const useMembers = () => inTreeOrder(useShelf((state) => state.shelf)?.runs ?? []);
