import { type ReactNode, useEffect, useRef, useState } from "react";
import { create } from "zustand";
import type { Field, Values } from "../types";
import { FieldRow, useDraft } from "./FieldRow";

interface ModalProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Modal({ title, wide, onClose, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.select();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={wide ? "floating wide" : "floating"}
      aria-label={title}
      closedby="any"
      onClose={onClose}
    >
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

interface Question {
  title: string;
  text?: string;
  fields?: Field[];
  confirm: string;
  /** The dialog stays if this fails, whose message it then shows, or gives false. */
  submit: (values: Values) => Promise<unknown>;
}

type Asked = Question & { end: (done: boolean) => void };
const useQuestions = create<{ open: Asked[] }>(() => ({ open: [] }));

/** Show a dialog. Tells whether the user went through with it. */
export const ask = (question: Question) =>
  new Promise<boolean>((resolve) => {
    const end = (done: boolean) => {
      useQuestions.setState(({ open }) => ({ open: open.filter((other) => other !== asked) }));
      resolve(done);
    };
    const asked = { ...question, end };
    useQuestions.setState(({ open }) => ({ open: [...open, asked] }));
  });

function Asking({ title, text, fields = [], confirm, submit, end }: Asked) {
  const draft = useDraft(fields);
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  async function send() {
    setBusy(true);
    try {
      if ((await submit(draft.values())) !== false) end(true);
    } catch (failure) {
      setError((failure as Error).message);
    }
    setBusy(false);
  }
  return (
    <Modal title={title} onClose={() => end(false)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) send();
        }}
      >
        {text && <p className="muted">{text}</p>}
        {fields.map((field) => (
          <FieldRow key={field.name} {...draft.row(field)} />
        ))}
        {error && (
          <p className="error" role="alert">
            {error}
          </p>
        )}
        <div className="row end">
          <button type="button" onClick={() => end(false)}>
            Cancel
          </button>
          <button type="submit" className="primary">
            {confirm}
          </button>
        </div>
      </form>
    </Modal>
  );
}

export const Questions = () =>
  useQuestions((state) => state.open).map((asked) => <Asking key={asked.title} {...asked} />);
