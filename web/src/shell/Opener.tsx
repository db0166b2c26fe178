import { ChartLine, FileCode, FilePen, FilePlus, History, Waypoints } from "lucide-react";
import { useState } from "react";
import { openDocument, title } from "../documents";
import { newRun, usePlace, visit } from "../place";
import { useStudio } from "../store";
import type { Entry, Listing } from "../types";
import { Modal } from "../ui/Dialog";
import { useAnswer } from "../ui/useAnswer";
import { useView } from "../view";

const ICONS = { network: Waypoints, experiment: FileCode, run: History };
const MOST_LISTED = 200;
const close = () => useView.setState({ overlay: null });

function leave(go: () => void) {
  close();
  go();
}

export function Opener() {
  const { answer: listing, error } = useAnswer<Listing>("documents");
  const failure = useStudio(({ notice }) => (notice?.error ? notice.text : null));
  const [filter, setFilter] = useState("");
  const [opening, setOpening] = useState<string | null>(null);

  async function open(key: string) {
    setOpening(key);
    if (await openDocument(key)) close();
    setOpening(null);
  }
  const matching = (entries: Entry[] = []) =>
    entries
      .filter(({ key }) => title(key).toLowerCase().includes(filter.toLowerCase()))
      .slice(0, MOST_LISTED);
  const sections: [string, Entry[]][] = [
    ["Unsaved work", matching(listing?.unsaved)],
    ["In the studio's folder", matching(listing?.files)],
    ["Built-in experiments", matching(listing?.built_in)],
  ];
  const first = sections.flatMap(([, entries]) => entries)[0];
  return (
    <Modal title="Open" wide onClose={close}>
      <div className="row">
        <input
          className="grow"
          aria-label="Filter"
          placeholder="Filter by name"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && first && open(first.key)}
        />
        <button type="button" onClick={() => open(`new:${Date.now()}`)}>
          <FilePlus size={15} />
          New network
        </button>
        <button type="button" onClick={() => leave(() => usePlace.setState({ inRuns: true }))}>
          <ChartLine size={15} />
          Runs and studies
        </button>
      </div>
      {opening && <p className="muted">Opening {title(opening)} …</p>}
      {!opening && (error ?? failure) && <p className="error">{error ?? failure}</p>}
      <div className="entries">
        {sections.map(
          ([heading, entries], index) =>
            entries.length > 0 && (
              <section key={heading} aria-label={heading}>
                <h3 title={index === 1 ? listing?.folder : undefined}>{heading}</h3>
                {entries.map(({ key, kind, summary }) => {
                  const Icon = index ? ICONS[kind] : FilePen;
                  return (
                    <div key={key} className="row">
                      <button
                        type="button"
                        className="quiet item"
                        aria-label={title(key)}
                        onClick={() => open(key)}
                      >
                        <Icon size={15} className="muted" />
                        <span className="clipped">
                          {title(key)} <span className="muted summary">{summary}</span>
                        </span>
                      </button>
                      {kind !== "network" && (
                        <button
                          type="button"
                          className="chip"
                          aria-label={`${kind === "run" ? "Progress of" : "Evolve"} ${title(key)}`}
                          onClick={() =>
                            leave(() => (kind === "run" ? visit(kind, key) : newRun(key)))
                          }
                        >
                          {kind === "run" ? "Progress" : "Evolve"}
                        </button>
                      )}
                      {kind !== "network" && (
                        <button
                          type="button"
                          className="chip"
                          title="Start from the robot's sensors and motors alone"
                          aria-label={`New mask for ${title(key)}`}
                          onClick={() => open(`bare:${key}`)}
                        >
                          New mask
                        </button>
                      )}
                    </div>
                  );
                })}
              </section>
            ),
        )}
      </div>
    </Modal>
  );
}
