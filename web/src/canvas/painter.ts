/** Redraws the two canvases, each at most once a frame and only if what it shows has changed. */

import { useLive, useStudio } from "../store";
import { useView } from "../view";
import { type Camera, toScreen, useCamera } from "./camera";
import { drawMarks } from "./drawMarks";
import { drawNames } from "./drawNames";
import { drawNetwork } from "./drawNetwork";
import { Pen } from "./pen";
import { useStage } from "./stage";

/** With more elements in view, a moving camera shifts the last drawing until it comes to rest. */
const MOST_REDRAWN = 2500;
const REST_MS = 120;

export function startPainting(network: HTMLCanvasElement, marks: HTMLCanvasElement) {
  let [frame, rest, count] = [0, 0, 0];
  let [drawn, shifted]: (Camera | null)[] = [null, null];
  let inputs: unknown[] = [];

  function redraw() {
    const { picture } = useStage.getState();
    const { activations, marks: words } = useLive.getState();
    const { lenses, possible } = useView.getState();
    drawn = useCamera.getState();
    const pen = new Pen(network, drawn);
    count = drawNetwork(pen, picture, { activations, possible, onlyFree: lenses.includes("free") });
    drawNames(pen, picture, words);
    network.style.transform = "";
  }

  function shift(from: Camera, to: Camera) {
    const [x, y] = toScreen(to, [from.x, from.y]);
    network.style.transform = `translate(${x - to.width / 2}px, ${y - to.height / 2}px) scale(${to.zoom / from.zoom})`;
    shifted = to;
    clearTimeout(rest);
    rest = setTimeout(redraw, REST_MS);
  }

  function paint() {
    frame = 0;
    const camera = useCamera.getState();
    const { lenses, possible } = useView.getState();
    const { theme } = useStudio.getState();
    const now = [
      useStage.getState().picture,
      useLive.getState(),
      lenses,
      possible,
      theme,
      camera.width,
      camera.height,
    ];
    if (!drawn || now.some((input, index) => input !== inputs[index])) redraw();
    else if (camera !== drawn && count <= MOST_REDRAWN) redraw();
    else if (camera !== drawn && camera !== shifted) shift(drawn, camera);
    inputs = now;
    drawMarks(new Pen(marks, camera));
  }

  const request = () => {
    frame ||= requestAnimationFrame(paint);
  };
  request();
  const stores = [useStage, useCamera, useStudio, useView, useLive];
  return [
    ...stores.map((store) => store.subscribe(request)),
    () => cancelAnimationFrame(frame),
    () => clearTimeout(rest),
  ];
}
