import { Crown, Pencil, Play, Star, Trash2 } from "lucide-react";
import { memo } from "react";
import { openIndividual, replay } from "../actions";
import { show, useRun } from "../following";
import { IconButton } from "../IconButton";
import { figure } from "../numbers";
import { stage, useStaged } from "../steering/draft";
import type { Row, Table } from "../types";

export const Fitness = ({ value }: { value: number | null }) =>
  value === null ? (
    <span className="error" title="A trial gave NaN or infinity, or its physics broke down">
      not finite
    </span>
  ) : (
    <span title={`${value}`}>{figure(value)}</span>
  );

const VERDICTS = [
  ["favour", "Favour", Star],
  ["remove", "Remove", Trash2],
] as const;

function Actions({ generation, number }: { generation: number; number: number }) {
  const slot = `individual ${generation} ${number}`;
  const verdict = useStaged().get(slot)?.edit.kind;
  return (
    <div className="row actions">
      <IconButton
        icon={Play}
        title="Replay its trials"
        onClick={() => replay(generation, number)}
      />
      <IconButton
        icon={Pencil}
        title="Open in the editor"
        onClick={() => openIndividual(generation, number)}
      />
      {VERDICTS.map(([kind, verb, icon]) => {
        const staged = {
          label: `${verb} individual ${generation}:${number}`,
          edit: { kind, generation, number },
        };
        return (
          <IconButton
            key={kind}
            icon={icon}
            title={verb}
            aria-pressed={verdict === kind}
            onClick={() => stage(slot, verdict === kind ? null : staged)}
          />
        );
      })}
    </div>
  );
}

export const IndividualRow = memo(({ row, table }: { row: Row; table: Table }) => {
  const [{ generation, objectives }, { number }] = [table, row];
  const isChosen = useRun((run) => run.generation === generation && run.individual === number);
  const isChampion = useRun((run) => `${run.story?.champion}` === `${generation},${number}`);
  const choose = () => show(generation, isChosen ? null : number);
  return (
    <tr
      className="choosable"
      aria-selected={isChosen}
      onClick={({ target }) => (target as Element).closest("button") || choose()}
    >
      <td>
        <button
          type="button"
          className="quiet"
          aria-label={`Individual ${number}`}
          title="Its ancestry, and its difference from its parents"
          onClick={choose}
        >
          {isChampion && <Crown size={13} className="crown" aria-label="The champion" />}
          {number}
        </button>
      </td>
      <td>
        <Fitness value={row.fitness} />
      </td>
      <td>{row.validation !== null && figure(row.validation)}</td>
      <td>{row.neurons}</td>
      <td>{row.synapses}</td>
      <td>{row.offspring}</td>
      <td className="left text clipped muted" title={row.made}>
        {row.made}
      </td>
      {objectives.map((name) => (
        <td key={name}>{figure(row.objectives[name])}</td>
      ))}
      <td>
        <Actions generation={generation} number={number} />
      </td>
    </tr>
  );
});
