import { Bookmark, X } from "lucide-react";
import { useState } from "react";
import { edit, tryEdit } from "../../api";
import { childrenOf, layersOf } from "../../canvas/picture";
import { showArea } from "../../commands/arranging";
import { CommandButton } from "../../commands/CommandButton";
import { useStudio } from "../../store";
import { ask } from "../../ui/Dialog";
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

function Layer({ name, hidden }: { name: string; hidden: boolean }) {
  // The box shows the click until the server has answered.
  const [asked, setAsked] = useState<boolean | null>(null);
  async function hide(wanted: boolean) {
    setAsked(wanted);
    await edit("layout/layer", { name, hidden: wanted });
    setAsked(null);
  }
  return (
    <label className="row">
      <input
        type="checkbox"
        checked={!(asked ?? hidden)}
        onChange={(e) => hide(!e.target.checked)}
      />
      <span className="clipped">{name}</span>
    </label>
  );
}

function Layers() {
  const { elements, selection, document } = useStudio();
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
      {layersOf(elements).map((name) => (
        <Layer key={name} name={name} hidden={!!document?.hidden_layers.includes(name)} />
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
