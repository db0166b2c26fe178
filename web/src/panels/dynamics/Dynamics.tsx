import { useEffect, useRef, useState } from "react";
import { post } from "../../api";
import { useStudio } from "../../store";
import { Diagram } from "./Diagram";
import { Form } from "./Form";
import type { Span } from "./painting";
import { AT_FIRST, changed, following, pruned, TOOLS, toolOf } from "./question";
import type { Answer, Question } from "./types";
import "./dynamics.css";

interface Outcome {
  asked: string;
  swept: number;
  answer: Answer | null;
  problem?: string;
}

export default function Dynamics() {
  const revision = useStudio((state) => state.document?.revision);
  const selection = useStudio((state) => state.selection.join());
  const [question, setQuestion] = useState(() => following(AT_FIRST));
  const [outcome, setOutcome] = useState<Outcome>();
  const ask = (change: Partial<Question>) => setQuestion((old) => changed(old, change));
  const tool = toolOf(question);
  const asked = JSON.stringify([question, revision]);
  const busy = useRef(false);

  useEffect(() => setQuestion(following), [selection]);
  useEffect(() => setQuestion(pruned), [revision]);
  // One request at a time: when it ends, the newest question is asked.
  useEffect(() => {
    if (busy.current || outcome?.asked === asked) return;
    busy.current = true;
    post<Answer>("dynamics", question)
      .then(
        (answer) => ({ answer }),
        (error: Error) => ({ answer: null, problem: error.message }),
      )
      .then((result) => {
        busy.current = false;
        setOutcome({ asked, swept: tool.parameters.length, ...result });
      });
  }, [asked, outcome, question, tool]);

  const zoom = (spans: Span[] | null) => {
    const parameters = question.parameters.map((old, place) => {
      const [used, span] = [outcome?.answer?.parameters[place], spans?.[place]];
      if (!used || !span) return used ? { id: used.id } : old;
      const digits = Math.min(Math.max(3 - Math.floor(Math.log10(span[1] - span[0])), 0), 15);
      const low = Math.max(Number(span[0].toFixed(digits)), used.low ?? -Infinity);
      const high = Math.min(Number(span[1].toFixed(digits)), used.high ?? Infinity);
      return { id: used.id, low, high };
    });
    ask({ parameters });
  };
  return (
    <div className="dynamics" aria-busy={outcome?.asked !== asked}>
      <div className="tools row">
        {TOOLS.map(({ key, title }) => (
          <button
            key={key}
            type="button"
            className="quiet"
            aria-pressed={key === tool.key}
            onClick={() => ask({ tool: key })}
          >
            {title}
          </button>
        ))}
      </div>
      <div className="result">
        <p role="status" className={outcome?.problem ? "error" : ""}>
          {outcome ? (outcome.problem ?? outcome.answer?.summary) : "Computing…"}
        </p>
        {outcome?.answer && (
          <Diagram chart={outcome.answer.chart} swept={outcome.swept} zoom={zoom} />
        )}
      </div>
      <Form {...{ question, tool, ask }} answer={outcome?.answer ?? null} />
    </div>
  );
}
