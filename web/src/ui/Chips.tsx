import { useEffect } from "react";
import { useStudio } from "../store";
import { choose, highlight } from "../view";

/** For anything that stands for elements: the canvas marks them while the pointer rests on it. */
export const pointsAt = (ids: number[]) => ({
  onPointerEnter: () => highlight(ids),
  onPointerLeave: () => highlight([]),
});

/** Names of elements. A click selects one, unless they are `inert`. */
export function Chips({ ids, most = 6, inert }: { ids: number[]; most?: number; inert?: boolean }) {
  const elements = useStudio((state) => state.elements);
  // A chip that disappears under the pointer is never left.
  useEffect(() => () => highlight([]), []);
  return (
    <span className="chips">
      {[...new Set(ids)].slice(0, most).map((id) => (
        <button
          key={id}
          type="button"
          className="chip"
          title={elements.get(id)?.name}
          onClick={(event) => {
            highlight([]);
            if (!inert) choose(id, event.shiftKey);
          }}
          {...pointsAt([id])}
        >
          <span className="clipped">{elements.get(id)?.name}</span>
        </button>
      ))}
      {ids.length > most && (
        <span className="muted" {...pointsAt(ids)}>
          and {ids.length - most} more
        </span>
      )}
    </span>
  );
}
