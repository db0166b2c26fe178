import { LayoutGrid } from "lucide-react";
import { useState } from "react";
import { post } from "../api";
import { consenting, shown } from "../documents";
import { shortName, visit } from "../place";
import { route, useAsked, useTick } from "./asking";
import { figure } from "./numbers";
import { Report } from "./Report";
import { Dot } from "./Status";
import { Tabs } from "./Tabs";
import type { State } from "./types";

const VIEWS = ["Overview", "Report", "Variants"] as const;

interface Study {
  /** A heading, then a row for each arm. */
  overview: string[][];
  arms: {
    label: string;
    runs: { key: string; state: State; fitness: number | null; met: string[] }[];
  }[];
  gallery: string | null;
  sorting: boolean;
  failure: string | null;
}

function Overview({ overview: [heading, ...rows], arms }: Study) {
  return (
    <div className="panel">
      <table className="rows" hidden={!rows.length}>
        <thead>
          <tr>
            {heading.map((text, place) => (
              <th key={text} className={place ? "" : "left"}>
                {text}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row[0]}>
              {heading.map((text, place) => (
                <td key={text} className={place ? "" : "left"}>
                  {row[place]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {arms.map(({ label, runs }) => (
        <section key={label} className="section" aria-label={label}>
          <strong>{label}</strong>
          <div className="seeds">
            {runs.map(({ key, state, fitness, met }) => (
              <button
                key={key}
                type="button"
                aria-label={key}
                title={met.join(", ")}
                onClick={() => visit("run", key)}
              >
                <span className="row">
                  <Dot state={state} />
                  <span className="grow">{shortName(key)}</span>
                  {figure(fitness)}
                </span>
                {met.length > 0 && <span className="muted small clipped">✓ {met.join(", ")}</span>}
              </button>
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

export function StudyPage({ study }: { study: string }) {
  const [view, setView] = useState<(typeof VIEWS)[number]>("Overview");
  const [asks, setAsks] = useState(0);
  const { answer: found, error } = useAsked<Study>(
    route("shelf/study", { study }),
    useTick(3000) + asks,
  );
  async function sort() {
    await shown(consenting((consent) => post(route("shelf/variants", { study }), { consent })));
    setAsks(asks + 1);
  }
  const sortButton = (
    <button type="button" disabled={found?.sorting} onClick={sort}>
      <LayoutGrid size={15} />{" "}
      {found?.sorting
        ? "Sorting …"
        : found?.gallery
          ? "Sort again"
          : "Sort the champions into variants"}
    </button>
  );
  return (
    <div className="column grow">
      <header className="heading row">
        <h2 className="grow clipped" title={study}>
          {shortName(study)}
        </h2>
        {view === "Variants" && found?.gallery && sortButton}
      </header>
      <div className="views">
        <Tabs names={VIEWS} shown={view} show={setView} />
      </div>
      {(error ?? found?.failure) && (
        <p className="section error" role="alert">
          {error ?? found?.failure}
        </p>
      )}
      {view === "Overview" && found && <Overview {...found} />}
      {view === "Report" && <Report file={`${study}/report.html`} />}
      {view === "Variants" && found?.gallery && (
        <Report file={found.gallery} version={found.sorting} />
      )}
      {view === "Variants" && found && !found.gallery && (
        <div className="blank">
          <p className="muted">
            A gallery shows one champion for each way in which the runs solve the task.
          </p>
          {sortButton}
        </div>
      )}
    </div>
  );
}
