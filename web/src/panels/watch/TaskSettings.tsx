import { Undo2 } from "lucide-react";
import { useEffect, useState } from "react";
import { complain, get } from "../../api";
import { chooseTask } from "../../documents";
import { useStudio } from "../../store";
import type { Field, Listing } from "../../types";
import { FieldRow } from "../../ui/FieldRow";
import { change } from "./player";
import type { Setting } from "./types";

function fieldOf({ key, value, description, choices }: Setting): Field {
  const field = { name: key, description, value };
  if (choices) return { ...field, control: "choice", choices };
  if (typeof value === "boolean") return { ...field, control: "switch" };
  const long = typeof value === "number" && !Number.isInteger(value);
  return { ...field, control: "data", value: long ? Number(value.toPrecision(4)) : value };
}

export function TaskSettings({ settings }: { settings: Setting[] }) {
  const task = useStudio((state) => state.document?.task);
  const [listing, setListing] = useState<Listing>();
  useEffect(() => void get<Listing>("documents").then(setListing, complain), []);
  const sources = [...(listing?.files ?? []), ...(listing?.built_in ?? [])];
  return (
    <div className="section">
      <h3>Task</h3>
      <select aria-label="Task" value="" onChange={(event) => chooseTask(event.target.value)}>
        <option value="" hidden>
          {task ?? "Choose a robot…"}
        </option>
        {sources
          .filter(({ kind }) => kind !== "network")
          .map(({ key }) => (
            <option key={key} value={key}>
              {key === "." ? "This run" : key.replace(/^built-in:/, "")}
            </option>
          ))}
      </select>
      {!task && <p className="muted">The network runs alone, and its sensors read 0.</p>}
      {settings.map((setting) => (
        <FieldRow
          key={setting.key}
          field={fieldOf(setting)}
          onChange={(value) => change("set", { key: setting.key, value })}
        >
          {setting.changed && (
            <button
              type="button"
              className="quiet icon"
              title={`Reset ${setting.key}`}
              onClick={() => change("set", { key: setting.key })}
            >
              <Undo2 size={13} />
            </button>
          )}
        </FieldRow>
      ))}
    </div>
  );
}
