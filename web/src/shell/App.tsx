import { useEffect } from "react";
import { Canvas } from "../canvas/Canvas";
import { CommandButton } from "../commands/CommandButton";
import { onKey } from "../commands/keyboard";
import { usePlace } from "../place";
import { RunStrip } from "../runs/RunStrip";
import { Runs } from "../runs/Runs";
import { useStudio } from "../store";
import { Questions } from "../ui/Dialog";
import { useView } from "../view";
import { Bar } from "./Bar";
import { Dock } from "./Dock";
import { Menu } from "./Menu";
import { Notice } from "./Notice";
import { Opener } from "./Opener";
import { Shortcuts } from "./Shortcuts";
import { StatusBar } from "./StatusBar";

/** Among the runs, no key may edit the network that is out of sight. */
function onAnyKey(event: KeyboardEvent) {
  const isCommon = (event.ctrlKey || event.metaKey ? /^o$/i : /^[t?]$/i).test(event.key);
  if (isCommon || !usePlace.getState().inRuns) onKey(event);
}

function Editor() {
  const serial = useStudio((state) => state.document?.serial);
  const isFromRun = useStudio((state) => state.document?.kind === "run");
  if (!serial) {
    return (
      <div className="stage grow empty">
        <CommandButton title="Open" label="Open a network, an experiment or a run" />
        <Notice />
      </div>
    );
  }
  return (
    <>
      {isFromRun && (
        <div className="origin row">
          <RunStrip />
        </div>
      )}
      <main key={serial}>
        <Dock side="left" />
        <Canvas />
        <Dock side="right" />
        <Dock side="bottom" />
      </main>
      <StatusBar />
    </>
  );
}

export function App() {
  const inRuns = usePlace((place) => place.inRuns);
  const overlay = useView((view) => view.overlay);
  useEffect(() => {
    addEventListener("keydown", onAnyKey);
    return () => removeEventListener("keydown", onAnyKey);
  }, []);
  return (
    <div className="app">
      <Bar />
      {inRuns ? <Runs /> : <Editor />}
      {overlay === "open" && <Opener />}
      {overlay === "shortcuts" && <Shortcuts />}
      <Questions />
      <Menu />
    </div>
  );
}
