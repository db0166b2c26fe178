/** Ties the stores to the browser: the theme, the address, and what a reload keeps. */

import { complain, get } from "./api";
import { useCamera } from "./canvas/camera";
import { checkDisk, openDocument, title } from "./documents";
import { type Subject, toEditor, usePlace, visit } from "./place";
import { useLive, useStudio } from "./store";
import type { Listing } from "./types";
import { FRESH_VIEW, useView } from "./view";

function remember(key: string | undefined) {
  const { collapsed, lenses } = useView.getState();
  const { x, y, zoom, fitted } = useCamera.getState();
  const kept = { view: { collapsed, lenses }, camera: { x, y, zoom, fitted } };
  if (key) sessionStorage.setItem(`view ${key}`, JSON.stringify(kept));
}

function recall(key: string) {
  const kept = JSON.parse(sessionStorage.getItem(`view ${key}`) ?? "{}");
  useView.setState({ ...FRESH_VIEW, ...kept.view });
  useCamera.setState(kept.camera ?? { fitted: true });
}

/** `#KEY` is a document in the editor, and `#/KIND/KEY` a run, study or gallery. */
function address(): string {
  const { inRuns, subject } = usePlace.getState();
  if (!inRuns) return `#${encodeURIComponent(useStudio.getState().document?.key ?? "")}`;
  return subject ? `#/${subject.kind}/${encodeURIComponent(subject.key)}` : "#/";
}

function showAddress(how: "pushState" | "replaceState") {
  const [open, { inRuns, subject }] = [useStudio.getState().document, usePlace.getState()];
  const edited = open && `${open.unsaved ? "• " : ""}${title(open.key)}`;
  const name = inRuns ? (subject ? title(subject.key) : "Runs") : edited;
  document.title = name ? `${name} – icone` : "icone studio";
  if (address() !== (location.hash || "#")) history[how](null, "", address());
}

/** Tells whether the address named anything that could be shown. */
async function followAddress(): Promise<boolean> {
  const wanted = new URLSearchParams(`key=${location.hash.slice(1)}`).get("key") ?? "";
  const [, kind, key] = /^\/(run|study|gallery)\/(.+)$/s.exec(wanted) ?? [];
  if (kind) visit(kind as Subject["kind"], key);
  else if (wanted === "/") usePlace.setState({ inRuns: true });
  else if (wanted === useStudio.getState().document?.key) toEditor();
  else return !!wanted && openDocument(wanted);
  return true;
}

async function showFirst() {
  const { first, files, is_study } = await get<Listing>("documents");
  if (first && files.some(({ key, kind }) => key === first && kind === "run")) visit("run", first);
  else if (!first && is_study) visit("study", ".");
  else if (!(first && (await openDocument(first)))) useView.setState({ overlay: "open" });
}

export async function startSession() {
  document.documentElement.dataset.theme = useStudio.getState().theme;
  useStudio.subscribe(({ theme, document: open }, before) => {
    if (theme !== before.theme) document.documentElement.dataset.theme = theme;
    if (!open || open === before.document) return;
    showAddress("replaceState");
    if (open.serial !== before.document?.serial) {
      remember(before.document?.key);
      recall(open.key);
      useLive.setState({ marks: new Map() });
    }
  });
  usePlace.subscribe((place, before) => {
    if (place.folder !== before.folder) return;
    // Back must not lead to an address that at once leads forward again.
    showAddress(before.subject || !place.subject ? "pushState" : "replaceState");
    if (place.subject !== before.subject) useStudio.setState({ notice: null });
  });
  addEventListener("pagehide", () => remember(useStudio.getState().document?.key));
  addEventListener("focus", checkDisk);
  addEventListener("popstate", followAddress);
  try {
    usePlace.setState({ folder: (await get<{ name: string }>("documents/folder")).name });
    if (location.hash.length <= 1) await showFirst();
    else if (!(await followAddress())) useView.setState({ overlay: "open" });
  } catch (error) {
    complain(error);
  }
}
