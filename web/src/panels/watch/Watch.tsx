import { lazy, Suspense, useEffect, useMemo, useState } from "react";
import { useStudio } from "../../store";
import type { Element } from "../../types";
import { AddSignal } from "./AddSignal";
import { Plots } from "./Plots";
import { plot, refresh, run, usePlayer } from "./player";
import { Tamper } from "./Tamper";
import { TaskSettings } from "./TaskSettings";
import { Transport } from "./Transport";
import type { Key } from "./types";
import "./watch.css";

const Viewport = lazy(() => import("./Viewport"));
const MOST_UNPINNED = 6;
/** Document → its pinned signals, which outlast a look at another panel. */
const pins = new Map<string, Key[]>();

/** The selected neurons, those of a selected module, or the ends of a selected synapse. */
function useSelectedNeurons(): number[] {
  const { selection, elements } = useStudio();
  const chosen = new Set(selection);
  const ends = selection.flatMap((id) => {
    const element = elements.get(id);
    return element?.kind === "synapse" ? [element.source, element.target] : [];
  });
  const neurons = [...elements.values()].filter((element) => element.kind === "neuron");
  const candidates = [
    neurons.filter(({ id }) => chosen.has(id)),
    neurons.filter(({ id, parent }) => chosen.has(parent) || ends.includes(id)),
  ];
  return (candidates.find(({ length }) => length) ?? []).map(({ id }) => id);
}

/** The motors, beginning with those that have a synapse. */
function drivenMotors(elements: ReadonlyMap<number, Element>): number[] {
  const all = [...elements.values()];
  const driven = new Set(all.flatMap((each) => (each.kind === "synapse" ? [each.target] : [])));
  const motors = all.filter((each) => each.kind === "neuron" && each.role === "motor");
  return motors.map(({ id }) => id).sort((a, b) => Number(driven.has(b)) - Number(driven.has(a)));
}

export default function Watch() {
  const document = useStudio((state) => state.document);
  const elements = useStudio((state) => state.elements);
  const stage = usePlayer((state) => state.stage);
  const controls = usePlayer((state) => state.controls);
  const problem = usePlayer((state) => state.problem);
  const [pinned, setPinned] = useState(pins.get(document?.key ?? "") ?? []);
  const selected = useSelectedNeurons().slice(0, MOST_UNPINNED);
  const motors = useMemo(() => drivenMotors(elements), [elements]);
  const chosen = [...new Set([...pinned, ...selected])];
  const hasNeuron = chosen.some((key) => typeof key === "number");
  const keys = JSON.stringify([...(hasNeuron ? [] : motors.slice(0, 2)), ...chosen]);

  useEffect(() => {
    const stop = new AbortController();
    run(stop.signal);
    return () => stop.abort();
  }, []);
  useEffect(() => void (document && refresh()), [document]);
  useEffect(() => plot(JSON.parse(keys)), [keys]);

  const pin = (next: Key[]) => {
    pins.set(document?.key ?? "", next);
    setPinned(next);
  };
  const toggle = (key: Key) =>
    pin(pinned.includes(key) ? pinned.filter((other) => other !== key) : [...pinned, key]);
  return (
    <div className="watch">
      <div className="transport row">
        <Transport />
        <span className="grow" />
        <AddSignal add={(key) => pin([...new Set([...pinned, key])])} />
      </div>
      <div className="views">
        {problem && (
          <p className="problem error" role="alert">
            {problem}
          </p>
        )}
        <Suspense>{stage && <Viewport stage={stage} />}</Suspense>
        <Plots pinned={pinned} toggle={toggle} />
      </div>
      <aside>
        {controls && <Tamper controls={controls} />}
        <TaskSettings settings={controls?.settings ?? []} />
      </aside>
    </div>
  );
}
