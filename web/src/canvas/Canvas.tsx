import { DRAGGED_EDIT, edit } from "../api";
import { select, useLive, useStudio } from "../store";

export function Canvas() {
  const { elements, selection } = useStudio();
  const activations = useLive((live) => live.activations);
  return (
    <section
      className="stage"
      aria-label="Network"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        const { path, body } = JSON.parse(event.dataTransfer.getData(DRAGGED_EDIT));
        edit(path, { ...body, module: 0, at: [0, 0] });
      }}
    >
      {[...elements.values()].map(({ id, name }) => (
        <button
          key={id}
          type="button"
          aria-pressed={selection.includes(id)}
          onClick={() => select([id])}
        >
          {name} {activations?.get(id)?.toFixed(2)}
        </button>
      ))}
    </section>
  );
}
