import { Plus } from "lucide-react";
import { useEffect } from "react";
import { newRun, usePlace, visit } from "../place";
import { Notice } from "../shell/Notice";
import { followShelf, isAlive, useShelf } from "./following";
import { NewRun } from "./NewRun";
import { Report } from "./Report";
import { RunPage } from "./RunPage";
import { Sidebar } from "./Sidebar";
import { StudyPage } from "./StudyPage";

const Welcome = () => (
  <div className="blank">
    <h2>No run is open</h2>
    <p className="muted">
      Start one here, or with icone run. You can steer either while it evolves.
    </p>
    <button type="button" className="primary" onClick={() => newRun()}>
      <Plus size={15} /> Start a run
    </button>
  </div>
);

export function Runs() {
  const { subject, starting } = usePlace();
  const shelf = useShelf((state) => state.shelf);
  useEffect(followShelf, []);
  useEffect(() => {
    const first = shelf?.runs.find(({ state }) => isAlive(state)) ?? shelf?.runs[0];
    if (!subject && first) visit("run", first.key);
    else if (!subject && shelf?.studies.length) visit("study", shelf.studies[0]);
  }, [shelf, subject]);
  return (
    <div className="runs">
      <Sidebar />
      <div className="subject" key={subject?.key}>
        {subject?.kind === "run" && <RunPage run={subject.key} />}
        {subject?.kind === "study" && <StudyPage study={subject.key} />}
        {subject?.kind === "gallery" && <Report file={subject.key} />}
        {!subject && shelf && <Welcome />}
      </div>
      <Notice />
      {starting !== null && <NewRun experiment={starting} />}
    </div>
  );
}
