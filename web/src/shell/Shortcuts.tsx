import { COMMANDS } from "../commands";
import { keyName } from "../commands/keyboard";
import { Modal } from "../ui/Dialog";
import { useView } from "../view";

const MOUSE = [
  ["Pan", "drag"],
  ["Zoom", "scroll"],
  ["Select in a box", "Shift+drag"],
  ["Add to the selection", "Shift+click"],
  ["Add a neuron", "double click"],
  ["Connect", "drag the +"],
  ["Move a module", "drag its name"],
  ["Menu", "right click"],
];

function written(keys: string[]): string {
  if (keys.length > 4) return `${keys[0]} to ${keys.at(-1)}`;
  return (keys.length > 2 ? keys : keys.slice(0, 1)).map(keyName).join(" ");
}

export function Shortcuts() {
  const topics = new Map([["Mouse", MOUSE]]);
  for (const { topic, title, keys } of COMMANDS.filter((command) => command.keys.length)) {
    topics.set(topic, [...(topics.get(topic) ?? []), [title, written(keys)]]);
  }
  return (
    <Modal title="Shortcuts" wide onClose={() => useView.setState({ overlay: null })}>
      <div className="shortcuts">
        {[...topics].map(([topic, rows]) => (
          <section key={topic}>
            <h3>{topic}</h3>
            {rows.map(([title, keys]) => (
              <p key={title} className="row">
                <span className="grow">{title}</span>
                <kbd>{keys}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
    </Modal>
  );
}
