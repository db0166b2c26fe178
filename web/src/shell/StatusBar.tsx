import { showPanel, useStudio } from "../store";
import { counted } from "../ui/ElementRow";

const HINTS: Record<string, string> = {
  none: "Drag to pan · Scroll to zoom · Shift+drag to select · Double-click to add a neuron",
  neuron: "Drag the + beside a neuron to connect it · Drag a neuron into a module to move it there",
  module:
    "K constrains · Enter selects the contents · E collapses · Shift+click adds to the selection",
};

export function StatusBar() {
  const open = useStudio((state) => state.document);
  const kind = useStudio(({ selection, elements }) => elements.get(selection[0])?.kind ?? "none");
  if (!open) return null;
  const { space, problem } = open;
  return (
    <footer className="status">
      {problem ? (
        <span className="grow row">
          <button type="button" className="chip error" onClick={() => showPanel("right", "Mask")}>
            <span className="clipped">{problem.text}</span>
          </button>
        </span>
      ) : (
        <span className="grow muted clipped">{HINTS[kind] ?? HINTS.none}</span>
      )}
      {open.unsaved && !open.keeps_draft && (
        <span className="error" role="alert">
          This folder cannot be written, so your edits end with the studio.
        </span>
      )}
      {space && (
        <>
          <span className="muted">
            {counted(space.neurons, "neuron")}, {counted(space.synapses, "synapse")}
          </span>
          <span>
            Free: {counted(space.free_weights, "weight")},{" "}
            {counted(space.free_biases, "bias", "biases")}
          </span>
        </>
      )}
    </footer>
  );
}
