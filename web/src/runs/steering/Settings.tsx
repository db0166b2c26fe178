import { Undo2 } from "lucide-react";
import { Fragment, useState } from "react";
import { FieldRow } from "../../ui/FieldRow";
import { IconButton } from "../IconButton";
import type { Setting } from "../types";
import { stage, useStaged } from "./draft";

export const written = (value: unknown) =>
  typeof value === "string" ? value : value === null ? "none" : JSON.stringify(value);

export function SettingRow({ setting }: { setting: Setting }) {
  const { name: key, label, value: own } = setting;
  const slot = `set ${key}`;
  const edit = useStaged().get(slot)?.edit;
  function change(value: unknown) {
    const staged = {
      label: `${key} = ${written(value)}`,
      edit: { kind: "set", key, value } as const,
    };
    stage(slot, written(value) === written(own) ? null : staged);
  }
  const description = `${key}: ${setting.description ?? ""}`;
  const value = edit?.kind === "set" ? edit.value : own;
  return (
    <div className={edit ? "staged" : undefined} data-setting={key}>
      <FieldRow field={{ ...setting, name: label, description, value }} onChange={change}>
        {edit && (
          <IconButton icon={Undo2} title={`Keep ${written(own)}`} onClick={() => change(own)} />
        )}
      </FieldRow>
    </div>
  );
}

export function Settings({ settings }: { settings: Setting[] }) {
  const [filter, setFilter] = useState("");
  const words = filter.toLowerCase().replaceAll("_", " ").split(" ").filter(Boolean);
  const found = settings.filter(({ name, group }) =>
    words.every((word) => `${group} ${name}`.toLowerCase().includes(word)),
  );
  const groups = [...Map.groupBy(found, ({ group }) => group)];
  const firstOperator = groups.findIndex(([, [first]]) => first.varies);
  return (
    <div className="section settings">
      <input
        aria-label="Find a setting"
        placeholder="Find a setting"
        onChange={(event) => setFilter(event.target.value)}
      />
      {groups.map(([group, members], place) => (
        <Fragment key={`${group} ${!filter}`}>
          {place === firstOperator && <h3>Operators</h3>}
          <details open={!!filter || !place}>
            <summary>{group}</summary>
            <div>
              {members.map((setting) => (
                <SettingRow key={setting.name} setting={setting} />
              ))}
            </div>
          </details>
        </Fragment>
      ))}
      {filter && !found.length && <p className="muted">No setting has that name.</p>}
    </div>
  );
}
