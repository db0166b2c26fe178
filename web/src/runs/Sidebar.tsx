import { FlaskConical, GitBranch, LayoutGrid, type LucideIcon, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { newRun, type Subject, shortName, usePlace, visit } from "../place";
import { type Member, useMembers } from "./family";
import { generations, useRun, useShelf } from "./following";
import { Dot } from "./Status";

const MOST_LISTED = 300;
const WORTH_A_FILTER = 15;

function Item({ subject, children }: { subject: Subject; children: ReactNode }) {
  const shown = usePlace((place) => place.subject?.key === subject.key);
  const label = subject.key === "." ? shortName(".") : subject.key;
  return (
    <button
      type="button"
      className="quiet item"
      title={label}
      aria-label={label}
      aria-pressed={shown}
      onClick={() => visit(subject.kind, subject.key)}
    >
      {children}
    </button>
  );
}

function RunItem({ run }: { run: Member }) {
  const isShown = usePlace((place) => place.subject?.key === run.key);
  const state = useRun((shown) => (isShown && shown.key === run.key && shown.state) || run.state);
  const count = useRun((shown) => (isShown && shown.key === run.key ? generations(shown) : 0));
  return (
    <Item subject={{ kind: "run", key: run.key }}>
      {run.depth > 0 && (
        <GitBranch size={13} className="muted" style={{ marginLeft: 10 * (run.depth - 1) + 4 }} />
      )}
      <Dot state={state} />
      <span className="grow clipped">{shortName(run.key)}</span>
      <span className="muted small">{count || run.generations}</span>
    </Item>
  );
}

export function Sidebar() {
  const shelf = useShelf((state) => state.shelf);
  const members = useMembers();
  const [filter, setFilter] = useState("");
  const matches = (key: string) => key.toLowerCase().includes(filter.toLowerCase());
  const runs = members.filter(({ key }) => matches(key));
  const others: [string, Subject["kind"], LucideIcon, string[]][] = [
    ["Studies", "study", FlaskConical, shelf?.studies.filter(matches) ?? []],
    ["Galleries", "gallery", LayoutGrid, shelf?.galleries.filter(matches) ?? []],
  ];
  return (
    <nav className="shelf panel" aria-label="Runs and studies">
      <div className="section">
        <button type="button" onClick={() => newRun()}>
          <Plus size={15} /> New run
        </button>
        {members.length > WORTH_A_FILTER && (
          <input
            aria-label="Filter"
            placeholder="Filter by name"
            onChange={(event) => setFilter(event.target.value)}
          />
        )}
        <div className="list">
          {runs.slice(0, MOST_LISTED).map((run) => (
            <RunItem key={run.key} run={run} />
          ))}
        </div>
        {runs.length > MOST_LISTED && <p className="muted">and {runs.length - MOST_LISTED} more</p>}
      </div>
      {others
        .filter(([, , , keys]) => keys.length)
        .map(([heading, kind, Icon, keys]) => (
          <div key={kind} className="section">
            <h3>{heading}</h3>
            <div className="list">
              {keys.map((key) => (
                <Item key={key} subject={{ kind, key }}>
                  <Icon size={14} className="muted" />
                  <span className="clipped">
                    {kind === "study" ? shortName(key) : key.split("/").slice(-2).join("/")}
                  </span>
                </Item>
              ))}
            </div>
          </div>
        ))}
    </nav>
  );
}
