import { X } from "lucide-react";
import { useState } from "react";
import type { Field } from "../../types";
import { ask } from "../../ui/Dialog";
import { FieldRow } from "../../ui/FieldRow";

interface Props {
  tags: Field[];
  possible: Field[];
  set: (name: string, value: unknown) => Promise<boolean>;
}

const OWN = "(own)";

export function Tags({ tags, possible, set }: Props) {
  /** A tag that was chosen, and still lacks its value. */
  const [pending, setPending] = useState<Field | null>(null);
  const has = (name: string) => tags.some((tag) => tag.name === name);

  async function add(name: string) {
    const tag = possible.find((each) => each.name === name);
    if (tag?.control === "switch" || tag?.control === "number")
      await set(name, tag.control === "switch" || 1);
    else if (tag) setPending(tag);
    else {
      await ask({
        title: "A tag of your own",
        fields: [
          { name: "name", control: "text" },
          { name: "value", control: "data", default: true },
        ],
        confirm: "Add",
        submit: async (values) => values.name && void (await set(`${values.name}`, values.value)),
      });
    }
  }
  function drop(name: string) {
    setPending(null);
    if (has(name)) set(name, null);
  }
  const waiting = pending && !has(pending.name) ? [pending] : [];
  return (
    <div className="section">
      <h3>Tags</h3>
      {[...tags, ...waiting].map((tag) => (
        <FieldRow
          key={tag.name}
          field={tag}
          eager={tag === pending}
          onChange={(value) => set(tag.name, value)}
        >
          <button
            type="button"
            className="quiet icon"
            title={`Remove ${tag.name}`}
            onClick={() => drop(tag.name)}
          >
            <X size={14} />
          </button>
        </FieldRow>
      ))}
      {waiting.map(({ name, description }) => (
        <p key={name} className="muted small">
          {description?.replaceAll("`", "")}
        </p>
      ))}
      <select
        aria-label="Add a tag"
        value=""
        onChange={({ target }) => {
          add(target.value);
          target.blur();
        }}
      >
        <option value="" disabled>
          Add a tag …
        </option>
        {possible
          .filter(({ name }) => !has(name))
          .map(({ name, description }) => (
            <option key={name} value={name} title={description ?? ""}>
              {name.replaceAll("_", " ")}
            </option>
          ))}
        <option value={OWN}>A tag of your own …</option>
      </select>
    </div>
  );
}
