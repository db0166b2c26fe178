import { type ComponentProps, useLayoutEffect, useRef } from "react";
import { create } from "zustand";
import { useStage } from "../canvas/stage";
import { COMMANDS, type Command, type Topic } from "../commands";
import { keyName, run } from "../commands/keyboard";
import type { Point } from "../types";

interface Opened {
  topics: Topic[];
  at: Point;
  /** The pixel of the canvas that was clicked, if one was. */
  pointer: Point | null;
}

const useMenu = create<{ opened: Opened | null }>(() => ({ opened: null }));
const close = () => useMenu.setState({ opened: null });

export const openMenu = (topics: Topic[], at: Point, pointer: Point | null = null) =>
  useMenu.setState({ opened: { topics, at, pointer } });

export const MenuButton = ({
  topics,
  ...button
}: { topics: Topic[] } & ComponentProps<"button">) => (
  <button
    type="button"
    aria-haspopup="menu"
    aria-label={button.title}
    onClick={({ currentTarget }) => {
      const { left, bottom } = currentTarget.getBoundingClientRect();
      openMenu(topics, [left, bottom + 6]);
    }}
    {...button}
  />
);

export function Menu() {
  const opened = useMenu((state) => state.opened);
  const menu = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (!opened || !menu.current) return;
    menu.current.showModal();
    const { style, offsetWidth, offsetHeight } = menu.current;
    style.left = `${Math.min(opened.at[0], innerWidth - offsetWidth - 8)}px`;
    style.top = `${Math.min(opened.at[1], innerHeight - offsetHeight - 8)}px`;
  }, [opened]);
  if (!opened) return null;

  async function choose(command: Command) {
    close();
    useStage.setState({ pointer: opened?.pointer });
    await run(command);
  }
  const listed = COMMANDS.filter(({ topic, icon }) => icon && opened.topics.includes(topic));
  return (
    <dialog
      ref={menu}
      className="floating menu"
      aria-label="Menu"
      onClose={close}
      onPointerDown={({ target }) => target === menu.current && close()}
    >
      {listed
        .filter((command) => command.enabled() || !opened.pointer)
        .map((command) => (
          <button
            key={command.title}
            type="button"
            className="quiet item"
            aria-label={command.title}
            disabled={!command.enabled()}
            onClick={() => choose(command)}
          >
            {command.icon && <command.icon size={15} />}
            <span className="grow">{command.title}</span>
            <span className="muted small">{keyName(command.keys[0] ?? "")}</span>
          </button>
        ))}
    </dialog>
  );
}
