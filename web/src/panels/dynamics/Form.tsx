import { useStudio } from "../../store";
import type { Element } from "../../types";
import { TextInput } from "../../ui/TextInput";
import { useAnswer } from "../../ui/useAnswer";
import type { Answer, Question, Range } from "./types";

interface PickProps {
  label: string;
  value: number | null | undefined;
  among: Element[];
  pick: (id: number | null) => void;
  /** What stands for none of them. */
  none?: string;
}

function Pick({ label, value, among, pick, none }: PickProps) {
  return (
    <label className="field">
      <span>{label}</span>
      <select
        aria-label={label}
        title={among.find(({ id }) => id === value)?.name}
        value={value ?? 0}
        onChange={(event) => pick(Number(event.target.value) || null)}
      >
        <option value={0} hidden={!none}>
          {none}
        </option>
        {among.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Props {
  question: Question;
  answer: Answer | null;
  /** The labels of the parameters and of the neurons that the tool takes. */
  tool: { parameters: string[]; neurons: string[] };
  ask: (change: Partial<Question>) => void;
}

export function Form({ question, answer, tool, ask }: Props) {
  const elements = useStudio((state) => state.elements);
  const query = question.module ? `?module=${question.module}` : "";
  const ids = useAnswer<number[]>(`dynamics/choices${query}`).answer ?? [];
  const prefix = `${elements.get(question.module ?? 0)?.name}/`;
  const inside = ids
    .flatMap((id) => elements.get(id) ?? [])
    .map((each) => (question.module ? { ...each, name: each.name.replaceAll(prefix, "") } : each));
  const parts = [...elements.values()].filter(({ kind }) => kind === "module" || kind === "group");

  const parameter = (label: string, place: number) => {
    const own = question.parameters[place];
    const used = answer?.parameters[place];
    const range = !own || own.id === used?.id ? used && { ...used, ...own } : own;
    const set = (to: Range | null) => ask({ parameters: question.parameters.with(place, to) });
    const end = (side: "low" | "high", word: string) => (
      <>
        <label htmlFor={`${side}${place}`} hidden>{`${label} ${word}`}</label>
        <TextInput
          id={`${side}${place}`}
          field={{ name: side, control: "number", value: range?.[side] }}
          onChange={(value) => range && set({ ...range, [side]: value ?? undefined })}
        />
      </>
    );
    return [
      <Pick
        key="id"
        {...{ label }}
        value={range?.id}
        among={inside}
        pick={(id) => set(id ? { id } : null)}
      />,
      <div key="ends" className="field">
        <span className="muted">from, to</span>
        <div className="row">
          {end("low", "from")}
          {end("high", "to")}
        </div>
      </div>,
    ];
  };
  const check = (field: "masked" | "peaks", text: string, title: string) => (
    <label className="row" title={title}>
      <input
        type="checkbox"
        checked={question[field]}
        onChange={() => ask({ [field]: !question[field] })}
      />
      {text}
    </label>
  );
  return (
    <aside className="section">
      <Pick
        label="Run"
        none="The whole network"
        value={question.module}
        among={parts}
        pick={(module) => ask({ module })}
      />
      {tool.neurons.map((label, place) => (
        <Pick
          key={label}
          label={label}
          value={question.neurons[place] ?? answer?.neurons[place]}
          among={inside.filter(({ kind }) => kind === "neuron")}
          pick={(id) => ask({ neurons: question.neurons.with(place, id) })}
        />
      ))}
      {tool.parameters.map(parameter)}
      {question.tool === "return_map" && check("peaks", "Peaks only", "Each peak against the next")}
      {tool.parameters.length > 0 && (
        <>
          {check("masked", "Through the mask", "Copies and formulas change along with the value")}
          <p className="muted">Click a neuron or synapse to vary it. Drag in the plot to zoom.</p>
        </>
      )}
      {!tool.parameters.length && (
        <p className="muted">It runs without the robot, and sensors read 0.</p>
      )}
    </aside>
  );
}
