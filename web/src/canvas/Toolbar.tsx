import { AlignStartVertical, EyeOff } from "lucide-react";
import { CommandButton } from "../commands/CommandButton";
import { MenuButton } from "../shell/Menu";
import { showPanel, useStudio } from "../store";
import { counted } from "../ui/ElementRow";
import { layersOf } from "./picture";

export const Toolbar = () => (
  <div className="toolbar floating" role="toolbar" aria-label="Tools">
    <CommandButton title="Add a neuron" label="Neuron" />
    <CommandButton title="Connect" label="Connect" />
    <CommandButton title="Make a module" label="Module" />
    <CommandButton title="Make a group" label="Group" />
    <CommandButton title="Constrain" label="Constrain" />
    <hr />
    <MenuButton topics={["Layout"]} className="quiet icon" title="Layout">
      <AlignStartVertical size={16} />
    </MenuButton>
    <CommandButton title="Delete" />
  </div>
);

/** A file may open with a part of it hidden, which must not go unnoticed. */
function HiddenLayers() {
  const hidden = useStudio((state) => state.document?.hidden_layers) ?? [];
  const elements = useStudio((state) => state.elements);
  const count = hidden.length && layersOf(elements).filter((name) => hidden.includes(name)).length;
  if (!count) return null;
  return (
    <button type="button" className="quiet" onClick={() => showPanel("left", "Outline")}>
      <EyeOff size={16} />
      {counted(count, "layer")} hidden
    </button>
  );
}

export const ZoomButtons = () => (
  <div className="zoom floating">
    <CommandButton title="Zoom out" />
    <CommandButton title="Zoom in" />
    <CommandButton title="Show all" />
    <HiddenLayers />
  </div>
);
