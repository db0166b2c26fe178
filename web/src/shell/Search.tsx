import { SearchIcon } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { complain, get } from "../api";
import { reveal } from "../canvas/stage";
import { select, useStudio } from "../store";
import { counted, ElementIcon } from "../ui/ElementRow";
import { useAnswer } from "../ui/useAnswer";
import { choose, highlight } from "../view";

const MOST_LISTED = 10;
const EXAMPLES = [
  ["hip", "names that hold this"],
  ["leg*/hip->*", "a pattern; the arrow finds synapses"],
  ["|weight|>2", "also weight or bias, with < = >"],
  ["tag:protect", "or tag:NAME=VALUE"],
  ["constraint:Clone", "and what it is on"],
  ["is:free", "or dependent, sensor, motor, module, …"],
];

export function Search() {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const elements = useStudio((state) => state.elements);
  const path = `inspect/search?query=${encodeURIComponent(query)}`;
  const { answer: found, error } = useAnswer<number[]>(active && query.trim() ? path : null, {
    pause: 80,
  });
  useEffect(() => highlight(found ?? []), [found]);

  function selectAll() {
    input.current?.blur();
    get<number[]>(path).then(select, complain);
  }
  return (
    <search className="search">
      <SearchIcon size={14} className="muted" />
      <input
        id="search"
        ref={input}
        aria-label="Search"
        placeholder="Search names, tags, weights   /"
        autoComplete="off"
        spellCheck={false}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onFocus={(event) => {
          event.target.select();
          setActive(true);
        }}
        onBlur={() => setActive(false)}
        onKeyDown={({ key }) =>
          key === "Enter" ? selectAll() : key === "Escape" && input.current?.blur()
        }
      />
      {active && (
        <div className="floating results" onPointerDown={(event) => event.preventDefault()}>
          {error && <p className="error">{error}</p>}
          {!query.trim() &&
            EXAMPLES.map(([example, meaning]) => (
              <button
                key={example}
                type="button"
                className="quiet item"
                onClick={() => setQuery(example)}
              >
                <code className="grow">{example}</code>
                <span className="muted small">{meaning}</span>
              </button>
            ))}
          {found?.slice(0, MOST_LISTED).map((id) => {
            const element = elements.get(id);
            const go = () => {
              input.current?.blur();
              choose(id, false);
              reveal([id]);
            };
            return (
              element && (
                <button key={id} type="button" className="quiet item" onClick={go}>
                  <ElementIcon element={element} />
                  <span className="clipped">{element.name}</span>
                </button>
              )
            );
          })}
          {found && (
            <p className="muted small">
              {counted(found.length, "match", "matches")}
              {found.length > 0 && ". Enter selects all, and F then brings them into view."}
            </p>
          )}
        </div>
      )}
    </search>
  );
}
