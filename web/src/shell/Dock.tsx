import { Component, type PointerEvent, type ReactNode, Suspense, useState } from "react";
import { clamp } from "../canvas/geometry";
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
          aria-label={title}
          aria-selected={title === shown}
          onClick={() => showPanel(side, title === shown ? null : title)}
        >
          <Icon size={15} />
          <span>{title}</span>
        </button>
      ))}
    </div>
  );
}

/** A failure in one panel leaves the others, and the canvas, at work. */
class Contained extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};
  static getDerivedStateFromError = (error: Error) => ({ error });
  render() {
    const { error } = this.state;
    return error ? (
      <p className="section error">This panel failed: {error.message}</p>
    ) : (
      this.props.children
    );
  }
}

export function Dock({ side }: { side: Side }) {
  const shown = useStudio((state) => state.docks[side]);
  const [size, setSize] = useState<number>();
  const panel = PANELS.find(({ title }) => title === shown);
  if (!panel) return null;

  function drag({ currentTarget: edge, pointerId, clientX, clientY }: PointerEvent) {
    const box = edge.parentElement?.getBoundingClientRect();
    if (!box || !edge.hasPointerCapture(pointerId)) return;
    const wanted = {
      left: clientX - box.left,
      right: box.right - clientX,
      bottom: box.bottom - clientY,
    };
    setSize(clamp(wanted[side], 200, side === "bottom" ? innerHeight - 200 : innerWidth / 2.5));
  }
  return (
    <section
      className={`dock ${side}`}
      style={side === "bottom" ? { height: size } : { width: size }}
      role="tabpanel"
      aria-label={panel.title}
    >
      <div className="panel">
        <Contained key={panel.title}>
          <Suspense>
            <panel.View />
          </Suspense>
        </Contained>
      </div>
      <div
        className="edge"
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
      />
    </section>
  );
}
