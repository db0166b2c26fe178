/** Lines over generations, with the changes marked. Drag to zoom, and double-click to return. */

import { useEffect, useEffectEvent, useRef, useState } from "react";
import type uPlot from "uplot";
import { colour, useStudio } from "../../store";
import { axis, mountPlot } from "../../ui/plot";
import { brief, figure } from "../numbers";
import { aligned, drawMarks, generationAt, type Line, loners, type Mark } from "./drawing";

interface ChartProps {
  title: string;
  hint?: string;
  lines: Line[];
  /** The lower and the upper edge of a shaded band. */
  band?: [Line, Line];
  marks?: Mark[];
  /** The generation that is shown elsewhere. */
  chosen?: number | null;
  choose?: (generation: number) => void;
  /** It has room for the numbers of the marks, and for the names of the lines. */
  large?: boolean;
}

const FEW = 25;
const WHOLE = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((step) => [step, 2 * step, 5 * step]);

export function Chart({ title, hint, lines, band, marks = [], chosen, choose, large }: ChartProps) {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const zoomed = useRef(false);
  const theme = useStudio((state) => state.theme);
  const [pointed, setPointed] = useState<number | null>(null);
  const all = [...(band ?? []), ...lines];
  const count = Math.max(0, ...all.map(({ values }) => values.length));
  const looks = JSON.stringify(all.map(({ tone, dashed }) => [tone, dashed]));
  const draw = useEffectEvent((self: uPlot) => drawMarks(self, marks, chosen, !!large));

  const pointAt = useEffectEvent((self: uPlot, left: number) => generationAt(self, left, marks));

  const mount = useEffectEvent(() => {
    const series = all.map(({ tone, dashed }, place): uPlot.Series => {
      const isEdge = !!band && place < 2;
      const show = (self: uPlot) => !isEdge && self.data[0].length <= (large ? FEW : 1);
      const points = { show, filter: isEdge ? undefined : loners, size: 4, fill: colour(tone) };
      return { stroke: colour(tone), width: isEdge ? 0 : 1.5, dash: dashed ? [4, 3] : [], points };
    });
    const range: uPlot.Scale.Range = (_, low, high) =>
      zoomed.current ? [low, high] : [-0.5, Math.max(high ?? 0, 5) + 0.5];
    const fromZero: uPlot.Scale.Range = (_, __, high) => [0, 1.1 * (high || 1)];
    const options: Parameters<typeof mountPlot>[1] = {
      series: [{}, ...series],
      bands: band ? [{ series: [2, 1], fill: `${colour(band[0].tone)}22` }] : [],
      scales: { x: { time: false, range }, y: large ? {} : { range: fromZero } },
      axes: [
        axis({ size: 20, gap: 2, incrs: WHOLE, space: 40, grid: { show: false } }),
        axis({ size: large ? 50 : 42, gap: 3, space: 26, values: (_, ticks) => ticks.map(brief) }),
      ],
      padding: [large ? 18 : 8, 10, 0, 0],
      cursor: { y: false, points: { show: false }, drag: { dist: 8, setScale: false } },
      hooks: {
        draw: [draw],
        setCursor: [
          (self) => {
            const left = self.cursor.left ?? -1;
            setPointed(left < 0 ? null : pointAt(self, left));
          },
        ],
        setSelect: [
          (self) => {
            const { left, width } = self.select;
            if (!width) return;
            const [min, max] = [left, left + width].map((at) => self.posToVal(at, "x"));
            zoomed.current = true;
            self.setScale("x", { min, max });
            self.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
          },
        ],
      },
    };
    zoomed.current = false;
    const [mounted, unmount] = mountPlot(host.current as HTMLElement, options, aligned(all));
    plot.current = mounted;
    mounted.over.addEventListener("click", () => click());
    mounted.over.addEventListener("dblclick", () => unzoom());
    return unmount;
  });
  const update = useEffectEvent(() => {
    plot.current?.setData(aligned(all), !zoomed.current);
    if (zoomed.current) plot.current?.redraw();
  });
  const at = pointed !== null && pointed >= 0 && pointed < count ? pointed : null;
  const click = useEffectEvent(() => at !== null && choose?.(at));
  function unzoom() {
    zoomed.current = false;
    update();
  }
  useEffect(() => mount(), [looks, theme]);
  useEffect(() => update(), [lines, marks, chosen]);

  const said = marks.filter(({ generation }) => generation === at);
  return (
    <figure className={large ? "chart large" : "chart"} aria-label={title}>
      <figcaption className="row" title={hint}>
        <h3 className="clipped">{title}</h3>
        {lines.map(({ name, tone, values }) => (
          <span key={name} className="key" title={name}>
            {lines.length > 1 && <i style={{ background: `var(--${tone})` }} />}
            {large && <span className="muted clipped">{name}</span>}
            {(large ? figure : brief)(values[at ?? values.length - 1])}
          </span>
        ))}
      </figcaption>
      <div ref={host} className="paper" />
      {at !== null && large && (
        <div className="floating said small">
          <strong>Generation {at}</strong>
          {said.map(({ label, text }) => (
            <p key={label}>
              {label}. {text}
            </p>
          ))}
        </div>
      )}
    </figure>
  );
}
