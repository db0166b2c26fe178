import { useRef } from "react";
import { route, useAsked } from "../asking";
import { useRun } from "../following";
import type { Table } from "../types";

type Query = { run: string; generation: number; offset: number; sort: string; descending: boolean };

/** The rows that are wanted, or until they come, those shown last. */
export function useTable(query: Query, last: number) {
  const { generation, offset, sort, descending } = query;
  const newest = useRun((run) => run.story?.newest);
  const isNewest = generation === last && !offset && sort === "fitness" && descending;
  // A generation's offspring are known once there is a later one.
  const asked = useAsked<Table>(
    isNewest ? null : route("runs/generation", query),
    generation < last,
  );
  const shown = useRef(newest);
  if (isNewest) shown.current = newest;
  else if (asked.answer?.generation === generation) shown.current = asked.answer;
  return { table: shown.current, error: isNewest ? null : asked.error };
}
