import { useEffect, useRef } from "react";
import { Notice } from "../shell/Notice";
import { useCamera } from "./camera";
import { Lenses } from "./Lenses";
import { Minimap } from "./Minimap";
import { startPainting } from "./painter";
import { listenToPointer } from "./pointer";
import { followDocument } from "./stage";
import { Toolbar, ZoomButtons } from "./Toolbar";
import { Tooltip } from "./Tooltip";
import "./canvas.css";
import "./probe";

export function Canvas() {
  const network = useRef<HTMLCanvasElement>(null);
  const marks = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!network.current || !marks.current) return;
    const sizes = new ResizeObserver(([{ contentRect }]) =>
      useCamera.setState({ width: contentRect.width, height: contentRect.height }),
    );
    sizes.observe(marks.current);
    const stops = [
      ...followDocument(),
      ...startPainting(network.current, marks.current),
      listenToPointer(marks.current),
      () => sizes.disconnect(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return (
    <section className="stage" aria-label="Network">
      <canvas ref={network} className="sheet" />
      <canvas ref={marks} className="sheet" tabIndex={-1} />
      <Toolbar />
      <ZoomButtons />
      <Minimap />
      <Tooltip />
      <Notice />
      <Lenses />
    </section>
  );
}
