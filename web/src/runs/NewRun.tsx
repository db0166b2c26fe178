import { type SubmitEvent, useState } from "react";
import { post } from "../api";
import { consenting, title } from "../documents";
import { usePlace, visit } from "../place";
import type { Field, Listing } from "../types";
import { Modal } from "../ui/Dialog";
import { FieldRow, useDraft } from "../ui/FieldRow";
import { useAsked } from "./asking";
import { refreshShelf } from "./following";

// biome-ignore format: one field on each line
const FIELDS: Field[] = [
  { name: "seed", control: "number", default: 1, description: "The same seed gives the same run" },
  { name: "generations", control: "number", placeholder: "as in the experiment" },
  { name: "settings", control: "text", placeholder: "such as population=30 steps=500", description: "As for --set" },
  { name: "folder", control: "text", placeholder: "the next free one in runs/" },
  { name: "workers", control: "number", placeholder: "one for each core" },
  { name: "paused", control: "switch", default: false, description: "It waits before its first generation" },
];

const close = () => usePlace.setState({ starting: null });

export function NewRun({ experiment }: { experiment: string }) {
  const { answer: listing } = useAsked<Listing>("documents");
  const own = listing?.files.filter(({ kind }) => kind === "experiment") ?? [];
  const offered = [...own, ...(listing?.built_in ?? [])];
  const [picked, setPicked] = useState(experiment);
  const chosen = offered.find(({ key }) => key === picked) ?? offered[0];
  const draft = useDraft(FIELDS);
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);

  async function launch(consent: boolean) {
    const { key } = await post<{ key: string }>("runs/start", {
      ...draft.values(),
      experiment: chosen.key,
      consent,
    });
    await refreshShelf();
    close();
    visit("run", key);
  }
  async function start(event: SubmitEvent) {
    event.preventDefault();
    setBusy(true);
    setError("");
    await consenting(launch).catch((failure) => setError(failure.message));
    setBusy(false);
  }
  return (
    <Modal title="New run" onClose={close}>
      <form className="starting" onSubmit={start}>
        <select
          aria-label="Experiment"
          value={chosen?.key}
          onChange={(event) => setPicked(event.target.value)}
        >
          {offered.map(({ key }) => (
            <option key={key} value={key}>
              {title(key)}
            </option>
          ))}
        </select>
        {chosen?.summary && <p className="muted">{chosen.summary}</p>}
        {FIELDS.map((field) => (
          <FieldRow key={field.name} {...draft.row(field)} />
        ))}
        {error && (
          <p className="error" role="alert">
            {error}
          </p>
        )}
        <div className="row end">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={busy || !chosen}>
            {busy ? "Starting …" : "Start"}
          </button>
        </div>
      </form>
    </Modal>
  );
}
