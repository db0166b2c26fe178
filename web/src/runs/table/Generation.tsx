/** The individuals of one generation. */

import { ArrowDown, ArrowUp, Crown } from "lucide-react";
import { useState } from "react";
import { counted } from "../../ui/ElementRow";
import { generations, show, useRun } from "../following";
import { Chooser, Pages } from "./Choosers";
import { IndividualRow } from "./IndividualRow";
import { useTable } from "./useTable";

const ROW_PIXELS = 29;
const COLUMNS = {
  number: "No.",
  fitness: "Fitness",
  validation: "Validation",
  neurons: "Neurons",
  synapses: "Synapses",
  offspring: "Offspring",
  parent: "Made by",
};

export function Generation() {
  const { key: run, generation: chosen, story } = useRun();
  const last = useRun(generations) - 1;
  const [order, setOrder] = useState({ sort: "fitness", descending: true });
  const [offset, setOffset] = useState(0);
  // Rows stay put under the pointer, so that a click hits what the user meant.
  const [held, setHeld] = useState<number | null>(null);
  // Rows out of sight are not made until the user turns to the table.
  const [isScrolled, setScrolled] = useState(false);
  const isTouched = isScrolled || held !== null;
  const inSight = Math.ceil((0.65 * innerHeight - 190) / ROW_PIXELS) + 1;
  const generation = chosen ?? held ?? last;
  const { table, error } = useTable({ run, generation, offset, ...order }, last);
  const failed = story?.figures.failed[generation];
  const measured = table?.objectives.map((name) => [`objectives.${name}`, name]) ?? [];
  const [Arrow, sorted] = order.descending
    ? [ArrowDown, "descending" as const]
    : [ArrowUp, "ascending" as const];
  const sortBy = (sort: string) => {
    const isPlace = sort === "number" || sort === "parent";
    setOrder({ sort, descending: sort === order.sort ? !order.descending : !isPlace });
    setOffset(0);
  };
  return (
    <section className="column lower" aria-label="Individuals">
      <div className="tools row">
        <Chooser at={generation} last={last} />
        <span className="grow error clipped">
          {!!failed && `${counted(failed, "individual")} without a finite fitness`}
        </span>
        {table && <Pages table={table} turn={setOffset} />}
        <button
          type="button"
          className="quiet"
          onClick={() => story?.champion && show(...story.champion)}
        >
          <Crown size={14} /> Champion
        </button>
      </div>
      {error && <p className="section error">{error}</p>}
      <div
        className="panel"
        onPointerEnter={() => setHeld(table?.generation ?? null)}
        onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop > 0)}
        onPointerLeave={() => setHeld(null)}
      >
        <table className="rows" aria-label={`Generation ${table?.generation ?? ""}`}>
          <thead>
            <tr>
              {[...Object.entries(COLUMNS), ...measured].map(([name, heading]) => (
                <th
                  key={name}
                  className={name === "parent" ? "left" : ""}
                  aria-sort={name === order.sort ? sorted : undefined}
                >
                  <button type="button" className="quiet" onClick={() => sortBy(name)}>
                    {name === order.sort && <Arrow size={12} />}
                    {heading}
                  </button>
                </th>
              ))}
              <th aria-label="Actions" />
            </tr>
          </thead>
          <tbody>
            {table?.rows.slice(0, isTouched ? undefined : inSight).map((row, place) => (
              <IndividualRow key={place} row={row} table={table} />
            ))}
          </tbody>
        </table>
        {!isTouched && table && table.rows.length > inSight && (
          <div style={{ height: ROW_PIXELS * (table.rows.length - inSight) }} />
        )}
      </div>
    </section>
  );
}
