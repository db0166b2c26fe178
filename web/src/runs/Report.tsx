/**
 * A report or gallery from the folder. Anyone may have written it, so none of its scripts runs:
 * its frame's policy allows icone's own player, and no other script or request.
 */

import { useMemo } from "react";
import { route, useAsked } from "./asking";

const PLAY = /^\s*iconePlay\(document\.currentScript\.parentElement, (.*)\);\s*$/s;

function harmless(html: string): string {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const script of page.querySelectorAll("script")) {
    const scene = PLAY.exec(script.textContent)?.[1];
    if (scene) script.parentElement?.setAttribute("data-scene", scene);
  }
  for (const active of page.querySelectorAll("script, meta, base, link, iframe, object, embed"))
    active.remove();
  const player = new URL("api/shelf/player.js", location.href);
  const policy = `default-src 'none'; script-src ${player}; style-src 'unsafe-inline'; img-src data:`;
  const head = `<meta http-equiv="content-security-policy" content="${policy}">`;
  const play = `<script defer src="${player}"></script>`;
  return `<!doctype html>${head}${play}${page.documentElement.outerHTML}`;
}

export function Report({
  file,
  version,
  note,
}: {
  file: string;
  version?: unknown;
  note?: string;
}) {
  const { answer, error } = useAsked<{ html: string }>(route("shelf/page", { file }), version);
  const html = useMemo(() => answer && harmless(answer.html), [answer]);
  if (error) return <p className="blank muted">{error}</p>;
  // The server refuses a frame without an origin, and the gallery's dialog closes by a form.
  const rights = "allow-scripts allow-same-origin allow-forms";
  return (
    html && (
      <>
        {note && <p className="tools row muted">{note}</p>}
        <iframe className="report" title={file} sandbox={rights} srcDoc={html} />
      </>
    )
  );
}
