import { ChevronDown } from "lucide-react";
import { CommandButton } from "../commands/CommandButton";
import { title } from "../documents";
import { usePlace } from "../place";
import { useStudio } from "../store";
import { Tabs } from "./Dock";
import { MenuButton } from "./Menu";
import { Search } from "./Search";

function EditorTools() {
  const open = useStudio((state) => state.document);
  return (
    <>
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
    </>
  );
}

export function Bar() {
  const inRuns = usePlace((place) => place.inRuns);
  return (
    <header className="bar">
      <div className="tabs" role="tablist">
        {[false, true].map((isRuns) => (
          <button
            key={`${isRuns}`}
            type="button"
            role="tab"
            aria-selected={isRuns === inRuns}
            onClick={() => usePlace.setState({ inRuns: isRuns })}
          >
            {isRuns ? "Runs" : "Editor"}
          </button>
        ))}
      </div>
      {inRuns ? <span className="grow" /> : <EditorTools />}
      <CommandButton title="Light or dark" />
      <CommandButton title="Shortcuts" />
    </header>
  );
}
