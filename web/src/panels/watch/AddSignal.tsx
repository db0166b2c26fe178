import { useMemo } from "react";
import { useStudio } from "../../store";
import { usePlayer } from "./player";
import type { Key } from "./types";

/** A field that suggests every neuron and quantity. */
export function AddSignal({ add }: { add: (key: Key) => void }) {
  const elements = useStudio((state) => state.elements);
  const quantities = usePlayer((state) => state.controls?.signals);
  const keys = useMemo(() => {
    const found = new Map<string, Key>(quantities?.map((name) => [name, name]));
    for (const { id, kind, name } of elements.values()) {
      if (kind === "neuron") found.set(found.has(name) ? `${name} #${id}` : name, id);
    }
    return found;
  }, [elements, quantities]);
  const take = (input: HTMLInputElement) => {
    const text = input.value.trim().toLowerCase();
    const similar = [...keys.keys()].find((name) => name.toLowerCase().includes(text));
    const key = keys.get(input.value) ?? keys.get(similar ?? "");
    input.setCustomValidity(key === undefined ? "No neuron or quantity has such a name." : "");
    if (key === undefined || !text) return input.reportValidity();
    add(key);
    input.value = "";
  };
  return (
    <>
      <input
        className="add-signal"
        list="signals"
        aria-label="Plot a neuron or quantity"
        placeholder="Plot a neuron or quantity…"
        onKeyDown={(event) => event.key === "Enter" && take(event.currentTarget)}
        onInput={({ currentTarget, nativeEvent }) => {
          currentTarget.setCustomValidity("");
          // A suggestion that is picked comes without typing.
          const { inputType = "insertReplacementText" } = nativeEvent as InputEvent;
          if (inputType === "insertReplacementText") take(currentTarget);
        }}
      />
      <datalist id="signals">
        {[...keys.keys()].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
