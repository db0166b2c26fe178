import { Bookmark, X } from "lucide-react";
import { edit, tryEdit } from "../../api";
import { childrenOf } from "../../canvas/picture";
import { showArea } from "../../commands/arranging";
import { CommandButton } from "../../commands/CommandButton";
import { useStudio } from "../../store";
import { ask } from "../../ui/Dialog";
import { toggled, useView } from "../../view";
import { Tree } from "./Tree";

function Bookmarks() {
  const bookmarks = useStudio((state) => state.document?.bookmarks) ?? [];
  return (
    <div className="section">
      <div className="row">
        <h3>Bookmarks</h3>
        <CommandButton title="Bookmark this view" />
      </div>
      {bookmarks.map(([name, area], index) => (
        <div key={name} className="row">
          <button type="button" className="quiet item" onClick={() => showArea(area)}>
            <Bookmark size={13} className="muted" />
            <span className="grow clipped">{name}</span>
            {index < 9 && <kbd className="muted">{index + 1}</kbd>}
          </button>
          <button
            type="button"
            className="quiet icon"
            title={`Remove ${name}`}
            onClick={() => edit("layout/bookmark", { name, view: null })}
          >
            <X size={14} />
          </button>
        </div>
      ))}
    </div>
  );
}

function Layers() {
  const { elements, selection } = useStudio();
  const hidden = useView((view) => view.hiddenLayers);
  const layers = new Set([...elements.values()].flatMap((e) => ("layers" in e && e.layers) || []));
  const assign = () =>
    ask({
      title: "Put the selection on layers",
      fields: [{ name: "layers", control: "list" }],
      confirm: "Put",
      submit: (values) => tryEdit("elements/set", { ids: selection, values }),
    });
  return (
    <div className="section">
      <div className="row">
        <h3>Layers</h3>
        <button type="button" className="quiet" disabled={!selection.length} onClick={assign}>
          Put on a layer
        </button>
      </div>
      {[...layers].sort().map((layer) => (
        <label key={layer} className="row">
          <input
            type="checkbox"
            checked={!hidden.includes(layer)}
            onChange={() => useView.setState({ hiddenLayers: toggled(hidden, layer) })}
          />
          <span className="clipped">{layer}</span>
        </label>
      ))}
    </div>
  );
}

export default function Outline() {
  const elements = useStudio((state) => state.elements);
  const inside = childrenOf(elements);
  const groups = [...elements.values()].filter((element) => element.kind === "group");
  return (
    <>
      <Bookmarks />
      <Layers />
      {groups.length > 0 && (
        <div className="section">
          <h3>Groups</h3>
          <div className="list">
            <Tree elements={groups} />
          </div>
        </div>
      )}
      <div className="section">
        <h3>Modules and neurons</h3>
        <div className="list">
          <Tree elements={inside.get(0) ?? []} inside={inside} />
        </div>
      </div>
    </>
  );
}
