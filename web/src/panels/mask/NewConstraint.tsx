import { type FormEvent, useState } from "react";
import { edit } from "../../api";
import { useStudio } from "../../store";
import type { Form } from "../../types";
import { Chips } from "../../ui/Chips";
import { FieldRow, useDraft } from "../../ui/FieldRow";
import { useAnswer } from "../../ui/useAnswer";
import { useView } from "../../view";

const close = () => useView.setState({ constraining: false });
const plain = (text: string) => text.replaceAll("`", "");

function Settings({ form, back }: { form: Form; back: () => void }) {
  const draft = useDraft(form.fields);
  async function apply(event: FormEvent) {
    event.preventDefault();
    const given = Object.entries(draft.values()).filter(
      ([name, value]) =>
        value !== (form.fields.find((field) => field.name === name)?.default ?? null),
    );
    const ids = useStudio.getState().selection;
    if (await edit("mask/constrain", { ids, type: form.type, values: Object.fromEntries(given) }))
      close();
  }
  return (
    <form className="section" onSubmit={apply}>
      <h2>{form.title}</h2>
      <p className="muted">{plain(form.summary)}</p>
      {form.fields.map((field, index) => (
        <FieldRow key={field.name} {...draft.row(field)} eager={index === 0 && field.required} />
      ))}
      <div className="row end">
        <button type="button" onClick={back}>
          Back
        </button>
        <button type="submit" className="primary">
          Apply
        </button>
      </div>
    </form>
  );
}

/** Typing narrows the list, names before descriptions, and Enter takes the first. */
function Kinds({ choose }: { choose: (form: Form) => void }) {
  const forms = useAnswer<Form[]>("mask/constraints").answer;
  const [typed, setTyped] = useState("");
  const place = ({ title, summary }: Form) =>
    `${title.padEnd(99)}${summary}`.toLowerCase().indexOf(typed.trim().toLowerCase());
  const found = forms?.filter((form) => place(form) >= 0).sort((a, b) => place(a) - place(b));
  return (
    <div className="section">
      <input
        // biome-ignore lint/a11y/noAutofocus: the user has just asked for this list
        autoFocus
        aria-label="Find a constraint"
        placeholder="Find a constraint"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Escape") close();
          if (event.key !== "Enter" || !found?.length) return;
          // Or the same press would apply the form that it opens.
          event.preventDefault();
          choose(found[0]);
        }}
      />
      <div className="list">
        {found?.map((each) => (
          <button
            key={each.type}
            type="button"
            className="quiet item described"
            aria-label={each.title}
            onClick={() => choose(each)}
          >
            <strong>{each.title}</strong>
            <span className="muted">{plain(each.summary)}</span>
          </button>
        ))}
      </div>
      {found?.length === 0 && <p className="muted">No constraint mentions this.</p>}
    </div>
  );
}

export function NewConstraint() {
  const selection = useStudio((state) => state.selection);
  const [form, setForm] = useState<Form | null>(null);
  return (
    <>
      <div className="section">
        <div className="row">
          <h3>New constraint on</h3>
          <button type="button" className="quiet" onClick={close}>
            Cancel
          </button>
        </div>
        {selection.length ? <Chips ids={selection} most={3} inert /> : <p>The whole network</p>}
      </div>
      {form ? <Settings form={form} back={() => setForm(null)} /> : <Kinds choose={setForm} />}
    </>
  );
}
