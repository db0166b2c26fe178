import { Download, GitBranch } from "lucide-react";
import { complain, get } from "../api";
import { notify } from "../store";
import { counted } from "../ui/ElementRow";
import { branch } from "./actions";
import { route } from "./asking";
import { useRun } from "./following";
import type { LogEntry } from "./types";

async function download(run: string) {
  const { name, text, notes } = await get<{ name: string; text: string; notes: string[] }>(
    route("runs/schedule", { run }),
  );
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
  notify([`Use it with: icone run EXPERIMENT --schedule ${name}`, ...notes].join(". "));
}

function Entry({ entry, number }: { entry: LogEntry; number: number }) {
  const { generation, description, comment, scheduled, dropped, pending } = entry;
  const isBreak = useRun((run) => run.story?.breaks.includes(generation));
  const notes = [
    pending && "Its generation is not finished yet.",
    scheduled && "By the experiment's schedule.",
    dropped && `It cost the population ${counted(dropped, "individual")}.`,
    isBreak && "Scores from here on are not compared with earlier ones.",
  ].filter(Boolean);
  return (
    <li>
      <span className={scheduled ? "flag scheduled" : "flag"}>{number}</span>
      <span className="muted">Generation {generation}</span>
      <div>
        <p>{description}</p>
        {comment && <q>{comment}</q>}
        {notes.length > 0 && <p className="muted small">{notes.join(" ")}</p>}
      </div>
      <button
        type="button"
        className="quiet icon"
        title="Branch from before this change"
        disabled={!generation}
        onClick={() => branch(generation - 1)}
      >
        <GitBranch size={14} />
      </button>
    </li>
  );
}

export function Log({ run, log }: { run: string; log: LogEntry[] }) {
  return (
    <section className="column lower" aria-label="Log">
      <div className="tools row">
        <span className="grow muted">
          {log.length
            ? "Each change is made before the generation that it names."
            : "Nothing has been changed."}
        </span>
        <button type="button" disabled={!log.length} onClick={() => download(run).catch(complain)}>
          <Download size={15} /> Export as a schedule
        </button>
      </div>
      <ol className="log panel">
        {log.map((entry, place) => (
          <Entry key={place} entry={entry} number={place + 1} />
        ))}
      </ol>
    </section>
  );
}
