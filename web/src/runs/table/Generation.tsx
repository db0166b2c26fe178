/** The individuals of one generation. */

import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, Crown } from "lucide-react";
import { useState } from "react";
import { counted } from "../../ui/ElementRow";
import { TextInput } from "../../ui/TextInput";
import { route, useAsked } from "../asking";
import { generations, show, useRun } from "../following";
import { IconButton } from "../IconButton";
import type { Table } from "../types";
import { IndividualRow } from "./IndividualRow";

const PAGE = 50;
const COLUMNS = {
  number: "No.",
  fitness: "Fitness",
  validation: "Validation",
  neurons: "Neurons",
  synapses: "Synapses",
  offspring: "Offspring",
  parent: "Made by",
};

function Chooser({ at, last }: { at: number; last: number }) {
  const isFollowing = useRun((run) => run.generation === null);
  const go = (to: unknown) => Number.isInteger(to) && show(Math.max(0, Math.min(Number(to), last)));
  return (
    <>
      <label htmlFor="generation">Generation</label>
      <IconButton
        icon={ChevronLeft}
        title="Earlier"
        disabled={at <= 0}
        onClick={() => go(at - 1)}
      />
      <TextInput
        id="generation"
        field={{ name: "generation", control: "number", value: at }}
        onChange={go}
      />
      <IconButton
        icon={ChevronRight}
        title="Later"
        disabled={at >= last}
        onClick={() => go(at + 1)}
      />
      <button
        type="button"
        className="chip"
        title="Follow the newest generation"
        aria-pressed={isFollowing}
        onClick={() => show(isFollowing ? at : null)}
      >
        Newest
      </button>
    </>
  );
}

function Pages({ table, turn }: { table: Table; turn: (offset: number) => void }) {
  const { offset, rows, count } = table;
  if (count <= PAGE) return null;
  return (
    <>
      <span className="muted">
        {offset + 1}–{offset + rows.length} of {count.toLocaleString("en")}
      </span>
      <IconButton
        icon={ChevronLeft}
        title="Previous rows"
        disabled={!offset}
        onClick={() => turn(offset - PAGE)}
      />
      <IconButton
        icon={ChevronRight}
        title="Next rows"
        disabled={offset + PAGE >= count}
        onClick={() => turn(offset + PAGE)}
      />
    </>
  );
}

export function Generation() {
  const { key: run, generation: chosen, story } = useRun();
  const last = useRun(generations) - 1;
  const [order, setOrder] = useState({ sort: "fitness", descending: true });
  const [offset, setOffset] = useState(0);
  // Rows stay put under the pointer, so that a click hits what the user meant.
  const [held, setHeld] = useState<number | null>(null);
  const generation = chosen ?? held ?? last;
  const query = { run, generation, offset, limit: PAGE, ...order };
  const { answer: table, error } = useAsked<Table>(
    route("runs/generation", query),
    generation < last,
  );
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
            {table?.rows.map((row, place) => (
              <IndividualRow key={place} row={row} table={table} />
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
