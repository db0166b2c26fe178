/** Ties the stores to the browser: the theme, the address, and what a reload keeps. */

import { complain, get } from "./api";
import { useCamera } from "./canvas/camera";
import { checkDisk, openDocument, title } from "./documents";
import { useStudio } from "./store";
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

const keyInAddress = () => new URLSearchParams(`key=${location.hash.slice(1)}`).get("key");

export async function startSession() {
  document.documentElement.dataset.theme = useStudio.getState().theme;
  useStudio.subscribe(({ theme, document: open }, before) => {
    if (theme !== before.theme) document.documentElement.dataset.theme = theme;
    if (!open || open === before.document) return;
    document.title = `${open.unsaved ? "• " : ""}${title(open.key)} – icone`;
    if (open.key !== keyInAddress())
      history.replaceState(null, "", `#${encodeURIComponent(open.key)}`);
    if (open.serial !== before.document?.serial) {
      remember(before.document?.key);
      recall(open.key);
    }
  });
  addEventListener("pagehide", () => remember(useStudio.getState().document?.key));
  addEventListener("focus", checkDisk);
  try {
    const key = keyInAddress() || (await get<Listing>("documents")).first;
    if (!(key && (await openDocument(key)))) useView.setState({ overlay: "open" });
  } catch (error) {
    complain(error);
  }
}
