import { AlignStartVertical } from "lucide-react";
import { CommandButton } from "../commands/CommandButton";
import { MenuButton } from "../shell/Menu";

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

export const ZoomButtons = () => (
  <div className="zoom floating">
    <CommandButton title="Zoom out" />
    <CommandButton title="Zoom in" />
    <CommandButton title="Show all" />
  </div>
);
