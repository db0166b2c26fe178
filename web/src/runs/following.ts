/** Keeping up with the folder, and with the run that is shown. */

import { create } from "zustand";
import { get } from "../api";
import { askingOften, repeat, route } from "./asking";
import type { Figure, Progress, Shelf, State, Story } from "./types";

const RUN_MS = 400;
const SHELF_MS = 4000;

export const useShelf = create<{ shelf: Shelf | null }>(() => ({ shelf: null }));

/** A study's runs are listed once they have been opened. */
const visited = new Set<string>();

export const refreshShelf = () =>
  get<Shelf>(route("shelf", { visited: [...visited].slice(-10) })).then(
    (shelf) => useShelf.setState({ shelf }),
    () => {},
  );

export const followShelf = () => repeat(refreshShelf, SHELF_MS);

interface Followed extends Omit<Progress, "state"> {
  key: string;
  state: State | null;
  /** Why there is no news. What is shown is then out of date. */
  problem: string | null;
  /** The generation in the table. Null follows the newest. */
  generation: number | null;
  individual: number | null;
}

const BLANK = { state: null, reason: null, messages: [], stamp: "", story: null, problem: null };
export const useRun = create<Followed>(() => ({
  ...BLANK,
  key: "",
  generation: null,
  individual: null,
}));

export const show = (generation: number | null, individual: number | null = null) =>
  useRun.setState({ generation, individual });

export const generations = ({ story }: Followed) => story?.figures.best.length ?? 0;

export const isAlive = (state: State | null) =>
  state === "evolving" || state === "paused" || state === "starting";

function continued(old: Story | null, news: Story): Story {
  const figures = { ...news.figures };
  for (const name of Object.keys(figures) as Figure[]) {
    figures[name] = [...(old?.figures[name].slice(0, news.first) ?? []), ...figures[name]];
  }
  return { ...news, figures };
}

async function catchUp(
  key: string,
  line: ReturnType<typeof askingOften<Progress>>,
  stop: AbortSignal,
) {
  const known = useRun.getState();
  const { stamp, story: old } = known;
  const query = { run: key, stamp, since: generations(known), identity: old?.identity };
  try {
    const { story, messages, ...rest } = await line.ask(query, stop);
    if (stop.aborted) return;
    const same = JSON.stringify(messages) === JSON.stringify(known.messages);
    if (same && !story && !known.problem && rest.state === known.state) return;
    useRun.setState({
      ...rest,
      problem: null,
      messages: same ? known.messages : messages,
      story: story ? continued(old, story) : old,
    });
    if (story && old && story.identity !== old.identity) show(null);
    visited.add(key);
    if (known.state !== rest.state) refreshShelf();
  } catch (error) {
    if (!stop.aborted) useRun.setState({ problem: (error as Error).message });
  }
}

export function followRun(key: string) {
  if (useRun.getState().key !== key)
    useRun.setState({ ...BLANK, key, generation: null, individual: null });
  const line = askingOften<Progress>("runs/progress");
  const end = repeat((stop) => catchUp(key, line, stop), RUN_MS);
  return () => {
    end();
    line.end();
  };
}
