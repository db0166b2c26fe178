import { GitBranch, Pause, Play, Square, StepForward } from "lucide-react";
import { useState } from "react";
import { branch, command } from "./actions";
import { generations, isAlive, useRun } from "./following";

export function Transport() {
  const state = useRun((run) => (run.problem ? null : run.state));
  const hasPast = useRun((run) => generations(run) > 0);
  const [busy, setBusy] = useState(false);
  const isMoving = state === "evolving" || state === "starting";
  const button = (action: Parameters<typeof command>[0], enabled = true) => ({
    type: "button" as const,
    disabled: !state || busy || !enabled,
    async onClick() {
      setBusy(true);
      await command(action);
      setBusy(false);
    },
  });
  return (
    <div className="row" role="toolbar" aria-label="Run">
      <button className="primary play" {...button(isMoving ? "pause" : "resume")}>
        {isMoving ? <Pause size={14} /> : <Play size={14} />}
        {isMoving ? "Pause" : "Resume"}
      </button>
      <button className="icon" title="One generation" {...button("step")}>
        <StepForward size={15} />
      </button>
      <button
        className="icon"
        title="Stop after this generation"
        {...button("stop", isAlive(state))}
      >
        <Square size={13} />
      </button>
      <button
        type="button"
        disabled={!state || !hasPast}
        onClick={() => branch(useRun.getState().generation ?? undefined)}
      >
        <GitBranch size={15} /> Branch
      </button>
    </div>
  );
}
