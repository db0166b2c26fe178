import { useMemo } from "react";
import { show, useRun } from "../following";
import type { Figure, LogEntry, Story } from "../types";
import { Chart } from "./Chart";
import type { Line, Mark } from "./drawing";

export const marksOf = (log: LogEntry[]): Mark[] =>
  log.map(({ generation, description, comment, scheduled }, place) => ({
    generation,
    label: `${place + 1}`,
    text: description + (comment && ` (${comment})`),
    tone: scheduled ? "muted" : "warning",
  }));

function chartsOf({ figures, breaks, log }: Story) {
  const line = (name: Figure, tone: number): Line => ({
    name,
    tone: `series-${tone}`,
    values: figures[name],
  });
  const score = (name: Figure, tone: number) => ({ ...line(name, tone), breaks });
  const charts = [
    {
      title: "Fitness",
      hint: "The band holds the middle half of the population. The champion is scored on the validation trials.",
      lines: [score("mean", 3), score("best", 1), score("champion", 4)],
      band: [score("low", 3), score("high", 3)] as [Line, Line],
      large: true,
    },
    {
      title: "Diversity",
      hint: "By how much a weight or bias differs between two individuals",
      lines: [line("diversity", 3)],
    },
    {
      title: "Size",
      hint: "The mean number of neurons, and of synapses",
      lines: [line("neurons", 5), line("synapses", 1)],
    },
    {
      title: "Rejections",
      hint: "Attempts at an offspring that the mask or an operator refused",
      lines: [line("rejections", 2)],
    },
    { title: "Speed", hint: "Simulated steps a second", lines: [line("speed", 6)] },
  ];
  return { charts, marks: marksOf(log) };
}

export function Charts({ story }: { story: Story }) {
  const chosen = useRun((run) => run.generation);
  const { charts, marks } = useMemo(() => chartsOf(story), [story]);
  return (
    <div className="charts">
      {charts.map((chart) => (
        <Chart key={chart.title} {...chart} {...{ marks, chosen }} choose={show} />
      ))}
    </div>
  );
}
