/** Asking the server about things that change on their own. */

import { useEffect, useRef, useState } from "react";
import { get, socket } from "../api";

type Query = Record<string, string | number | boolean | string[] | null | undefined>;

export function route(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => [name, `${each}`]),
  );
  return `${path}?${new URLSearchParams(pairs)}`;
}

/**
 * For a question that is asked all the time. After the first answer it goes over a socket, which
 * costs the browser far less than a request. If the socket ends, a request tells why.
 */
export function askingOften<T>(path: string) {
  let line: WebSocket | undefined;
  async function request(query: Query, stop: AbortSignal) {
    const answer = await get<T>(route(path, query), stop);
    if (!stop.aborted && line?.readyState !== WebSocket.CONNECTING) line = socket(path);
    return answer;
  }
  const ask = (query: Query, stop: AbortSignal) =>
    new Promise<T>((resolve) => {
      if (line?.readyState !== WebSocket.OPEN) return resolve(request(query, stop));
      line.onmessage = ({ data, target }) => {
        (target as WebSocket).onclose = null;
        resolve(JSON.parse(data));
      };
      line.onclose = () => resolve(request(query, stop));
      line.send(JSON.stringify(query));
    });
  return { ask, end: () => line?.close() };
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
  const busy = useRef(false);
  useEffect(() => {
    if (!path || !wanted || busy.current || found.to === wanted) return;
    busy.current = true;
    const finish = (answer: T | null, error: string | null) => {
      busy.current = false;
      setFound({ answer, error, to: wanted });
    };
    get<T>(path).then(
      (answer) => finish(answer, null),
      (error) => finish(null, error.message),
    );
  }, [path, wanted, found]);
  return found;
}

/** Repeat some work while the page is in sight. Slow work is repeated less often. */
export function repeat(work: (stop: AbortSignal) => Promise<unknown>, milliseconds: number) {
  const stop = new AbortController();
  (async () => {
    while (!stop.signal.aborted) {
      const start = performance.now();
      await work(stop.signal);
      const took = performance.now() - start;
      const pause = Math.max(milliseconds - took, Math.min(took, 2000));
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

/** The newest value, but at most this often. */
export function useCalmed<T>(value: T, milliseconds: number): T {
  const [calm, setCalm] = useState({ value, at: 0 });
  useEffect(() => {
    if (value === calm.value) return;
    // A timer takes its delay modulo 2³², so a long overdue one could wait for weeks.
    const wait = Math.max(0, calm.at + milliseconds - Date.now());
    const timer = setTimeout(() => setCalm({ value, at: Date.now() }), wait);
    return () => clearTimeout(timer);
  }, [value, calm, milliseconds]);
  return calm.value;
}
