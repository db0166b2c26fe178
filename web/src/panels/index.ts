import {
  Blocks,
  ChartScatter,
  Link,
  ListTree,
  type LucideIcon,
  Play,
  SlidersHorizontal,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Dock } from "../store";

export interface Panel {
  title: string;
  /** Left and right are about 280 pixels wide. The bottom is about 300 high, and can be dragged. */
  dock: Dock;
  icon: LucideIcon;
  /** Mounted while the panel is shown and a document is open, and anew for each document. */
  View: ComponentType;
}

const panel = (
  title: string,
  dock: Dock,
  icon: LucideIcon,
  load: () => Promise<{ default: ComponentType }>,
): Panel => ({ title, dock, icon, View: lazy(load) });

export const PANELS: Panel[] = [
  panel("Outline", "left", ListTree, () => import("./outline/Outline")),
  panel("Inspect", "right", SlidersHorizontal, () => import("./inspect/Inspect")),
  panel("Library", "left", Blocks, () => import("./library/Library")),
  panel("Watch", "bottom", Play, () => import("./watch/Watch")),
  panel("Dynamics", "bottom", ChartScatter, () => import("./dynamics/Dynamics")),
  panel("Mask", "right", Link, () => import("./mask/Mask")),
];
