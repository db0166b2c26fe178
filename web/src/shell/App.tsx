import { ChevronDown } from "lucide-react";
import { useEffect } from "react";
import { Canvas } from "../canvas/Canvas";
import { CommandButton } from "../commands/CommandButton";
import { onKey } from "../commands/keyboard";
import { title } from "../documents";
import { useStudio } from "../store";
import { Questions } from "../ui/Dialog";
import { useView } from "../view";
import { Dock, Tabs } from "./Dock";
import { Menu, MenuButton } from "./Menu";
import { Notice } from "./Notice";
import { Opener } from "./Opener";
import { Search } from "./Search";
import { Shortcuts } from "./Shortcuts";
import { StatusBar } from "./StatusBar";

function Bar() {
  const open = useStudio((state) => state.document);
  return (
    <header className="bar">
      <MenuButton topics={["File"]} className="quiet document" title="File">
        <strong className="clipped">{open ? title(open.key) : "icone studio"}</strong>
        {open?.unsaved && <span className="muted small">unsaved</span>}
        <ChevronDown size={14} />
      </MenuButton>
      <CommandButton title="Save" />
      <CommandButton title="Undo" detail={open?.undo} />
      <CommandButton title="Redo" detail={open?.redo} />
      <span className="grow" />
      {open && (
        <>
          <Search key={open.serial} />
          <span className="grow" />
          <Tabs side="left" />
          <Tabs side="bottom" />
          <Tabs side="right" />
        </>
      )}
      <CommandButton title="Light or dark" />
      <CommandButton title="Shortcuts" />
    </header>
  );
}

export function App() {
  const serial = useStudio((state) => state.document?.serial);
  const overlay = useView((view) => view.overlay);
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <div className="app">
      <Bar />
      {serial ? (
        <main key={serial}>
          <Dock side="left" />
          <Canvas />
          <Dock side="right" />
          <Dock side="bottom" />
        </main>
      ) : (
        <div className="stage grow empty">
          <CommandButton title="Open" label="Open a network, an experiment or a run" />
          <Notice />
        </div>
      )}
      <StatusBar />
      {overlay === "open" && <Opener />}
      {overlay === "shortcuts" && <Shortcuts />}
      <Questions />
      <Menu />
    </div>
  );
}
