import { Focus } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useStudio } from "../../store";
import { usePlayer } from "./player";
import { Theatre } from "./theatre";
import type { Stage } from "./types";

export default function Viewport({ stage }: { stage: Stage }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [theatre, setTheatre] = useState<Theatre | "unavailable">();
  const [follows, setFollows] = useState(true);
  const theme = useStudio((state) => state.theme);

  useEffect(() => {
    if (!canvas.current?.parentElement) return;
    if (!canvas.current.getContext("webgl2", { antialias: true })) return setTheatre("unavailable");
    const opened = new Theatre(canvas.current.parentElement, canvas.current);
    setTheatre(opened);
    return () => opened.close();
  }, []);

  // The stage is built in the theme's colours.
  useEffect(() => {
    if (!(theatre instanceof Theatre)) return;
    theatre.build(stage);
    theatre.pose(usePlayer.getState().frame?.poses ?? []);
    return usePlayer.subscribe((now, before) => {
      if (now.frame && now.frame !== before.frame && now.stage === stage) {
        theatre.pose(now.frame.poses);
      }
    });
  }, [theatre, stage, theme]);

  if (theatre === "unavailable") {
    return <p className="section muted">This browser has no WebGL, so the robot is not drawn.</p>;
  }
  const choose = (follow: boolean) => {
    setFollows(follow);
    if (!theatre) return;
    theatre.follows = follow;
    theatre.pose(usePlayer.getState().frame?.poses ?? []);
  };
  return (
    <div className="viewport">
      <canvas ref={canvas} tabIndex={0} role="img" aria-label="Robot" />
      <div className="cameras row">
        <button type="button" aria-pressed={follows} onClick={() => choose(true)}>
          Follow
        </button>
        <button
          type="button"
          aria-pressed={!follows}
          title="The camera stays. Drag to turn it, right-drag to move it."
          onClick={() => choose(false)}
        >
          Orbit
        </button>
        <button
          type="button"
          className="icon"
          title="Reset the camera"
          onClick={() => theatre?.resetCamera()}
        >
          <Focus size={15} />
        </button>
      </div>
    </div>
  );
}
