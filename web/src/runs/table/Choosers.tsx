import { ChevronLeft, ChevronRight } from "lucide-react";
import { TextInput } from "../../ui/TextInput";
import { show, useRun } from "../following";
import { IconButton } from "../IconButton";
import type { Table } from "../types";

export function Chooser({ at, last }: { at: number; last: number }) {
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

export function Pages({ table, turn }: { table: Table; turn: (offset: number) => void }) {
  const { offset, rows, count, page } = table;
  if (count <= page) return null;
  return (
    <>
      <span className="muted">
        {offset + 1}–{offset + rows.length} of {count.toLocaleString("en")}
      </span>
      <IconButton
        icon={ChevronLeft}
        title="Previous rows"
        disabled={!offset}
        onClick={() => turn(offset - page)}
      />
      <IconButton
        icon={ChevronRight}
        title="Next rows"
        disabled={offset + page >= count}
        onClick={() => turn(offset + page)}
      />
    </>
  );
}
