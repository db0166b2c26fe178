/** The mask of the whole population: its constraints and its protections. */

import { LockOpen, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import type { Field } from "../../types";
import { FieldRow } from "../../ui/FieldRow";
import { openIndividual } from "../actions";
import { route, useAsked } from "../asking";
import { useRun } from "../following";
import { IconButton } from "../IconButton";
import type { Mask, Rule } from "../types";
import { stage, useStaged } from "./draft";
import { written } from "./Settings";

function Constraint({ name, fields }: Rule) {
  const slot = `constraint ${name}`;
  const edit = useStaged().get(slot)?.edit;
  const values = edit?.kind === "relax" ? edit.values : {};
  function relax(field: Field, value: unknown) {
    const all = { ...values, [field.name]: value };
    if (written(value) === written(field.value)) delete all[field.name];
    const label = `${name}: ${Object.keys(all)
      .map((key) => `${key} = ${written(all[key])}`)
      .join(", ")}`;
    stage(
      slot,
      Object.keys(all).length ? { label, edit: { kind: "relax", name, values: all } } : null,
    );
  }
  const drop = () => stage(slot, { label: `Drop ${name}`, edit: { kind: "drop", name } });
  return (
    <div className="row top">
      <details className={edit?.kind === "drop" ? "rule dropped" : "rule"}>
        <summary className="clipped" title={name}>
          {name}
        </summary>
        <div>
          {fields.map((field) => (
            <div key={field.name} className={field.name in values ? "staged" : undefined}>
              <FieldRow
                field={{ ...field, value: field.name in values ? values[field.name] : field.value }}
                onChange={(value) => relax(field, value)}
              />
            </div>
          ))}
          {!fields.length && <p className="muted">It has nothing to set.</p>}
        </div>
      </details>
      {edit ? (
        <IconButton icon={Undo2} title={`Keep ${name}`} onClick={() => stage(slot, null)} />
      ) : (
        <IconButton icon={Trash2} title={`Drop ${name}`} onClick={drop} />
      )}
    </div>
  );
}

const guard = (kind: "protect" | "open", name: string) =>
  stage(`protection ${name}`, {
    label: `${kind === "open" ? "Open" : "Protect"} ${name}`,
    edit: { kind, name },
  });

function Protections({ protections, names }: Mask) {
  const [name, setName] = useState("");
  const button = (kind: "protect" | "open") => ({
    type: "button" as const,
    disabled: !name.trim(),
    onClick() {
      guard(kind, name.trim());
      setName("");
    },
  });
  return (
    <div className="section">
      <h3>Protected</h3>
      <div className="row">
        <input
          className="grow"
          list="names"
          aria-label="Elements"
          placeholder="Name, or leg*/hip"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <button {...button("protect")}>Protect</button>
        <button {...button("open")}>Open</button>
      </div>
      <datalist id="names">
        {names.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
      <div>
        {protections.map(({ name: element, tags }) => (
          <div key={element} className="row" title={`${element}: ${tags.join(", ")}`}>
            <span className="grow clipped">{element}</span>
            <IconButton
              icon={LockOpen}
              title={`Open ${element}`}
              onClick={() => guard("open", element)}
            />
          </div>
        ))}
      </div>
    </div>
  );
}

export function MaskEdits({ run, revision }: { run: string; revision: unknown }) {
  const { answer: mask, error } = useAsked<Mask>(route("runs/mask", { run }), revision);
  const champion = useRun((shown) => shown.story?.champion);
  if (!mask) return <p className="section error">{error}</p>;
  return (
    <>
      <div className="section">
        <h3>Constraints</h3>
        <div>
          {mask.constraints.map((rule) => (
            <Constraint key={rule.name} {...rule} />
          ))}
        </div>
        <button
          type="button"
          disabled={!champion}
          onClick={() => champion && openIndividual(...champion, { bottom: null, right: "Mask" })}
        >
          Add to the mask, in the editor
        </button>
        <p className="muted small">
          Give the champion constraints, tags or pathways there, and apply them to the population.
        </p>
      </div>
      <Protections {...mask} />
    </>
  );
}
