/** Dots, lines and cells, painted between uPlot's axes. */

import type uPlot from "uplot";
import { colour } from "../../store";
import type { Chart, Raster, Series, Values } from "./types";

export type Span = [number, number];

function span(lists: Values[], margin: number): Span {
  let [low, high] = [Infinity, -Infinity];
  for (const value of lists.flat()) {
    if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  if (low > high) return [-1, 1];
  // Rounding errors around a fixed point are not worth magnifying.
  const room = high - low > 1e-9 ? margin * (high - low) : 1;
  return [low - room, high + room];
}

/** The ranges of x and y that show everything. */
export function extent({ series, raster, y_mark }: Chart): [Span, Span] {
  // An exponent is judged against zero, and not by its seventh digit.
  const marks = { x: [], y: [y_mark] };
  const along = (side: "x" | "y") =>
    raster
      ? span([raster[side]], 0.5 / (raster[side].length - 1))
      : span([...series.map((each) => each[side]), marks[side]], side === "x" ? 0.01 : 0.04);
  return [along("x"), along("y")];
}

/** The two ends of a map's legend take the theme's tones, so that rest is calm in the dark too. */
export const legendOf = ({ legend }: Raster): [string, string][] =>
  legend.map(([name, own]) => [
    name,
    { "at rest": colour("border"), "no period": colour("text") }[name] ?? own,
  ]);

function paintRaster(plot: uPlot, raster: Raster) {
  const { x, y, cells } = raster;
  const legend = legendOf(raster);
  const edges = (middles: number[], scale: string) => {
    const [first = 0, second = 1] = middles;
    const at = (place: number) => first + (place - 0.5) * (second - first);
    return (place: number) => Math.round(plot.valToPos(at(place), scale, true));
  };
  const [left, bottom] = [edges(x, "x"), edges(y, "y")];
  for (const [row, kinds] of cells.entries()) {
    for (const [column, kind] of kinds.entries()) {
      const [width, height] = [left(column + 1) - left(column), bottom(row + 1) - bottom(row)];
      plot.ctx.fillStyle = legend[kind]?.[1] ?? "";
      plot.ctx.fillRect(left(column), bottom(row), width, height);
    }
  }
}

function paintSeries(plot: uPlot, { x, y, colour, line }: Series) {
  const pen = plot.ctx;
  const size = devicePixelRatio * (x.length < 40 ? 6 : x.length < 4000 ? 2 : 1.4);
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = 1.5 * devicePixelRatio;
  pen.beginPath();
  for (const [place, across] of x.entries()) {
    const up = y[place];
    if (across === null || up == null) continue;
    const [left, top] = [plot.valToPos(across, "x", true), plot.valToPos(up, "y", true)];
    if (line) pen[y[place - 1] == null ? "moveTo" : "lineTo"](left, top);
    else pen.fillRect(left - size / 2, top - size / 2, size, size);
  }
  pen.stroke();
}

export function paint(plot: uPlot, chart: Chart) {
  const pen = plot.ctx;
  const { left, top, width, height } = plot.bbox;
  const x = (value: number) => plot.valToPos(value, "x", true);
  const y = (value: number) => plot.valToPos(value, "y", true);
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  if (chart.raster) paintRaster(plot, chart.raster);
  for (const series of chart.series) paintSeries(plot, series);
  const guide = (fromX: number, fromY: number, toX: number, toY: number) => {
    pen.moveTo(fromX, fromY);
    pen.lineTo(toX, toY);
  };
  pen.beginPath();
  const { min = 0, max = 1 } = plot.scales.x ?? {};
  if (chart.x_mark !== null) guide(x(chart.x_mark), top, x(chart.x_mark), top + height);
  if (chart.y_mark !== null) guide(left, y(chart.y_mark), left + width, y(chart.y_mark));
  if (chart.diagonal) guide(x(min), y(min), x(max), y(max));
  pen.strokeStyle = colour("muted");
  pen.lineWidth = devicePixelRatio;
  pen.setLineDash([4 * devicePixelRatio, 3 * devicePixelRatio]);
  pen.stroke();
  pen.restore();
}
