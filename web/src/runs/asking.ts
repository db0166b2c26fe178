/** Asking the server about things that change on their own. */

import { useEffect, useState } from "react";
import { get } from "../api";

type Query = Record<string, string | number | boolean | string[] | null | undefined>;

export function route(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => [name, `${each}`]),
  );
  return `${path}?${new URLSearchParams(pairs)}`;
}

interface Asked<T> {
  answer: T | null;
  error: string | null;
}

/**
 * The answer to a request, made again whenever `version` changes, and until it comes, the last one.
 * Only one request is under way at a time, so that a quick run cannot outpace the answers.
 */
export function useAsked<T>(path: string | null, version?: unknown): Asked<T> {
  const wanted = path && JSON.stringify([path, version]);
  const [found, setFound] = useState<Asked<T> & { to?: string }>({ answer: null, error: null });
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    if (!path || !wanted || busy || found.to === wanted) return;
    setBusy(true);
    get<T>(path)
      .then(
        (answer) => setFound({ answer, error: null, to: wanted }),
        (error) => setFound({ answer: null, error: error.message, to: wanted }),
      )
      .finally(() => setBusy(false));
  }, [path, wanted, busy, found.to]);
  return found;
}

/** Repeat some work while the page is in sight. Slow work is repeated less often. */
export function repeat(work: (stop: AbortSignal) => Promise<unknown>, milliseconds: number) {
  const stop = new AbortController();
  (async () => {
    while (!stop.signal.aborted) {
      const start = performance.now();
      await work(stop.signal);
      const pause = Math.max(milliseconds, Math.min(2 * (performance.now() - start), 2000));
      await new Promise((wake) => setTimeout(wake, pause));
      // A hidden page gets no frames.
      if (document.hidden) await new Promise(requestAnimationFrame);
    }
  })();
  return () => stop.abort();
}

/** A number that changes this often. */
export function useTick(milliseconds: number): number {
  const [tick, setTick] = useState(0);
  useEffect(() => repeat(async () => setTick((count) => count + 1), milliseconds), [milliseconds]);
  return tick;
}
