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

export function NewConstraint() {
  const selection = useStudio((state) => state.selection);
  const forms = useAnswer<Form[]>("mask/constraints").answer ?? [];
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
      {form ? (
        <Settings form={form} back={() => setForm(null)} />
      ) : (
        <div className="section">
          <div className="list">
            {forms.map((each) => (
              <button
                key={each.type}
                type="button"
                className="quiet item described"
                aria-label={each.title}
                onClick={() => setForm(each)}
              >
                <strong>{each.title}</strong>
                <span className="muted">{plain(each.summary)}</span>
              </button>
            ))}
          </div>
        </div>
      )}
    </>
  );
}
