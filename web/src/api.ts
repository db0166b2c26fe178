/** Talking to the server. Every request names the open document. */

import { useStudio } from "./store";
import type { Update } from "./types";

export class Refusal extends Error {
  elements: number[] = [];
  /** The request would run code or replace a file, and may be repeated with `consent`. */
  consent = false;
}

/** The address of a route, also for an image. */
export function address(path: string): URL {
  const url = new URL(`api/${path}`, location.href);
  const key = useStudio.getState().document?.key;
  if (key) url.searchParams.set("document", key);
  return url;
}

export const socket = (path: string) => new WebSocket(address(path).href.replace(/^http/, "ws"));

async function request<T>(path: string, options: RequestInit): Promise<T> {
  const response = await fetch(address(path), options).catch((error) => {
    throw options.signal?.aborted ? error : new Refusal("The studio's server does not answer.");
  });
  if (response.ok) return response.json();
  if (response.status === 400) throw Object.assign(new Refusal(), await response.json());
  // Each start of the server has a token of its own.
  if (response.status === 403)
    throw new Refusal("The studio's server has been restarted. Open the address that it printed.");
  throw new Refusal(`The server failed (${response.status}). Its terminal says more.`);
}

export const get = <T>(path: string, signal?: AbortSignal) => request<T>(path, { signal });

export const post = <T>(path: string, body: unknown = {}, signal?: AbortSignal) =>
  request<T>(path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

/** Show why something failed. */
export function complain(error: unknown) {
  if (!(error instanceof Error) || error.name === "AbortError") return;
  const elements = error instanceof Refusal ? error.elements : [];
  useStudio.setState({ notice: { text: error.message, error: true, elements } });
}

async function apply(update: Update): Promise<void> {
  const state = useStudio.getState();
  if (update.base !== null && update.base !== state.document?.revision) {
    // Another tab has edited the document meanwhile.
    const whole = await post<Update>("documents/open", { key: update.document.key });
    return apply({ ...whole, select: update.select });
  }
  const elements = new Map(update.base === null ? [] : state.elements);
  for (const id of update.removed) elements.delete(id);
  for (const element of update.changed) elements.set(element.id, element);
  const kept = update.document.serial === state.document?.serial ? state.selection : [];
  const selection = (update.select ?? kept).filter((id) => elements.has(id));
  useStudio.setState({ document: update.document, elements, selection, notice: null });
}

let lastEdit: Promise<unknown> = Promise.resolve();

/** Resolves when every edit that was asked for has been answered. */
export const edited = () => lastEdit;

/** After the edits under way, and before later ones. */
export function inTurn(work: () => Promise<void>): Promise<void> {
  const done = lastEdit.then(work);
  lastEdit = done.catch(() => {});
  return done;
}

/** Post to a route that answers with `Document.update()`, and show the result. */
export const tryEdit = (path: string, body: unknown = {}) =>
  inTurn(async () => apply(await post<Update>(path, body)));

/** The same, but a refusal is shown to the user. Tells whether the edit was made. */
export const edit = (path: string, body: unknown = {}): Promise<boolean> =>
  tryEdit(path, body).then(
    () => true,
    (error) => {
      complain(error);
      return false;
    },
  );

export const DRAGGED_EDIT = "application/x-icone-edit";

/** For `onDragStart`: a drop on the canvas makes this edit, adding `module` (or 0) and `at`. */
export function dragEdit(transfer: DataTransfer, path: string, body: object) {
  transfer.setData(DRAGGED_EDIT, JSON.stringify({ path, body }));
  transfer.effectAllowed = "copy";
}
