import { memo, useMemo } from "react";
import { useCalmed } from "../asking";
import { show, useRun } from "../following";
import type { Figure, LogEntry, Story } from "../types";
import { Chart } from "./Chart";
import type { Line, Mark } from "./drawing";

const SMALL_CHARTS_MS = 3000;
const Still = memo(Chart);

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
  const isEvolving = useRun((run) => run.state === "evolving");
  const now = useMemo(() => chartsOf(story), [story]);
  // Drawing takes its time from the run, so only the fitness shows every generation at once.
  const lately = useCalmed(now, isEvolving ? SMALL_CHARTS_MS : 0);
  return (
    <div className="charts">
      {lately.charts.map((chart, place) => {
        const { charts, marks } = chart.large ? now : lately;
        return <Still key={chart.title} {...charts[place]} {...{ marks, chosen }} choose={show} />;
      })}
    </div>
  );
}
