import { useStudio } from "../store";
import { COMMANDS, type Command } from ".";
import { keyName, run } from "./keyboard";

/** Without a label, the button shows only the command's icon. */
export function CommandButton({
  title,
  label,
  detail,
}: {
  title: string;
  label?: string;
  detail?: string | null;
}) {
  const command = COMMANDS.find((each) => each.title === title) as Command;
  const enabled = useStudio(command.enabled);
  const keys = command.keys.length ? ` (${keyName(command.keys[0])})` : "";
  return (
    <button
      type="button"
      className={label ? "quiet" : "quiet icon"}
      aria-label={title}
      title={`${title}${detail ? `: ${detail}` : ""}${keys}`}
      disabled={!enabled}
      onClick={() => run(command)}
    >
      {command.icon && <command.icon size={16} />}
      {label && <span>{label}</span>}
    </button>
  );
}
