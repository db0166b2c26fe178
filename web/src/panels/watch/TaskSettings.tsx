import { Undo2 } from "lucide-react";
import { useEffect, useState } from "react";
import { complain, get } from "../../api";
import { chooseTask } from "../../documents";
import { useStudio } from "../../store";
import type { Listing } from "../../types";
import { Entry } from "../../ui/Entry";
import { change } from "./player";
import type { Setting } from "./types";

/** A number or a list of them. The server refuses what is neither, and says why. */
function parsed(text: string): unknown {
  if (text.trim() === "") return null;
  if (Number.isFinite(Number(text))) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function Control({ setting: { key, value, choices } }: { setting: Setting }) {
  const set = (to: unknown) => change("set", { key, value: to });
  const id = `setting-${key}`;
  if (choices) {
    return (
      <select id={id} value={`${value}`} onChange={(event) => set(event.target.value)}>
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  if (typeof value === "boolean") {
    return <input id={id} type="checkbox" checked={value} onChange={() => set(!value)} />;
  }
  const short = JSON.stringify(value, (_, part) =>
    typeof part === "number" && !Number.isInteger(part) ? Number(part.toPrecision(4)) : part,
  );
  return <Entry id={id} value={short} onEnter={(text) => set(parsed(text))} />;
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
        <div
          key={setting.key}
          className="setting row"
          title={`${setting.key}: ${setting.description}`}
        >
          <label className="grow clipped" htmlFor={`setting-${setting.key}`}>
            {setting.key}
          </label>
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
          <Control setting={setting} />
        </div>
      ))}
    </div>
  );
}
