import { type FormEvent, useState } from "react";
import { post } from "../../api";
import { notify, useStudio } from "../../store";

interface Props {
  folder: string;
  /** The names that the library has. */
  taken: string[];
  saved: () => void;
}

export function SaveForm({ folder, taken, saved }: Props) {
  const ids = useStudio((state) => state.selection);
  const [open, setOpen] = useState(false);
  const [name, setName] = useState("");
  const [problem, setProblem] = useState("");
  const overwrite = taken.includes(name);
  if (!open) {
    return (
      <button type="button" disabled={!ids.length} onClick={() => setOpen(true)}>
        Save the selection as a module…
      </button>
    );
  }
  const close = () => {
    setOpen(false);
    setName("");
    setProblem("");
  };
  const save = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const description = new FormData(event.currentTarget).get("description");
    if (overwrite && !confirm(`The library has a module ${name}. Replace it?`)) return;
    try {
      const body = { ids, name, description, overwrite };
      notify(`Saved ${(await post<{ file: string }>("library/save", body)).file}`);
      close();
      saved();
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <form onSubmit={save} onKeyDown={(event) => event.key === "Escape" && close()}>
      <input
        // biome-ignore lint/a11y/noAutofocus: the user has just asked for this form
        autoFocus
        required
        aria-label="Module name"
        placeholder="Name"
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <input name="description" aria-label="Description" placeholder="What it does" />
      <p className={problem ? "error" : "muted"} role="status">
        {problem || `It goes into ${folder}/${name || "NAME"}.json`}
      </p>
      <div className="row">
        <button type="submit" className="primary">
          {overwrite ? "Replace" : "Save module"}
        </button>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </div>
    </form>
  );
}
