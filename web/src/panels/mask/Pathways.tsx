import { ArrowRight, Ban, X } from "lucide-react";
import { edit } from "../../api";
import { useStudio } from "../../store";
import { pointsAt } from "../../ui/Chips";
import { toggled, useView } from "../../view";

async function add(sources: number[], targets: number[], likelihood: number) {
  if (!(await edit("mask/pathway", { sources, targets, likelihood }))) return;
  useView.setState(({ lenses }) => ({ lenses: [...new Set([...lenses, "pathways" as const])] }));
}

function pickTarget(sources: number[], likelihood: number) {
  let targets: number[] = [];
  const pick = (id: number, adding: boolean) => {
    targets = toggled(targets, id);
    if (!adding) add(sources, targets, likelihood);
    return adding;
  };
  const prompt = "Click where the pathway ends. Hold Shift for all but the last of several.";
  useView.setState({ picking: { prompt, kinds: ["module", "group", "neuron"], pick } });
}

export function Pathways() {
  const pathways = useStudio((state) => state.document?.pathways) ?? [];
  const { selection, elements } = useStudio();
  const name = (end: number | string) => (typeof end === "string" ? end : elements.get(end)?.name);
  return (
    <div className="section">
      <h3>Pathways</h3>
      {pathways.map(([source, target, likelihood], row) => (
        <div
          key={row}
          className="row"
          title={`${name(source)} to ${name(target)}: likelihood ${likelihood}`}
          {...pointsAt([source, target].filter((end) => typeof end === "number"))}
        >
          {source !== target && <span className="grow clipped">{name(source)}</span>}
          {likelihood ? (
            <ArrowRight size={14} color="var(--good)" />
          ) : (
            <Ban size={14} color="var(--danger)" />
          )}
          <span className="grow clipped">
            {source === target && "within "}
            {name(target)}
          </span>
          <button
            type="button"
            className="quiet icon"
            title="Remove the pathway"
            onClick={() => edit("mask/pathway/remove", { row })}
          >
            <X size={14} />
          </button>
        </div>
      ))}
      {!selection.length && (
        <p className="muted">Select modules to allow or forbid new synapses from them.</p>
      )}
      {(selection.length ? (["Forbid", "Allow"] as const) : []).map((verb, likelihood) => (
        <div key={verb} className="row">
          <button type="button" className="grow" onClick={() => pickTarget(selection, likelihood)}>
            {verb} to …
          </button>
          <button
            type="button"
            className="grow"
            title="Between any two of the selected modules"
            onClick={() => add(selection, selection, likelihood)}
          >
            {verb} among
          </button>
        </div>
      ))}
    </div>
  );
}
