/** One row of a form, with the control that the server chose for its type. */

import { type ReactNode, useId, useRef, useState } from "react";
import type { Field, Values } from "../types";
import { toggled } from "../view";
import { ReferenceInput } from "./ReferenceInput";
import { TextInput } from "./TextInput";

export interface RowProps {
  field: Field;
  onChange: (value: unknown) => unknown;
  /** Start with the focus, or for a reference, with picking. */
  eager?: boolean;
}

/** The values of a form that is sent as a whole. */
export function useDraft(fields: Field[]) {
  const values = useRef<Values>(Object.fromEntries(fields.map((f) => [f.name, f.default ?? null])));
  const [, refresh] = useState(0);
  return {
    values: () => values.current,
    row: (field: Field): RowProps => ({
      field: { ...field, value: values.current[field.name] },
      onChange(value) {
        values.current = { ...values.current, [field.name]: value };
        refresh((count) => count + 1);
      },
    }),
  };
}

export function FieldRow({ children, ...row }: RowProps & { children?: ReactNode }) {
  const id = useId();
  const { name, description, control, forms, value } = row.field;
  const model = (value ?? {}) as Values;
  const settings = control === "model" && forms?.find((form) => form.type === model.type)?.fields;
  return (
    <>
      <div className="field" title={description?.replaceAll("`", "")}>
        <label htmlFor={id} className="muted">
          {name.replaceAll("_", " ")}
        </label>
        <div className="row">
          <Control id={id} {...row} />
          {children}
        </div>
      </div>
      {(settings || []).map((setting) => (
        <div key={setting.name} className="nested">
          <FieldRow
            field={{ ...setting, value: model[setting.name] }}
            onChange={(changed) => row.onChange({ ...model, [setting.name]: changed })}
          />
        </div>
      ))}
    </>
  );
}

function Control({ id, ...row }: RowProps & { id: string }) {
  const { field, onChange } = row;
  if (field.control === "reference") return <ReferenceInput id={id} {...row} />;
  if (field.control === "switch") {
    const mark = (input: HTMLInputElement | null) => {
      if (input) input.indeterminate = !!field.mixed;
    };
    return (
      <input
        id={id}
        ref={mark}
        type="checkbox"
        checked={!!field.value}
        onChange={(event) => onChange(event.target.checked)}
      />
    );
  }
  if (field.control === "choices") {
    const chosen = (field.value ?? []) as (string | number)[];
    return (
      <div className="row wrap">
        {field.choices?.map((choice) => (
          <button
            key={choice}
            type="button"
            className="chip"
            aria-pressed={chosen.includes(choice)}
            onClick={() => onChange(toggled(chosen, choice))}
          >
            {choice}
          </button>
        ))}
      </div>
    );
  }
  if (field.control !== "choice" && field.control !== "model")
    return <TextInput id={id} {...row} />;
  const choices = field.choices ?? field.forms?.map((form) => form.type) ?? [];
  const value = field.forms ? (field.value as Values | null)?.type : field.value;
  const known = choices.includes(value as string);
  const change = (text: string) => {
    const choice = choices.find((each) => `${each}` === text) ?? null;
    onChange(field.forms ? { type: choice } : choice);
  };
  return (
    <select
      id={id}
      className="grow"
      value={known ? `${value}` : ""}
      onChange={(event) => change(event.target.value)}
    >
      {(field.optional || !known) && (
        <option value="" disabled={!field.optional}>
          {field.mixed ? "mixed" : known ? "not set" : `${value ?? "not set"}`}
        </option>
      )}
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {`${choice}`.replace("user:", "").replaceAll("_", " ")}
        </option>
      ))}
    </select>
  );
}
