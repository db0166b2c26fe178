import { Canvas } from "../canvas/Canvas";
import { useStudio } from "../store";
import { Dock, Tabs } from "./Dock";

export function App() {
  const key = useStudio((state) => state.document?.key);
  const notice = useStudio((state) => state.notice);
  return (
    <div className="app">
      <header className="bar">
        <Tabs side="left" />
        <Tabs side="bottom" />
        <span className="grow" role="status">
          {notice?.text ?? key}
        </span>
        <Tabs side="right" />
      </header>
      {key && (
        <main key={key}>
          <Dock side="left" />
          <Canvas />
          <Dock side="right" />
          <Dock side="bottom" />
        </main>
      )}
    </div>
  );
}
