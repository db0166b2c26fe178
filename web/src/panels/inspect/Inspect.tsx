import { edit } from "../../api";
import { useStudio } from "../../store";
import type { Element, Field } from "../../types";
import { Chips } from "../../ui/Chips";
import { counted, ElementIcon } from "../../ui/ElementRow";
import { FieldRow } from "../../ui/FieldRow";
import { useAnswer } from "../../ui/useAnswer";
import { Legend } from "./Legend";
import { Tags } from "./Tags";

interface Details {
  ids: number[];
  facts: { text: string; elements: number[] }[];
  fields: Field[];
  tags: Field[];
  possible_tags: Field[];
}

function heading(chosen: Element[]): string {
  if (chosen.length === 1) return chosen[0].name;
  const kinds = [...new Set(chosen.map((element) => element.kind))];
  return kinds
    .map((kind) => counted(chosen.filter((e) => e.kind === kind).length, kind))
    .join(", ");
}

export default function Inspect() {
  const selection = useStudio((state) => state.selection);
  const elements = useStudio((state) => state.elements);
  const { answer, error } = useAnswer<Details>(selection.length ? "inspect" : null, {
    body: { ids: selection },
  });
  if (!selection.length) return <Legend />;
  if (!answer) return <p className="section error">{error}</p>;
  // The form belongs to the elements that the answer is about, even once others are selected.
  const { ids, facts, fields, tags, possible_tags } = answer;
  const chosen = ids.flatMap((id) => elements.get(id) ?? []);
  const [first] = chosen;
  const set = (name: string, value: unknown) =>
    edit("elements/set", { ids, values: { [name]: value } });
  return (
    <div key={ids.join()} inert={ids.join() !== selection.join() || undefined}>
      <div className="section">
        <h2 className="row" style={{ overflowWrap: "anywhere" }}>
          {chosen.length === 1 && <ElementIcon element={first} />}
          <span className="grow">{heading(chosen)}</span>
        </h2>
        {chosen.length > 1 && <Chips ids={ids} />}
        {facts.map(({ text, elements }) => (
          <p key={text}>
            {text.replaceAll("`", "")} <Chips ids={elements} most={4} />
          </p>
        ))}
      </div>
      {fields.length > 0 && (
        <div className="section">
          {fields.map((field) => (
            <FieldRow key={field.name} field={field} onChange={(value) => set(field.name, value)} />
          ))}
          {chosen.length === 1 && first.kind === "group" && (
            <FieldRow
              field={{
                name: "members",
                control: "reference",
                kinds: ["neuron", "module"],
                many: true,
                required: true,
                value: first.members,
              }}
              onChange={(members) => edit("elements/members", { group: first.id, ids: members })}
            />
          )}
        </div>
      )}
      {possible_tags.length > 0 && <Tags tags={tags} possible={possible_tags} set={set} />}
    </div>
  );
}
