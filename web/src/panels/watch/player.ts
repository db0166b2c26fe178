/** The clock of the live simulation. It asks the server for steps, one request at a time. */

import { create } from "zustand";
import { complain, get, post } from "../../api";
import { useLive } from "../../store";
import type { Controls, Frame, Key, Stage } from "./types";

export const WINDOW_STEPS = 500;
const FRAME_MS = 25;
/** How long the end of a trial stays on show. */
const LINGER_MS = 800;

interface Player {
  playing: boolean;
  speed: number;
  /** The newest frame, with the earlier samples of its signals. */
  frame: Frame | null;
  stage: Stage | null;
  controls: Controls | null;
  problem: string | null;
}

const AT_FIRST = { playing: false, frame: null, stage: null, controls: null, problem: null };
export const usePlayer = create<Player>(() => ({ ...AT_FIRST, speed: 1 }));

interface Wish {
  steps?: number;
  restart?: "first" | "same" | "next";
}

let wish: Wish | null = null;
let signals: Key[] = [];
let isEager = false;

export function playOnOpening() {
  isEager = true;
}

export function ask(more: Wish = {}) {
  wish = { ...wish, ...more, steps: (wish?.steps ?? 0) + (more.steps ?? 0) };
}

export const togglePlay = () => usePlayer.setState(({ playing }) => ({ playing: !playing }));

export function step() {
  usePlayer.setState({ playing: false });
  ask({ steps: 1 });
}

export const restart = () => ask({ restart: "same" });

export function plot(keys: Key[]) {
  signals = keys;
  ask();
}

function showControls(controls: Controls) {
  usePlayer.setState({ controls });
  const silenced = controls.silenced.map((id) => [id, "silenced"] as const);
  const clamped = controls.clamped.map(([id, output]) => [id, `held at ${output}`] as const);
  useLive.setState({ marks: new Map([...silenced, ...clamped]) });
  ask();
}

/** The frame that is asked for next tells of any problem. */
export const refresh = () => get<Controls>("watch/controls").then(showControls, () => ask());

let lastChange: Promise<unknown> = Promise.resolve();

export function change(route: "tamper" | "set", body: object) {
  lastChange = lastChange.then(() =>
    post<Controls>(`watch/${route}`, body).then(showControls, complain),
  );
  return lastChange;
}

function joined(old: Frame | null, frame: Frame): Frame {
  if (!old || frame.first !== old.number + 1) return frame;
  const join = <T>(before: T[], after: T[]) => [...before, ...after].slice(-WINDOW_STEPS);
  return {
    ...frame,
    times: join(old.times, frame.times),
    signals: frame.signals.map((signal) => {
      const before = old.signals.find(({ key }) => key === signal.key);
      return {
        ...signal,
        values: join(before?.values ?? old.times.map(() => null), signal.values),
      };
    }),
  };
}

/** Run until the signal says stop. */
export async function run(stop: AbortSignal) {
  // The key that plays may have been pressed while the panel was loading.
  usePlayer.setState(({ playing }) => ({ ...AT_FIRST, playing: playing || isEager }));
  if (isEager) ask({ restart: "first" });
  isEager = false;
  stop.addEventListener("abort", () => {
    usePlayer.setState({ playing: false });
    useLive.setState({ activations: null, marks: new Map() });
  });
  let [before, owed, lingered, plotted] = [performance.now(), 0, 0, signals];
  while (!stop.aborted) {
    await new Promise(requestAnimationFrame);
    const elapsed = performance.now() - before;
    if (elapsed < FRAME_MS || stop.aborted) continue;
    before += elapsed;
    const { playing, speed, frame: old } = usePlayer.getState();
    if (playing && old?.state === "running") {
      // Time that a slow machine has lost is not made up for.
      owed += (Math.min(elapsed, 200) / 1000) * speed * old.rate;
      if (owed >= 1) ask({ steps: Math.floor(owed) });
      owed %= 1;
    }
    lingered = playing && old?.state !== "running" ? lingered + elapsed : 0;
    if (lingered > LINGER_MS) ask({ restart: "next" });
    if (!wish) continue;
    const known = plotted === signals && !wish.restart ? old : null;
    const body = { ...wish, signals, after: known?.number, stage: old?.stage_number };
    [wish, plotted, lingered] = [null, signals, 0];
    try {
      show(joined(known, await post<Frame>("watch/frame", body, stop)), old);
    } catch (error) {
      if (!stop.aborted) usePlayer.setState({ playing: false, problem: (error as Error).message });
    }
  }
}

function show(frame: Frame, old: Frame | null) {
  const stage = frame.stage_number === old?.stage_number ? {} : { stage: frame.stage };
  usePlayer.setState({ frame, problem: null, ...stage });
  const outputs = frame.neurons.map((id, place) => [id, frame.outputs[place] ?? 0] as const);
  useLive.setState({ activations: new Map(outputs) });
}
