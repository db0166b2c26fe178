import { useEffect, useRef } from "react";
import type uPlot from "uplot";
import { useStudio } from "../../store";
import { axis, mountPlot, roomFor } from "../../ui/plot";
import { extent, legendOf, paint, type Span } from "./painting";
import type { Chart } from "./types";

interface Props {
  chart: Chart;
  /** How many of the axes, x first, are parameters. Dragging zooms into those. */
  swept: number;
  zoom: (spans: Span[] | null) => void;
}

/** The end of a name tells most, so a label that is too long loses its first words. */
function fitted(label: string, pixels: number): string {
  const letters = Math.max(Math.floor(pixels / 7), 12);
  const rest = label.replace(/^(largest|\w+ of) /, "");
  if (label.length <= letters) return label;
  return rest.length > letters ? `…${rest.slice(1 - letters)}` : rest;
}

export function Diagram({ chart, swept, zoom }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const theme = useStudio((state) => state.theme);
  const latestZoom = useRef(zoom);
  latestZoom.current = zoom;

  // The axes take the theme's colours.
  useEffect(() => {
    const [x, y] = extent(chart);
    const { width, height } = (host.current as HTMLElement).getBoundingClientRect();
    const zoomIn = (plot: uPlot) => {
      const { left, top, width, height } = plot.select;
      if (width < 4 || height < 4) return;
      const across: Span = [plot.posToVal(left, "x"), plot.posToVal(left + width, "x")];
      const up: Span = [plot.posToVal(top + height, "y"), plot.posToVal(top, "y")];
      latestZoom.current([across, up].slice(0, swept));
    };
    const options = {
      series: [{}, { paths: () => null, points: { show: false } }],
      scales: { x: { time: false, range: x }, y: { range: y } },
      axes: [
        axis({ label: fitted(chart.x_label, width - 90), size: 22 }),
        axis({ label: fitted(chart.y_label, height - 30), size: roomFor }),
      ],
      cursor: { show: swept > 0, drag: { setScale: false, y: swept > 1 }, points: { show: false } },
      hooks: { draw: [(plot: uPlot) => paint(plot, chart)], setSelect: [zoomIn] },
      padding: [8, 16, 4, 6] as uPlot.Padding,
    };
    const [plot, unmount] = mountPlot(host.current as HTMLElement, options, [x, y]);
    plot.over.addEventListener("dblclick", () => latestZoom.current(null));
    return unmount;
  }, [chart, swept, theme]);

  const named = chart.series.filter(({ name }) => name).map(({ name, colour }) => [name, colour]);
  const legend = chart.raster ? legendOf(chart.raster) : named;
  return (
    <div className="diagram">
      <div ref={host} role="img" aria-label={`${chart.y_label} against ${chart.x_label}`} />
      {legend.length > 0 && (
        <ul aria-label="Legend">
          {legend.map(([name, background]) => (
            <li key={name} className="row">
              <i style={{ background }} />
              {name}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
