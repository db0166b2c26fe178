/** One individual: what sets it apart from its parents, and where it and its modules come from. */

import { Pencil, Play, X } from "lucide-react";
import { counted } from "../../ui/ElementRow";
import { openIndividual, replay, showDifference } from "../actions";
import { route, useAsked } from "../asking";
import { show } from "../following";
import { IconButton } from "../IconButton";
import { figure } from "../numbers";
import type { Difference, Portrait } from "../types";
import { Fitness } from "./IndividualRow";

const SIGNS = { added: "+", removed: "−", changed: "~" };
const MOST_LISTED = 8;

function Differences({ of, difference }: { of: Portrait; difference: Difference }) {
  const { from, rows, count, copies } = difference;
  const lines = rows.map(({ id, name, what, detail }) => (
    <p key={`${what} ${id}`} className="difference row small" title={`${name}: ${what} ${detail}`}>
      <b className={what}>{SIGNS[what]}</b>
      <span className="grow clipped">{name}</span>
      <span className="muted clipped">{detail}</span>
    </p>
  ));
  return (
    <section className="section" aria-label={`Difference from ${from}`}>
      <div className="row">
        <h3>Against {from}</h3>
        {count > 0 && (
          <button
            type="button"
            className="chip"
            title="Select the differences in the editor"
            onClick={() => showDifference(of.generation, of.number, difference)}
          >
            Show
          </button>
        )}
      </div>
      <div>
        {count ? lines.slice(0, MOST_LISTED) : <p className="muted">No difference.</p>}
        {count > MOST_LISTED && (
          <details>
            <summary className="small">{counted(count - MOST_LISTED, "more difference")}</summary>
            <div>{lines.slice(MOST_LISTED)}</div>
          </details>
        )}
        {copies > 0 && <p className="muted small">From these, the mask makes {copies} more.</p>}
      </div>
    </section>
  );
}

function Descent({ origins, ancestors }: Portrait) {
  return (
    <>
      {origins.length > 0 && (
        <section className="section" aria-label="Module origins">
          <h3>Module origins</h3>
          <div className="list">
            {origins.map(({ module, text, source }) => (
              <button
                key={module}
                type="button"
                className="quiet item"
                onClick={() => source && show(...source)}
              >
                <span className="grow clipped">{module}</span>
                <span className="muted small">{text}</span>
              </button>
            ))}
          </div>
        </section>
      )}
      {ancestors.length > 0 && (
        <section className="section" aria-label="Ancestry">
          <h3>Ancestry</h3>
          <div className="list">
            {ancestors.map(({ generation, number, fitness, made }) => (
              <button
                key={generation}
                type="button"
                className="quiet item ancestor"
                onClick={() => show(generation, number)}
              >
                <span>
                  {generation}:{number}
                </span>
                <span className="grow muted small clipped">{made}</span>
                <Fitness value={fitness} />
              </button>
            ))}
          </div>
        </section>
      )}
    </>
  );
}

export function Individual(which: { run: string; generation: number; number: number }) {
  const { answer: found, error } = useAsked<Portrait>(route("runs/individual", which));
  const { generation, number } = which;
  return (
    <section className="panel grow" aria-label="Individual">
      <div className="section">
        <div className="row">
          <h2 className="grow">
            Individual {generation}:{number}
          </h2>
          <IconButton icon={X} title="Close" onClick={() => show(null)} />
        </div>
        {error && <p className="error">{error}</p>}
        {found && (
          <p className="muted">
            Fitness <Fitness value={found.fitness} />
            {found.validation !== null && `, validation ${figure(found.validation)}`}
          </p>
        )}
        <div className="row">
          <button type="button" className="grow" onClick={() => replay(generation, number)}>
            <Play size={14} /> Replay
          </button>
          <button type="button" className="grow" onClick={() => openIndividual(generation, number)}>
            <Pencil size={14} /> Edit
          </button>
        </div>
      </div>
      {found?.differences.map((difference) => (
        <Differences key={difference.from} of={found} difference={difference} />
      ))}
      {found && <Descent {...found} />}
    </section>
  );
}
