/** The tree of a run's branches, and their curves side by side. */

import { useMemo, useState } from "react";
import { shortName, visit } from "../place";
import { toggled } from "../view";
import { route, useAsked, useTick } from "./asking";
import { Chart } from "./charts/Chart";
import { marksOf } from "./charts/Charts";
import { familyOf, type Member, useMembers } from "./family";
import { useRun } from "./following";
import { figure } from "./numbers";
import { Dot } from "./Status";
import { Tabs } from "./Tabs";
import type { LogEntry } from "./types";

const FIGURES = ["champion", "best", "mean", "diversity", "synapses"] as const;
const MOST_COMPARED = 12;

interface Curve {
  key: string;
  values: (number | null)[];
  breaks: number[];
  log: LogEntry[];
  /** Equal for runs whose last scores can be compared. */
  terms: string;
}

const tone = (place: number) => `series-${(place % 6) + 1}`;

/** Where in the life of its family a run lies. */
function Span({ member, end, colour }: { member: Member; end: number; colour: string }) {
  const start = member.fork === null ? 0 : member.fork + 1;
  const [left, width] = [start, member.generations - start].map((n) => `${(100 * n) / end}%`);
  return <i className="span" style={{ marginLeft: left, width, background: `var(--${colour})` }} />;
}

export function Branches({ run }: { run: string }) {
  const [shown, setShown] = useState<(typeof FIGURES)[number]>("champion");
  const [flipped, setFlipped] = useState<string[]>([]);
  const tick = useTick(1000);
  const members = useMembers();
  const family = familyOf(run, members);
  const others = members.filter((member) => !family.includes(member));
  const listed = [...family, ...others.filter(({ key }) => flipped.includes(key))];
  const keys = listed
    .filter((member) => family.includes(member) !== flipped.includes(member.key))
    .map(({ key }) => key);
  const query = { runs: family.length ? keys.slice(0, MOST_COMPARED) : [run], figure: shown };
  const { answer: curves, error } = useAsked<Curve[]>(route("runs/curves", query), tick);
  const log = useRun((followed) => followed.story?.log);
  const marks = useMemo(() => marksOf(log ?? []), [log]);
  const placeOf = (key: string) =>
    Math.max(
      0,
      listed.findIndex((member) => member.key === key),
    );
  const lines = (curves ?? []).map(({ key, values, breaks }) => ({
    name: shortName(key),
    tone: tone(placeOf(key)),
    dashed: placeOf(key) >= 6,
    values,
    breaks: FIGURES.indexOf(shown) < 3 ? breaks : [],
  }));
  const end = Math.max(1, ...listed.map((member) => member.generations));
  return (
    <section className="column branches" aria-label="Branches">
      <div className="tools row">
        <Tabs names={FIGURES} shown={shown} show={setShown} />
        <span className="grow" />
        {others.length > 0 && (
          <select
            aria-label="Compare with another run"
            value=""
            onChange={(event) => setFlipped(toggled(flipped, event.target.value))}
          >
            <option value="" hidden>
              Compare with another run …
            </option>
            {others.map(({ key }) => (
              <option key={key}>{key}</option>
            ))}
          </select>
        )}
      </div>
      {error && <p className="banner bad">{error}</p>}
      <Chart title={shown} lines={lines.toReversed()} marks={marks} large />
      {new Set(curves?.map(({ terms }) => terms)).size > 1 && (
        <p className="banner" role="note">
          These runs end with different tasks or fitness functions, so their scores measure
          different things.
        </p>
      )}
      <div className="panel">
        <table className="rows">
          <thead>
            <tr>
              <th className="left">Run</th>
              <th className="left wide">Generations</th>
              <th className="left">Its own changes</th>
              <th>Last</th>
            </tr>
          </thead>
          <tbody>
            {listed.map((member, place) => {
              const { key, depth, fork, state } = member;
              const curve = curves?.find((each) => each.key === key);
              const own = curve?.log.filter(
                (entry) => !entry.scheduled && entry.generation > (fork ?? -1),
              );
              const changes = own
                ?.map(({ comment, description }) => comment || description)
                .join(" · ");
              return (
                <tr key={key} aria-selected={key === run}>
                  <td className="left">
                    <div className="row" style={{ paddingLeft: 16 * depth }}>
                      <input
                        type="checkbox"
                        aria-label={`Compare ${key}`}
                        checked={keys.includes(key)}
                        onChange={() => setFlipped(toggled(flipped, key))}
                      />
                      <button type="button" className="quiet" onClick={() => visit("run", key)}>
                        <Dot state={state} /> {shortName(key)}
                      </button>
                      {fork !== null && <span className="muted small">after {fork}</span>}
                    </div>
                  </td>
                  <td className="left">
                    <Span member={member} end={end} colour={tone(place)} />
                  </td>
                  <td className="left text clipped" title={changes}>
                    {changes || <span className="muted">{own && "none"}</span>}
                  </td>
                  <td>{figure(curve?.values.at(-1))}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
        {family.length === 1 && (
          <p className="section muted">Branch, to try something else from any generation.</p>
        )}
      </div>
    </section>
  );
}
