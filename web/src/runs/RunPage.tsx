import { useEffect, useState } from "react";
import { shortName } from "../place";
import { Branches } from "./Branches";
import { Charts } from "./charts/Charts";
import { followRun, generations, isAlive, useRun } from "./following";
import { Log } from "./Log";
import { Report } from "./Report";
import { Banners, Status } from "./Status";
import { Steering } from "./steering/Steering";
import { Tabs } from "./Tabs";
import { Transport } from "./Transport";
import { Generation } from "./table/Generation";

const VIEWS = ["Individuals", "Log", "Branches", "Report"] as const;

function Heading({ run }: { run: string }) {
  const count = useRun(generations);
  const story = useRun((shown) => shown.story);
  return (
    <header className="heading row">
      <h2 className="clipped" title={story ? `${run}: ${story.name}, seed ${story.seed}` : run}>
        {shortName(run)}
      </h2>
      <Status />
      <span className="grow muted clipped" role="timer">
        {story && `${count} of ${story.planned} generations`}
      </span>
      <Transport />
    </header>
  );
}

function RunReport({ run }: { run: string }) {
  // It is written a little after the run has ended, which changes the stamp once more.
  const stamp = useRun((shown) => (isAlive(shown.state) ? null : shown.stamp));
  const note = stamp === null ? "This report is from when the run last stopped." : undefined;
  return <Report file={`${run}/report.html`} version={stamp} note={note} />;
}

function Views({ run }: { run: string }) {
  const [view, setView] = useState<(typeof VIEWS)[number]>("Individuals");
  const story = useRun((shown) => shown.story);
  const state = useRun((shown) => shown.state);
  if (!story) return null;
  const isEmpty = !story.figures.best.length;
  return (
    <>
      <div className="views">
        <Tabs names={VIEWS} shown={view} show={setView} counts={{ Log: story.log.length }} />
      </div>
      {(view === "Individuals" || view === "Log") && <Charts story={story} />}
      {view === "Individuals" && !isEmpty && <Generation />}
      {view === "Individuals" && isEmpty && (
        <p className="blank muted">
          {isAlive(state) && state !== "paused"
            ? "The first generation is under way."
            : "It has no generation yet."}
        </p>
      )}
      {view === "Log" && <Log run={run} log={story.log} />}
      {view === "Branches" && <Branches run={run} />}
      {view === "Report" && <RunReport run={run} />}
    </>
  );
}

export function RunPage({ run }: { run: string }) {
  useEffect(() => followRun(run), [run]);
  if (useRun((shown) => shown.key) !== run) return null;
  return (
    <div className="run">
      <div className="column grow">
        <Heading run={run} />
        <Banners />
        <Views run={run} />
      </div>
      <Steering run={run} />
    </div>
  );
}
