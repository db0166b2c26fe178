import { type PointerEvent, useEffect, useRef } from "react";
import { useStudio } from "../store";
import { type Camera, framing, inView, moveTo, toScreen, toWorld, useCamera } from "./camera";
import { encloses } from "./geometry";
import { Pen } from "./pen";
import type { Picture } from "./picture";
import { useStage } from "./stage";

const SIZE = { width: 164, height: 112 };
/** The map waits for a pause, so that it slows neither an edit nor a drag. */
const PAUSE_MS = 150;

function draw(pen: Pen, picture: Picture) {
  for (const node of picture.modules) {
    pen.box(node);
    pen.fill(pen.colours.muted, 0.14);
  }
  pen.context.globalAlpha = 0.8;
  pen.context.fillStyle = pen.colours.muted;
  for (const { x, y, w } of picture.neurons) {
    const side = Math.max(w, pen.px);
    pen.context.fillRect(x - side / 2, y - side / 2, side, side);
  }
}

/** Shown while part of the network is out of view. */
export function Minimap() {
  const picture = useStage((stage) => stage.picture);
  const theme = useStudio((state) => state.theme);
  const camera = useCamera();
  const canvas = useRef<HTMLCanvasElement>(null);
  const needed = !!picture.bounds && !encloses(inView(camera), picture.bounds);
  const small = { ...camera, ...SIZE };
  const map: Camera = { ...small, ...framing(small, picture.bounds, [[6, 6, 6, 6]]) };

  useEffect(() => {
    const timer = setTimeout(
      () => canvas.current && draw(new Pen(canvas.current, map), picture),
      PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [picture, theme, needed]);

  if (!needed) return null;
  const go = ({ buttons, nativeEvent: { offsetX, offsetY } }: PointerEvent) => {
    const [x, y] = toWorld(map, [offsetX, offsetY]);
    if (buttons) moveTo({ x, y });
  };
  const { x, y, w, h } = inView(camera);
  const [left, top] = toScreen(map, [x - w / 2, y - h / 2]);
  return (
    <div className="minimap floating" style={SIZE}>
      <canvas
        ref={canvas}
        className="sheet"
        aria-label="Minimap"
        onPointerDown={go}
        onPointerMove={go}
      />
      <div style={{ translate: `${left}px ${top}px`, width: w * map.zoom, height: h * map.zoom }} />
    </div>
  );
}
