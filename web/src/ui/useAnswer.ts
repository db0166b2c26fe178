import { useEffect, useState } from "react";
import { get, post } from "../api";
import { useStudio } from "../store";

interface Answer<T> {
  answer: T | null;
  error: string | null;
}

const NONE = { answer: null, error: null };

/**
 * The server's answer about the network as it is now, or until that arrives, the last one.
 * With a `body` it is posted. `pause` waits that many milliseconds for further changes.
 */
export function useAnswer<T>(
  path: string | null,
  { body, pause = 0 }: { body?: object; pause?: number } = {},
): Answer<T> {
  const revision = useStudio((state) => state.document?.revision);
  const [found, setFound] = useState<Answer<T>>(NONE);
  const text = JSON.stringify(body);
  useEffect(() => {
    if (!path) return setFound(NONE);
    const stop = new AbortController();
    const ask = () => {
      (text ? post<T>(path, JSON.parse(text), stop.signal) : get<T>(path, stop.signal)).then(
        (answer) => stop.signal.aborted || setFound({ answer, error: null }),
        (error) => stop.signal.aborted || setFound({ answer: null, error: error.message }),
      );
    };
    // The canvas shows an edit first, and the panels follow.
    let timer = 0;
    const frame = requestAnimationFrame(() => {
      timer = setTimeout(ask, pause);
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      stop.abort();
    };
  }, [path, text, pause, revision]);
  return path ? found : NONE;
}
