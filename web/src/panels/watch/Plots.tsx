import { Pin, X } from "lucide-react";
import { useEffect, useRef } from "react";
import type uPlot from "uplot";
import { colour, useStudio } from "../../store";
import { axis, mountPlot, roomFor } from "../../ui/plot";
import { usePlayer, WINDOW_STEPS } from "./player";
import type { Frame, Key, Signal } from "./types";

const tone = (place: number) => `series-${(place % 6) + 1}`;

interface Pins {
  pinned: Key[];
  toggle: (key: Key) => void;
}

interface StripProps extends Pins {
  frame: Frame;
  unit: string;
  signals: Signal[];
}

/** The signals of one unit. */
function Strip({ frame, unit, signals, pinned, toggle }: StripProps) {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const theme = useStudio((state) => state.theme);
  const [count, span] = [signals.length, Math.min(frame.steps, WINDOW_STEPS) / frame.rate];
  const data: uPlot.AlignedData = [frame.times, ...signals.map(({ values }) => values)];

  // New data needs no new plot.
  useEffect(() => {
    const lines = signals.map((_, place) => ({ stroke: colour(tone(place)), width: 1.5 }));
    const unitRange: uPlot.Scale.Range = (_, low, high) => [
      Math.min(low ?? 0, -1.08),
      Math.max(high ?? 0, 1.08),
    ];
    const times: uPlot.Axis.Values = (_, ticks) =>
      ticks.map((t) => (frame.scored ? `${Number(t.toFixed(3))} s` : Math.round(t * frame.rate)));
    const options = {
      series: [{}, ...lines.map((line) => ({ ...line, points: { show: false } }))],
      scales: {
        x: { time: false, range: (_, first) => [first ?? 0, (first ?? 0) + span] } as uPlot.Scale,
        y: unit === "output" ? { range: unitRange } : {},
      },
      axes: [axis({ size: 20, gap: 2, values: times }), axis({ size: roomFor, space: 20 })],
      cursor: { show: false },
      padding: [6, 14, 0, 0] as uPlot.Padding,
    };
    const [mounted, unmount] = mountPlot(host.current as HTMLElement, options, data);
    plot.current = mounted;
    return unmount;
  }, [count, span, theme, frame.scored]);
  useEffect(() => plot.current?.setData(data));

  return (
    <figure className="strip" aria-label={`Plot of ${unit}`}>
      <figcaption className="row wrap">
        {signals.map(({ key, name, values }, place) => (
          <button
            key={key}
            type="button"
            className="quiet"
            title={pinned.includes(key) ? "Take it off the plot" : "Keep it on the plot"}
            onClick={() => toggle(key)}
          >
            <i style={{ background: `var(--${tone(place)})` }} />
            <span className="clipped">{name}</span>
            <span className="value muted">
              {values.at(-1)?.toFixed(unit === "output" ? 2 : 3) ?? "–"}
            </span>
            {unit !== name && unit !== "output" && <span className="muted">{unit}</span>}
            {pinned.includes(key) ? <X size={12} /> : <Pin size={12} />}
          </button>
        ))}
      </figcaption>
      <div ref={host} className="paper" />
    </figure>
  );
}

export function Plots(pins: Pins) {
  const frame = usePlayer((state) => state.frame);
  if (!frame) return <div className="plots" />;
  const outputsFirst = (unit: string) => Number(unit !== "output");
  const units = [...new Set(frame.signals.map(({ unit }) => unit))].sort(
    (one, other) => outputsFirst(one) - outputsFirst(other),
  );
  return (
    <div className="plots">
      {units.map((unit) => {
        const signals = frame.signals.filter((signal) => signal.unit === unit);
        return <Strip key={unit} {...{ frame, unit, signals }} {...pins} />;
      })}
      {!units.length && <p className="section muted">Select neurons to plot their outputs.</p>}
    </div>
  );
}
