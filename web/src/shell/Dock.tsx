import { Suspense } from "react";
import { PANELS } from "../panels";
import { type Dock as Side, showPanel, useStudio } from "../store";

/** The buttons that show and hide the panels of one side. */
export function Tabs({ side }: { side: Side }) {
  const shown = useStudio((state) => state.docks[side]);
  return (
    <div className="tabs" role="tablist">
      {PANELS.filter((panel) => panel.dock === side).map(({ title, icon: Icon }) => (
        <button
          key={title}
          type="button"
          role="tab"
          aria-selected={title === shown}
          onClick={() => showPanel(side, title === shown ? null : title)}
        >
          <Icon size={15} />
          {title}
        </button>
      ))}
    </div>
  );
}

export function Dock({ side }: { side: Side }) {
  const shown = useStudio((state) => state.docks[side]);
  const panel = PANELS.find(({ title }) => title === shown);
  if (!panel) return null;
  return (
    <section className={`dock ${side}`} role="tabpanel" aria-label={panel.title}>
      <div className="panel">
        <Suspense>
          <panel.View />
        </Suspense>
      </div>
    </section>
  );
}
