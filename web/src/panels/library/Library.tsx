import { Plus } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { complain, dragEdit, edit, get } from "../../api";
import { useStudio } from "../../store";
import { saveSelection } from "./saving";
import { type Preview, Thumbnail } from "./Thumbnail";
import "./library.css";

type Item = { name: string; own: boolean } & (
  | ({ description: string; problem?: undefined } & Preview)
  | { description?: undefined; problem: string }
);

function Card({ item }: { item: Item }) {
  const { name } = item;
  const { selection, elements } = useStudio();
  const place = selection.length === 1 ? elements.get(selection[0] ?? 0) : undefined;
  const module = place?.kind === "module" ? place : undefined;
  if (item.problem !== undefined) {
    return (
      <li aria-label={name} className="error">
        {item.problem}
      </li>
    );
  }
  const ports = `${item.inputs.join(", ")} → ${item.outputs.join(", ")}`;
  return (
    <li
      aria-label={name}
      draggable
      onDragStart={(event) => dragEdit(event.dataTransfer, "library/insert", { name })}
    >
      <div className="row">
        <strong className="grow clipped" title={name}>
          {name}
        </strong>
        <button
          type="button"
          className="quiet icon"
          title={`Insert ${name}${module ? ` into ${module.name}` : ""}`}
          onClick={() => edit("library/insert", { name, module: module?.id })}
        >
          <Plus size={14} />
        </button>
      </div>
      <div className="row">
        <Thumbnail {...item} />
        <div className="grow">
          <p>{item.description}</p>
          <p className="muted clipped" title={ports}>
            {ports}
          </p>
        </div>
      </div>
    </li>
  );
}

export default function Library() {
  const [library, setLibrary] = useState<{ folder: string; modules: Item[] }>();
  const selected = useStudio((state) => state.selection.length > 0);
  const [query, setQuery] = useState("");
  const load = useCallback(
    () => void get<typeof library>("library").then(setLibrary, complain),
    [],
  );
  useEffect(load, [load]);
  if (!library) return null;
  const { folder, modules } = library;
  const found = modules.filter(({ name, description }) =>
    `${name} ${description ?? ""}`.toLowerCase().includes(query.trim().toLowerCase()),
  );
  const shelf = (title: string, items: Item[]) =>
    items.length > 0 && (
      <>
        <h3 className="clipped">{title}</h3>
        <ul>
          {items.map((item) => (
            <Card key={item.name} item={item} />
          ))}
        </ul>
      </>
    );
  return (
    <div className="library">
      <div className="section">
        <input
          type="search"
          aria-label="Search the library"
          placeholder="Search the library"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <button type="button" disabled={!selected} onClick={() => saveSelection(folder).then(load)}>
          Save the selection as a module
        </button>
      </div>
      <div className="section shelves">
        <p className="muted">
          {found.length ? "Drag a module onto the canvas." : "Nothing matches."}
        </p>
        {shelf(
          "Yours",
          found.filter(({ own }) => own),
        )}
        {shelf(
          "Built in",
          found.filter(({ own }) => !own),
        )}
      </div>
    </div>
  );
}
