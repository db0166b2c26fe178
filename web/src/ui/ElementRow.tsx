import { Circle, Group, Hexagon, Link, MoveUpRight, PanelTop, Square } from "lucide-react";
import type { ReactNode } from "react";
import { reveal } from "../canvas/stage";
import { useStudio } from "../store";
import type { Element } from "../types";
import { choose } from "../view";
import { pointsAt } from "./Chips";

const ICONS = {
  hidden: Circle,
  sensor: Square,
  motor: Hexagon,
  synapse: MoveUpRight,
  module: PanelTop,
  group: Group,
  constraint: Link,
};

export function ElementIcon({ element }: { element: Element }) {
  const Icon = ICONS[element.kind === "neuron" ? element.role : element.kind];
  return <Icon size={13} className="muted" />;
}

/** An element in a list. A click chooses it, and a double click brings it into view. */
export function ElementRow({ element, children }: { element: Element; children?: ReactNode }) {
  const { id, name } = element;
  const isSelected = useStudio((state) => state.selection.includes(id));
  return (
    <button
      type="button"
      className="quiet item"
      title={name}
      aria-pressed={isSelected}
      onClick={(event) => choose(id, event.shiftKey || event.ctrlKey || event.metaKey)}
      onDoubleClick={() => reveal([id])}
      {...pointsAt([id])}
    >
      <ElementIcon element={element} />
      <span className="clipped">{children ?? name}</span>
    </button>
  );
}

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
