/** uPlot in the studio's colours, filling its element. */

import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { colour } from "../store";

export const axis = (more: uPlot.Axis = {}): uPlot.Axis => ({
  stroke: colour("muted"),
  font: `11px ${colour("font")}`,
  labelFont: `12px ${colour("font")}`,
  labelSize: 18,
  grid: { stroke: colour("border"), width: 1 / devicePixelRatio },
  ticks: { show: false },
  values: (_, ticks) => ticks.map((tick) => `${Number(tick.toPrecision(7))}`.replace("-", "−")),
  ...more,
});

/** Room for an upright axis, whose numbers may be long. */
export const roomFor = (_: uPlot, labels: string[] | null) =>
  Math.max(46, ...(labels ?? []).map((label) => 7 * label.length + 10));

/** Returns the plot, and the call that takes it away. */
export function mountPlot(
  host: HTMLElement,
  options: Omit<uPlot.Options, "width" | "height">,
  data: uPlot.AlignedData,
): [uPlot, () => void] {
  const size = () => ({ width: host.clientWidth, height: host.clientHeight });
  const plot = new uPlot({ legend: { show: false }, ...options, ...size() }, data, host);
  // Out of the flow, so that the host can shrink again.
  plot.root.style.position = "absolute";
  const observer = new ResizeObserver(() => plot.setSize(size()));
  observer.observe(host);
  return [
    plot,
    () => {
      observer.disconnect();
      plot.destroy();
    },
  ];
}
