import { ChevronDown, ChevronRight } from "lucide-react";
import { useState } from "react";
import type { Element } from "../../types";
import { ElementRow } from "../../ui/ElementRow";

interface Props {
  elements: Element[];
  inside?: ReadonlyMap<number, Element[]>;
}

const PAGE = 100;

function Branch({ element, inside }: Omit<Props, "elements"> & { element: Element }) {
  const [open, setOpen] = useState(false);
  const members = inside?.get(element.id);
  return (
    <>
      <div className="row" style={{ gap: 0, paddingLeft: members || !inside ? 0 : 20 }}>
        {members && (
          <button
            type="button"
            className="quiet icon"
            style={{ width: 20, minHeight: 26 }}
            aria-label={`Contents of ${element.name}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            {open ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
          </button>
        )}
        <ElementRow element={element}>
          {"label" in element ? element.label : element.name}
        </ElementRow>
      </div>
      {open && members && (
        <div style={{ paddingLeft: 12 }}>
          <Tree elements={members} inside={inside} />
        </div>
      )}
    </>
  );
}

/** Modules come first, and a long list grows on request. */
export function Tree({ elements, inside }: Props) {
  const [shown, setShown] = useState(PAGE);
  const sorted = elements.toSorted(
    (a, b) => Number(b.kind === "module") - Number(a.kind === "module"),
  );
  return (
    <>
      {sorted.slice(0, shown).map((element) => (
        <Branch key={element.id} element={element} inside={inside} />
      ))}
      {sorted.length > shown && (
        <button type="button" className="quiet item muted" onClick={() => setShown(shown + PAGE)}>
          {sorted.length - shown} more …
        </button>
      )}
    </>
  );
}
