/** Every command, once. The keys, the buttons, the menus and the list of shortcuts come from here. */

import * as icons from "lucide-react";
import { edit } from "../api";
import { fitAll, zoomBy } from "../canvas/camera";
import { reveal } from "../canvas/stage";
import { openDocument, revert, save, saveAs } from "../documents";
import * as player from "../panels/watch/player";
import { select, selected, useStudio } from "../store";
import { stopPicking, useView } from "../view";
import { addBookmark, align, arrange, goToBookmark, nudge, spread } from "./arranging";
import * as editing from "./editing";

export type Topic = "File" | "Edit" | "Structure" | "Layout" | "View";

export interface Command {
  title: string;
  topic: Topic;
  /** Such as "Ctrl+Shift+Z". On a Mac, Ctrl is the command key. */
  keys: string[];
  /** Without one, the command is in no menu. */
  icon: icons.LucideIcon | null;
  /** It is given the key that was pressed. */
  run: (key: string) => unknown;
  enabled: () => boolean;
}

const state = useStudio.getState;
const always = () => true;
const isOpen = () => !!state().document;
const watching = () => isOpen() && state().docks.bottom === "Watch";
const any = () => state().selection.length > 0;
const placed = (least: number) => () => editing.placed().length >= least;
const modules = () => editing.modules().length > 0;
const nameable = () => selected().length === 1 && selected()[0].kind !== "synapse";
const containers = () => selected().some(({ kind }) => kind === "module" || kind === "group");

const of =
  (topic: Topic) =>
  (
    title: string,
    keys: string,
    icon: Command["icon"],
    run: Command["run"],
    enabled = isOpen,
  ): Command => ({ title, topic, keys: keys ? keys.split(" ") : [], icon, run, enabled });
const [file, change, structure, layout, view] = (
  ["File", "Edit", "Structure", "Layout", "View"] as const
).map(of);

function stepBack() {
  const { picking, constraining } = useView.getState();
  if (picking) stopPicking();
  else if (state().notice) useStudio.setState({ notice: null });
  else if (constraining) useView.setState({ constraining: false });
  else select([]);
}

function switchTheme() {
  const theme = state().theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", theme);
  useStudio.setState({ theme });
}

const nudgeBy = (key: string) =>
  nudge(/Left|Right/.test(key) ? "x" : "y", /Left|Up/.test(key) ? -1 : 1);

// biome-ignore format: one command on each line
export const COMMANDS: Command[] = [
  file("New network", "", icons.FilePlus, () => openDocument(`new:${Date.now()}`), always),
  file("Open", "Ctrl+O", icons.FolderOpen, () => useView.setState({ overlay: "open" }), always),
  file("Save", "Ctrl+S", icons.Save, save),
  file("Save as", "Ctrl+Shift+S", icons.SaveAll, saveAs),
  file("Revert", "", icons.RotateCcw, revert),
  change("Undo", "Ctrl+Z", icons.Undo2, () => edit("documents/undo"), () => !!state().document?.undo),
  change("Redo", "Ctrl+Shift+Z Ctrl+Y", icons.Redo2, () => edit("documents/redo"), () => !!state().document?.redo),
  change("Cut", "Ctrl+X", icons.Scissors, editing.cut, placed(1)),
  change("Copy", "Ctrl+C", icons.Copy, editing.copy, () => placed(1)() && !getSelection()?.toString()),
  change("Paste", "Ctrl+V", icons.ClipboardPaste, editing.paste, () => isOpen() && "clipboard" in localStorage),
  change("Rename", "F2", icons.Pencil, editing.rename, nameable),
  change("Delete", "Delete Backspace", icons.Trash2, editing.remove, any),
  change("Select all", "Ctrl+A", icons.SquareDashed, () => editing.selectInside([])),
  change("Select the contents", "Enter", icons.SquareDot, () => editing.selectInside(), containers),
  change("Cancel, or select nothing", "Escape", null, stepBack),
  structure("Add a neuron", "N", icons.CirclePlus, editing.addNeuron),
  structure("Connect", "C", icons.MoveUpRight, editing.connect),
  structure("Make a module", "M", icons.Square, editing.makeModule),
  structure("Dissolve the module", "Shift+M", icons.Ungroup, editing.dissolve, modules),
  structure("Make a group", "G", icons.Group, editing.makeGroup, placed(1)),
  structure("Constrain", "K", icons.Link, editing.constrain),
  structure("Collapse or expand", "E", icons.ChevronsDownUp, editing.toggleCollapsed, modules),
  layout("Arrange automatically", "L", icons.WandSparkles, arrange),
  layout("Align left", "Shift+ArrowLeft", icons.AlignStartVertical, () => align("x", -1), placed(2)),
  layout("Align in a column", "V", icons.AlignCenterVertical, () => align("x", 0), placed(2)),
  layout("Align right", "Shift+ArrowRight", icons.AlignEndVertical, () => align("x", 1), placed(2)),
  layout("Align top", "Shift+ArrowUp", icons.AlignStartHorizontal, () => align("y", -1), placed(2)),
  layout("Align in a row", "H", icons.AlignCenterHorizontal, () => align("y", 0), placed(2)),
  layout("Align bottom", "Shift+ArrowDown", icons.AlignEndHorizontal, () => align("y", 1), placed(2)),
  layout("Spread across", "Shift+H", icons.AlignHorizontalDistributeCenter, () => spread("x"), placed(3)),
  layout("Spread down", "Shift+V", icons.AlignVerticalDistributeCenter, () => spread("y"), placed(3)),
  layout("Nudge", "ArrowLeft ArrowRight ArrowUp ArrowDown", null, nudgeBy, placed(1)),
  view("Search", "/ Ctrl+F", null, () => document.getElementById("search")?.focus()),
  view("Zoom in", "+ =", icons.ZoomIn, () => zoomBy(1.4)),
  view("Zoom out", "-", icons.ZoomOut, () => zoomBy(1 / 1.4)),
  view("Show all", "0", icons.Maximize, fitAll),
  view("Show the selection", "F", icons.Focus, () => reveal(state().selection), any),
  view("Bookmark this view", "B", icons.BookmarkPlus, addBookmark),
  view("Go to a bookmark", "1 2 3 4 5 6 7 8 9", null, (key) => goToBookmark(Number(key))),
  view("Play or pause", "P", null, player.togglePlay, watching),
  view("One step", ".", null, player.step, watching),
  view("Restart the trial", ",", null, player.restart, watching),
  view("Light or dark", "T", icons.SunMoon, switchTheme, always),
  view("Shortcuts", "?", icons.Keyboard, () => useView.setState({ overlay: "shortcuts" }), always),
];
