import { Dices, Pause, Play, RotateCcw, StepForward } from "lucide-react";
import { ask, restart, step, togglePlay, usePlayer } from "./player";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8];

function Clock() {
  const frame = usePlayer((state) => state.frame);
  if (!frame) return <span className="muted">Starting…</span>;
  const { trial, time, state, fitness, scoring } = frame;
  const end = { running: "", ended: " ended", failed: " broke down" }[state];
  const score = frame.scored ? ` · fitness ${fitness?.toFixed(2) ?? "none"}` : "";
  return (
    <span className="clock muted clipped" role="timer">
      {frame.scored
        ? `Trial ${trial}${scoring ? ` of ${scoring.trials}` : ""}${end} · ${time.toFixed(2)} s`
        : `Step ${frame.number}`}
      {score}
      {scoring?.untouched && ` · scored ${scoring.fitness?.toFixed(2) ?? "none"} in the run`}
    </span>
  );
}

export function Transport() {
  const playing = usePlayer((state) => state.playing);
  const speed = usePlayer((state) => state.speed);
  return (
    <>
      <button type="button" className="primary play" title="Play or pause (P)" onClick={togglePlay}>
        {playing ? <Pause size={14} /> : <Play size={14} />}
        {playing ? "Pause" : "Play"}
      </button>
      <button type="button" className="icon" title="One step (.)" onClick={step}>
        <StepForward size={15} />
      </button>
      <button type="button" className="icon" title="Restart the trial (,)" onClick={restart}>
        <RotateCcw size={15} />
      </button>
      <button
        type="button"
        className="icon"
        title="Next trial"
        onClick={() => ask({ restart: "next" })}
      >
        <Dices size={15} />
      </button>
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => usePlayer.setState({ speed: Number(event.target.value) })}
      >
        {SPEEDS.map((factor) => (
          <option key={factor} value={factor}>
            {factor} ×
          </option>
        ))}
      </select>
      <Clock />
    </>
  );
}
