import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useRun } from "./following";
import type { State } from "./types";

export const Dot = ({ state }: { state: State | "unknown" }) => (
  <i className={`dot ${state}`} title={state} />
);

export function Status() {
  const state = useRun((run) => (run.problem ? "unknown" : run.state));
  return (
    state && (
      <span className="state row" role="status" aria-label="State">
        <Dot state={state} />
        {state}
      </span>
    )
  );
}

const Banner = ({ bad, children }: { bad?: boolean; children: ReactNode }) => (
  <p className={bad ? "banner row bad" : "banner row"} role={bad ? "alert" : "note"}>
    {bad && <CircleAlert size={15} className="error" />}
    <span className="grow">{children}</span>
  </p>
);

/** What is out of the ordinary. */
export function Banners() {
  const { state, reason, problem, story, messages } = useRun();
  const isEarly = story && story.figures.best.length < story.planned && !messages.length;
  const nothingScored = story?.figures.best.at(-1) === null;
  if (problem) {
    return (
      <Banner bad>
        {problem} {story && "What you see may be out of date; a run goes on without the studio."}
      </Banner>
    );
  }
  return (
    <>
      {state === "killed" && (
        <Banner bad>
          Its process ended without warning. All finished generations are kept, and Resume goes on
          from the last.
        </Banner>
      )}
      {state === "failed" && <Banner bad>It failed: {reason}</Banner>}
      {state === "finished" && isEarly && <Banner>It finished because {reason}.</Banner>}
      {nothingScored && (
        <Banner bad>
          No individual of the last generation has a finite fitness. Either the fitness is NaN or
          infinite, or the physics broke down.
        </Banner>
      )}
    </>
  );
}
