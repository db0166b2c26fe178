/** Above the editor: the way back to a document's run, and the ways to send it there. */

import { ArrowLeft, Link, UserPlus } from "lucide-react";
import { edited } from "../api";
import { readIndividual, visit } from "../place";
import { useStudio } from "../store";
import { ask } from "../ui/Dialog";
import { COMMENT, steer } from "./actions";

const OFFERS = {
  insert: {
    title: "Insert into the run",
    icon: UserPlus,
    text: "This network, as you have edited it, joins the next generation.",
    confirm: "Insert",
  },
  mask: {
    title: "Apply to the population",
    icon: Link,
    text: "Every individual gets the constraints and tags that you have added, changed or removed here.",
    confirm: "Apply",
  },
};

export function RunStrip() {
  const key = useStudio((state) => state.document?.key ?? "");
  const isEdited = useStudio((state) => state.document?.unsaved);
  const found = readIndividual(key);
  const run = found?.run ?? key;
  return (
    <>
      <button type="button" className="quiet" onClick={() => visit("run", run)}>
        <ArrowLeft size={15} /> To the run
      </button>
      <span className="grow muted clipped">
        {found ? `Individual ${found.number} of generation ${found.generation}` : "The champion"}.
        Edits here reach the run only when you send them.
      </span>
      {(["mask", "insert"] as const).map((kind) => {
        const { icon: Icon, ...question } = OFFERS[kind];
        const submit = async ({ comment }: { comment?: unknown }) => {
          await edited();
          return steer(run, [{ kind, document: key }], comment);
        };
        return (
          <button
            key={kind}
            type="button"
            title={question.text}
            disabled={kind === "mask" && !isEdited}
            onClick={() => ask({ ...question, fields: [COMMENT], submit })}
          >
            <Icon size={15} />{" "}
            {kind === "mask" ? "Apply its mask to the population" : question.title}
          </button>
        );
      })}
    </>
  );
}
