import { complain, edited } from "../api";
import { COMMANDS, type Command } from ".";

const IS_MAC = navigator.userAgent.includes("Mac");
const SIGNS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Ctrl: IS_MAC ? "⌘" : "Ctrl",
};

export const keyName = (keys: string) => keys.replace(/\w+/g, (key) => SIGNS[key] ?? key);

/** After the edits under way, since they may change what the command applies to. */
export async function run(command: Command, key = "") {
  await edited();
  try {
    if (command.enabled()) await command.run(key);
  } catch (error) {
    complain(error);
  }
}

function pressed(event: KeyboardEvent): string {
  // Signs and digits need Shift on some keyboards, so it counts only for letters and named keys.
  const shift = event.shiftKey && /^[a-z]/i.test(event.key);
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${shift ? "Shift+" : ""}${key}`;
}

export function onKey(event: KeyboardEvent) {
  if (
    event.defaultPrevented ||
    event.altKey ||
    document.querySelector("dialog[open], :popover-open")
  )
    return;
  const [key, target] = [pressed(event), event.target as HTMLElement];
  const command = COMMANDS.find(({ keys }) => keys.includes(key));
  if (!command) return;
  const typing = target.matches("textarea, input:not([type=checkbox], [type=range])");
  const steering = target.matches("button, input, select, summary") && /Enter|Arrow/.test(key);
  if ((typing || steering) && command.topic !== "File") return;
  // A field gives up its text when it is left.
  if (typing) target.blur();
  if (command.enabled()) event.preventDefault();
  run(command, key);
}
