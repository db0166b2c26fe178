import { title } from "../../documents";
import type { Listing } from "../../types";
import { useAsked } from "../asking";
import { type Staged, stage, useStaged } from "./draft";

const ALONE: Staged = { label: "Replace the population", edit: { kind: "alone" } };

/** A network from a file, or from unsaved work, joins the population. */
export function Newcomer() {
  const { answer: listing } = useAsked<Listing>("documents");
  const entries = [...(listing?.unsaved ?? []), ...(listing?.files ?? [])];
  const keys = new Set(entries.filter(({ kind }) => kind === "network").map(({ key }) => key));
  const isAlone = useStaged().has("alone");
  const insert = (document: string) =>
    stage(`insert ${document}`, {
      label: `Insert ${title(document)}`,
      edit: { kind: "insert", document },
    });
  return (
    <div className="section">
      <select
        aria-label="Insert a network"
        value=""
        disabled={!keys.size}
        onChange={(event) => insert(event.target.value)}
      >
        <option value="" hidden>
          {keys.size ? "Insert a network …" : "The folder has no network to insert"}
        </option>
        {[...keys].map((key) => (
          <option key={key} value={key}>
            {title(key)}
          </option>
        ))}
      </select>
      <p className="muted small">
        To insert an edited individual, open it in the editor, and send it from there.
      </p>
      <p className="muted small">
        In the table, the star favours an individual: half of the next generation is bred from it.
        The bin removes it, with its descendants.
      </p>
      <label className="row">
        <input
          type="checkbox"
          checked={isAlone}
          onChange={() => stage("alone", isAlone ? null : ALONE)}
        />
        Keep only the inserted and favoured
      </label>
    </div>
  );
}
