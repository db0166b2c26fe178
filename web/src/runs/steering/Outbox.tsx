/** The edits that are lined up, and the changes that have been sent and not yet made. */

import { Clock, X } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { steer } from "../actions";
import { useRun } from "../following";
import { IconButton } from "../IconButton";
import { dismiss, stage, useDismissed, useStaged } from "./draft";

function Sent() {
  const messages = useRun((run) => run.messages);
  const dismissed = useDismissed((state) => state.ids);
  const shown = messages.filter(({ id }) => !dismissed.includes(id));
  if (!shown.length) return null;
  return (
    <section className="section sent" aria-label="Sent">
      {shown.map(({ id, description, refusal }) =>
        refusal ? (
          <div key={id} className="row top" role="alert">
            <p className="grow">
              <strong className="error">Refused </strong>
              {description}: <span className="error">{refusal}</span>
            </p>
            <IconButton icon={X} title="Dismiss" onClick={() => dismiss(id)} />
          </div>
        ) : (
          <p key={id} className="row top">
            <Clock size={14} className="muted" />
            <span className="grow">
              <span className="muted">For the next generation:</span> {description}
            </span>
          </p>
        ),
      )}
    </section>
  );
}

export function Outbox({ run }: { run: string }) {
  const staged = useStaged();
  const [comment, setComment] = useState("");
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<{ of: unknown; text: string }>();
  const discard = () => {
    for (const slot of staged.keys()) stage(slot, null, run);
    setComment("");
  };
  async function send(event: SubmitEvent) {
    event.preventDefault();
    setBusy(true);
    try {
      const edits = [...staged.values()].map(({ edit }) => edit);
      await steer(run, edits, comment);
      discard();
    } catch (error) {
      setFailure({ of: staged, text: (error as Error).message });
    }
    setBusy(false);
  }
  return (
    <>
      <Sent />
      {staged.size > 0 && (
        <form className="section outbox" aria-label="Change" onSubmit={send}>
          <div className="edits">
            {[...staged].map(([slot, { label }]) => (
              <div key={slot} className="row">
                <span className="grow clipped" title={label}>
                  {label}
                </span>
                <IconButton icon={X} title="Leave it out" onClick={() => stage(slot, null)} />
              </div>
            ))}
          </div>
          {failure?.of === staged && (
            <p className="error" role="alert">
              {failure.text}
            </p>
          )}
          <input
            aria-label="Comment"
            placeholder="Why? (optional, for the log)"
            value={comment}
            onChange={(event) => setComment(event.target.value)}
          />
          <div className="row end">
            <button type="button" onClick={discard}>
              Discard
            </button>
            <button type="submit" className="primary" disabled={busy}>
              {busy ? "Checking …" : "Apply"}
            </button>
          </div>
        </form>
      )}
    </>
  );
}
