import { Plus } from "lucide-react";
import { useEffect } from "react";
import { constrain } from "../../commands/editing";
import { select, showPanel, useStudio } from "../../store";
import type { Constraint } from "../../types";
import { Chips, pointsAt } from "../../ui/Chips";
import { counted } from "../../ui/ElementRow";
import { highlight, useView } from "../../view";
import { NewConstraint } from "./NewConstraint";
import { Pathways } from "./Pathways";
import { SearchSpace } from "./SearchSpace";

function Problem() {
  const problem = useStudio((state) => state.document?.problem);
  const elements = useStudio((state) => state.elements);
  if (!problem) return null;
  return (
    <div className="section">
      <h3>{problem.error ? "The mask cannot be applied" : "Not met yet"}</h3>
      <p className="error" style={{ overflowWrap: "anywhere" }}>
        {problem.text}
      </p>
      <Chips ids={problem.elements.filter((id) => elements.has(id))} />
    </div>
  );
}

/** Constraints that differ only in their owners share a row. */
function Constraints() {
  const elements = useStudio((state) => state.elements);
  const rows = new Map<string, Constraint[]>();
  for (const element of elements.values()) {
    if (element.kind === "constraint")
      rows.set(element.caption, [...(rows.get(element.caption) ?? []), element]);
  }
  return (
    <div className="section">
      <div className="row">
        <h3>Constraints</h3>
        <button
          type="button"
          className="quiet icon"
          title="Add a constraint (K)"
          onClick={constrain}
        >
          <Plus size={16} />
        </button>
      </div>
      {!rows.size && <p className="muted">None yet. Select modules, and press K.</p>}
      <div className="list">
        {[...rows].map(([caption, alike]) => {
          const ids = alike.map((constraint) => constraint.id);
          const owner = elements.get(alike[0].owner)?.name;
          const inspect = () => {
            select(ids);
            showPanel("right", "Inspect");
          };
          return (
            <button
              key={caption}
              type="button"
              className="quiet item described"
              title={caption}
              onClick={inspect}
              {...pointsAt(ids)}
            >
              <span className="clipped">{caption}</span>
              <span className="muted clipped">
                on {owner}
                {ids.length > 1 && ` and ${counted(ids.length - 1, "other")}`}
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

export default function Mask() {
  const constraining = useView((view) => view.constraining);
  useEffect(() => () => highlight([]), []);
  if (constraining) return <NewConstraint />;
  return (
    <>
      <Problem />
      <SearchSpace />
      <Constraints />
      <Pathways />
    </>
  );
}
