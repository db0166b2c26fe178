import { Crosshair, X } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { type Picking, stopPicking, toggled, useView } from "../view";
import { Chips } from "./Chips";
import type { RowProps } from "./FieldRow";

/** A field that holds elements. They are picked by clicking, on the canvas or in the outline. */
export function ReferenceInput({ id, field, onChange, eager }: RowProps & { id: string }) {
  const ids = [field.value ?? []].flat(2) as number[];
  const mine = useRef<Picking | null>(null);
  const isPicking = useView((view) => !!view.picking && view.picking === mine.current);
  const latest = useRef(onChange);
  latest.current = onChange;

  function start() {
    let picked = field.pairs ? ids : [];
    const pick = (element: number, adding: boolean) => {
      picked = field.pairs ? [...picked, element] : toggled(picked, element);
      const pairs = picked.flatMap((first, at) => (at % 2 ? [] : [[first, picked[at + 1]]]));
      if (!field.pairs) latest.current(field.many ? picked : element);
      else if (picked.length % 2 === 0) latest.current(pairs);
      return !!field.pairs || (adding && !!field.many);
    };
    const how = field.pairs ? ", two at a time" : field.many ? ". Hold Shift for several" : "";
    mine.current = { prompt: `Click the ${field.name}${how}.`, kinds: field.kinds ?? [], pick };
    useView.setState({ picking: mine.current });
  }

  const begin = useEffectEvent(() => eager && start());
  useEffect(() => {
    begin();
    return () => {
      if (useView.getState().picking === mine.current) stopPicking();
    };
  }, []);

  return (
    <>
      <div className="grow">
        {field.pairs && ids.length ? `${ids.length / 2} pairs` : <Chips ids={ids} most={4} inert />}
        {!ids.length && <span className="muted">{field.mixed ? "mixed" : "none"}</span>}
      </div>
      {ids.length > 0 && !field.required && (
        <button
          type="button"
          className="quiet icon"
          title={`Clear ${field.name}`}
          onClick={() => onChange(field.default ?? null)}
        >
          <X size={14} />
        </button>
      )}
      <button
        id={id}
        type="button"
        className="icon"
        title="Pick by clicking"
        aria-pressed={isPicking}
        onClick={isPicking ? stopPicking : start}
      >
        <Crosshair size={15} />
      </button>
    </>
  );
}
