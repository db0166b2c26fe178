import { useState } from "react";
import type { Field } from "../types";
import type { RowProps } from "./FieldRow";

function written({ control, value }: Field): string {
  if (value === null || value === undefined) return "";
  if (control === "list") return (value as unknown[]).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : `${value}`;
}

/** What cannot be read stays text, so that the server says what is wrong with it. */
function read({ control }: Field, typed: string): unknown {
  const text = typed.trim();
  if (!text) return null;
  if (control === "text") return text;
  if (control === "list") return text.split(",").flatMap((item) => item.trim() || []);
  const number = Number(text.replace("−", "-"));
  if (control === "number" || Number.isFinite(number))
    return Number.isFinite(number) ? number : text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** It reports its value on Enter, or when it is left. */
export function TextInput({ id, field, onChange, eager }: RowProps & { id: string }) {
  const [typed, setTyped] = useState<string | null>(null);
  async function commit() {
    if (typed !== null && typed !== written(field)) await onChange(read(field, typed));
    setTyped((now) => (now === typed ? null : now));
  }
  const empty = field.optional ? "none" : field.control === "list" ? "with commas" : "";
  return (
    <input
      id={id}
      className="grow"
      // biome-ignore lint/a11y/noAutofocus: the user has just asked for this field
      autoFocus={eager}
      autoComplete="off"
      spellCheck={false}
      value={typed ?? written(field)}
      placeholder={field.mixed ? "mixed" : (field.placeholder ?? empty)}
      onChange={(event) => setTyped(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={commit}
      onKeyDown={({ key, currentTarget: input }) => {
        if (key === "Escape") setTyped(null);
        if (key === "Enter" && input.form) commit();
        // Leaving the field hands the keyboard back to the canvas.
        else if (key === "Enter") input.blur();
      }}
    />
  );
}
