import { X } from "lucide-react";
import { select, useLive, useStudio } from "../../store";
import { FieldRow } from "../../ui/FieldRow";
import { change } from "./player";
import type { Controls } from "./types";

/** Silencing and clamping. Neither changes the network itself. */
export function Tamper({ controls }: { controls: Controls }) {
  const { selection, elements } = useStudio();
  const marks = useLive((live) => live.marks);
  const ids = selection.filter((id) => elements.get(id)?.kind !== "constraint");
  const neurons = ids.filter((id) => elements.get(id)?.kind === "neuron");
  const silence = !ids.every((id) => controls.silenced.includes(id));
  const held = controls.clamped.find(([id]) => id === neurons[0])?.[1];
  const clamp = (output: unknown) => change("tamper", { ids: neurons, output });
  return (
    <div className="section">
      <h3>Selection</h3>
      {ids.length ? (
        <>
          <button
            type="button"
            aria-pressed={!silence}
            title="Take away its effect while you watch. Its copies are left alone."
            onClick={() => change("tamper", { ids, silence })}
          >
            Silence
          </button>
          {neurons.length > 0 && (
            <FieldRow
              field={{ name: "clamp_at", control: "number", optional: true, value: held }}
              onChange={clamp}
            />
          )}
        </>
      ) : (
        <p className="muted">Select an element to silence it, or a neuron to clamp it.</p>
      )}
      {[...marks].map(([id, mark]) => (
        <div key={id} className="row mark">
          <button type="button" className="quiet grow" onClick={() => select([id])}>
            <span className="clipped" title={elements.get(id)?.name}>
              {elements.get(id)?.name}
            </span>
            <span className="muted">{mark}</span>
          </button>
          <button
            type="button"
            className="quiet icon"
            title={`Release ${elements.get(id)?.name}`}
            onClick={() => change("tamper", { ids: [id] })}
          >
            <X size={13} />
          </button>
        </div>
      ))}
    </div>
  );
}
