/** The fitness's parameters, and its code. */

import { Code, FileUp } from "lucide-react";
import { lazy, type ReactNode, Suspense, useRef, useState } from "react";
import { Modal } from "../../ui/Dialog";
import { steer } from "../actions";
import { route, useAsked } from "../asking";
import { stage } from "./draft";

const CodeEditor = lazy(() => import("./CodeEditor"));
/** Run → code that has not been sent. Closing the editor loses none of it. */
const unsent = new Map<string, string>();

interface Source {
  text: string;
  /** The user's own file, if it lies in the studio's folder. */
  file: string | null;
}

function Editing({ run, text, close }: { run: string; text: string; close: () => void }) {
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const [resets, setResets] = useState(0);
  const comment = useRef<HTMLInputElement>(null);
  function reset() {
    unsent.delete(run);
    setResets(resets + 1);
    setError("");
  }
  async function send() {
    if (busy) return;
    setBusy(true);
    try {
      await steer(run, [{ kind: "code", text: unsent.get(run) ?? text }], comment.current?.value);
      unsent.delete(run);
      close();
    } catch (failure) {
      setError((failure as Error).message);
    }
    setBusy(false);
  }
  return (
    <Modal title="The fitness's code" onClose={close}>
      <p className="muted">
        The run tries it first, and goes on as it was if it fails. It runs with all your rights.
      </p>
      <Suspense fallback={<div className="code" />}>
        <CodeEditor
          key={resets}
          text={unsent.get(run) ?? text}
          onChange={(now) => unsent.set(run, now)}
          onSubmit={send}
        />
      </Suspense>
      {error && (
        <p className="error" role="alert">
          {error}
        </p>
      )}
      <div className="row">
        <input
          ref={comment}
          className="grow"
          aria-label="Comment"
          placeholder="Why? (optional, for the log)"
          onKeyDown={({ key }) => key === "Enter" && send()}
        />
        <button type="button" title="Return to the code that the run has" onClick={reset}>
          Revert
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
        <button type="button" className="primary" title="Ctrl+Enter" disabled={busy} onClick={send}>
          {busy ? "Checking …" : "Apply"}
        </button>
      </div>
    </Modal>
  );
}

export function Fitness({
  run,
  revision,
  children,
}: {
  run: string;
  revision: unknown;
  children: ReactNode;
}) {
  const { answer: source, error } = useAsked<Source>(route("runs/code", { run }), revision);
  const [editing, setEditing] = useState(false);
  const file = source?.file;
  return (
    <>
      <div className="section">
        <div>{children}</div>
        <p className="muted small">
          After a change of the fitness, old and new scores are never compared.
        </p>
      </div>
      <div className="section">
        <h3>Code</h3>
        {error && <p className="error">{error}</p>}
        <button type="button" disabled={!source} onClick={() => setEditing(true)}>
          <Code size={15} /> Edit the code
        </button>
        {file && (
          <button
            type="button"
            title="After you have edited it elsewhere"
            onClick={() =>
              stage("code", { label: `The code in ${file}`, edit: { kind: "file", name: file } })
            }
          >
            <FileUp size={15} /> <span className="clipped">Take it from {file}</span>
          </button>
        )}
      </div>
      {editing && source && (
        <Editing run={run} text={source.text} close={() => setEditing(false)} />
      )}
    </>
  );
}
