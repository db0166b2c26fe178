import type uPlot from "uplot";
import { colour } from "../../store";

export interface Line {
  name: string;
  tone: string;
  dashed?: boolean;
  /** For each generation. Null where there is no finite number. */
  values: (number | null)[];
  /** The generations whose values cannot be compared with those before. */
  breaks?: number[];
}

/** Something that happened just before a generation. */
export interface Mark {
  generation: number;
  label: string;
  text: string;
  tone: string;
}

/** The columns for uPlot, which leaves a gap at null and passes over undefined. */
export function aligned(lines: Line[]): uPlot.AlignedData {
  const count = Math.max(0, ...lines.map(({ values }) => values.length));
  const gaps = new Set(lines.flatMap(({ breaks }) => breaks ?? []));
  const xs = Array.from({ length: count }, (_, x) => (gaps.has(x) ? [x - 0.5, x] : x)).flat();
  const column = ({ values, breaks }: Line) =>
    xs.map((x) => (breaks?.includes(x + 0.5) ? null : values[x]));
  return [xs, ...lines.map(column)];
}

/** The values that get a dot though dots are off, since they have no neighbour to draw a line to. */
export const loners: uPlot.Series.Points.Filter = (plot, series, areOn) => {
  if (areOn) return null;
  const values = plot.data[series];
  const isGap = (at: number) => at < 0 || at >= values.length || values[at] === null;
  const found = [...values.keys()].filter((at) => !isGap(at) && isGap(at - 1) && isGap(at + 1));
  return found.length ? found : null;
};

/** The generation at a pixel. A mark that is near attracts it. */
export function generationAt(plot: uPlot, left: number, marks: Mark[]): number {
  const isNear = ({ generation }: Mark) =>
    Math.abs(plot.valToPos(generation - 0.5, "x") - left) < 4;
  return marks.find(isNear)?.generation ?? Math.round(plot.posToVal(left, "x"));
}

export function drawMarks(
  plot: uPlot,
  marks: Mark[],
  chosen: number | null | undefined,
  labelled: boolean,
) {
  const [{ ctx: pen, bbox }, px] = [plot, devicePixelRatio];
  const place = (x: number) => Math.round(plot.valToPos(x, "x", true));
  const inView = (x: number) => x >= bbox.left && x <= bbox.left + bbox.width;
  pen.save();
  if (typeof chosen === "number" && inView(place(chosen))) {
    const half = Math.max(1.5 * px, (place(chosen + 1) - place(chosen)) / 2);
    pen.fillStyle = `${colour("accent")}26`;
    pen.fillRect(place(chosen) - half, bbox.top, 2 * half, bbox.height);
  }
  pen.font = `600 ${10 * px}px ${colour("font")}`;
  [pen.textAlign, pen.textBaseline, pen.lineWidth] = ["center", "middle", px];
  pen.setLineDash([3 * px, 3 * px]);
  let free = 0;
  for (const [generation, here] of Map.groupBy(marks, (mark) => mark.generation)) {
    const x = place(generation - 0.5) + 0.5;
    if (!inView(x)) continue;
    pen.strokeStyle = pen.fillStyle = colour(here[here.length - 1].tone);
    pen.beginPath();
    pen.moveTo(x, bbox.top);
    pen.lineTo(x, bbox.top + bbox.height);
    pen.stroke();
    const label = here[0].label + (here.length > 1 ? `–${here[here.length - 1].label}` : "");
    const half = pen.measureText(label).width / 2 + 4 * px;
    if (!labelled || x - half < free) continue;
    free = x + half;
    pen.beginPath();
    pen.roundRect(x - half, bbox.top - 15 * px, 2 * half, 14 * px, 7 * px);
    pen.fill();
    pen.fillStyle = colour("surface");
    pen.fillText(label, x, bbox.top - 7.5 * px);
  }
  pen.restore();
}
