import { useMaximal } from "../../canvas/Lenses";
import { useStudio } from "../../store";
import { type Lens, toggled, useView } from "../../view";

const ROWS = ["synapses", "free_weights", "free_biases"] as const;
const LENSES: Record<Lens, string> = {
  free: "Only what is free",
  pathways: "Pathways",
  reach: "Where a neuron may connect",
  maximal: "The maximal network",
};

export function SearchSpace() {
  const now = useStudio((state) => state.document?.space);
  const lenses = useView((view) => view.lenses);
  const { answer, error } = useMaximal(!!now);
  return (
    <>
      <div className="section">
        <h3>Search space</h3>
        <table className="figures">
          <thead>
            <tr>
              <td />
              <th>now</th>
              <th title="With every synapse and bias that mutation could add">maximal</th>
              <th title="The same neurons without modules, tags and constraints">unmasked</th>
            </tr>
          </thead>
          <tbody>
            {ROWS.map((row) => (
              <tr key={row}>
                <th scope="row">{row.replace("_", " ")}</th>
                {Object.entries({ now, maximal: answer?.maximal, unmasked: answer?.unmasked }).map(
                  ([column, space]) => (
                    <td key={column}>{space?.[row].toLocaleString("en") ?? "–"}</td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
        {error && <p className="muted small">{error}</p>}
      </div>
      <div className="section">
        <h3>Show</h3>
        {(Object.keys(LENSES) as Lens[]).map((lens) => (
          <label key={lens} className="row">
            <input
              type="checkbox"
              checked={lenses.includes(lens)}
              onChange={() => useView.setState({ lenses: toggled(lenses, lens) })}
            />
            {LENSES[lens]}
          </label>
        ))}
        {lenses.includes("reach") && (
          <p className="muted small">
            Select one. <span style={{ color: "var(--good)" }}>Green</span> marks its possible
            targets and <span style={{ color: "var(--warning)" }}>amber</span> its sources. Point at
            any other neuron for the reason.
          </p>
        )}
        {lenses.includes("maximal") && answer?.added === null && (
          <p className="muted small">It has too many synapses to draw.</p>
        )}
      </div>
    </>
  );
}
