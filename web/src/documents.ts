/** Opening and saving. */

import { complain, edited, get, Refusal, tryEdit } from "./api";
import { readIndividual, shortName, toEditor, usePlace } from "./place";
import { notify, useStudio } from "./store";
import { ask } from "./ui/Dialog";

const RUN = { title: "Run this code?", confirm: "Run", advice: "Run only code that you trust." };
const REPLACE = {
  title: "Save, and lose something?",
  confirm: "Save anyway",
  advice: "To lose nothing, cancel, and save as a new .json file.",
};

/** Try something. If the server needs the user's consent for it, ask, and try again. */
export async function consenting(
  attempt: (consent: boolean) => Promise<unknown>,
  question = RUN,
): Promise<boolean> {
  try {
    await attempt(false);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal && error.consent)) throw error;
    const text = `${error.message}. ${question.advice}`;
    // A failure belongs to the caller, where the user can mend its cause.
    let outcome: Promise<unknown> | undefined;
    const submit = () => {
      outcome = attempt(true);
      return outcome.catch(() => {});
    };
    const agreed = await ask({ ...question, text, submit });
    await outcome;
    return agreed;
  }
}

const withConsent = (path: string, key: string, question: typeof RUN) =>
  consenting((consent) => tryEdit(path, { key, consent }), question);

export const shown = (done: Promise<boolean>) =>
  done.catch((error) => {
    complain(error);
    return false;
  });

const current = () => useStudio.getState().document;

/** A key as people read it. */
export function title(key: string): string {
  const found = readIndividual(key);
  if (found) return `${shortName(found.run)} ${found.generation}:${found.number}`;
  if (key === ".") return shortName(key);
  if (key.startsWith("new:")) return "Untitled";
  return key.replace(/^bare:(.*)/, "New mask for $1").replace("built-in:", "");
}

export async function openDocument(key: string): Promise<boolean> {
  const opened = await shown(withConsent("documents/open", key, RUN));
  if (opened) toEditor();
  if (opened) await checkDisk();
  return opened;
}

/** Give the open network the task of an experiment or run, by its key in the `Listing`. */
export const chooseTask = (key: string) => shown(withConsent("documents/task", key, RUN));

export const revert = () => shown(withConsent("documents/revert", "", RUN));

async function write(key: string): Promise<boolean> {
  const written = await withConsent("documents/save", key, REPLACE);
  const use = `In an experiment: net = icone.load(${JSON.stringify(current()?.key)})`;
  if (written) notify(/\.svg$/i.test(key) ? `Wrote ${key}` : `Saved. ${use}`);
  return written;
}

export function saveAs() {
  const key = current()?.key ?? "";
  const found = readIndividual(key);
  const stem = found
    ? `individual-${found.generation}-${found.number}`
    : key.replace(/^(bare:)?(built-in:)?|\.\w*$/g, "");
  const name = key.startsWith("new:") || !stem ? "network" : stem;
  return ask({
    title: "Save as",
    text: "A .json or .onn file in the studio's folder, or an .svg for a picture.",
    fields: [{ name: "file", control: "text", default: `${name}.json` }],
    confirm: "Save",
    submit: ({ file }) => write(/\.\w+$/.test(`${file}`) ? `${file}` : `${file ?? name}.json`),
  });
}

export async function save() {
  await edited();
  const open = current();
  const isFile = open?.kind === "network" && !open.key.startsWith("new:");
  return isFile ? shown(write(open.key)) : saveAs();
}

/** Catch up with edits in other tabs, and tell of a change on disk. */
export async function checkDisk() {
  await edited();
  const open = current();
  if (!open || usePlace.getState().inRuns) return;
  try {
    const disk = await get<{ outdated: boolean; revision: number }>("documents/disk");
    const text = `${title(open.key)} has changed on disk. Revert, in the file menu, loads it.`;
    if (disk.outdated) useStudio.setState({ notice: { text, error: true, elements: [] } });
    else if (disk.revision !== current()?.revision)
      await tryEdit("documents/open", { key: open.key });
  } catch (error) {
    complain(error);
  }
}
