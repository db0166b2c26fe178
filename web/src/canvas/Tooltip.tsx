import { useStudio } from "../store";
import type { Neuron, Synapse } from "../types";
import { type Reach, useView } from "../view";
import { useCamera } from "./camera";
import { short } from "./drawNames";
import { useStage } from "./stage";

function words(element: Neuron | Synapse): string {
  const isNeuron = element.kind === "neuron";
  return [
    isNeuron && (element.role === "hidden" ? "neuron" : element.role),
    isNeuron && element.takes && "input",
    isNeuron && element.gives && "output",
    element.value !== null && `${isNeuron ? "bias" : "weight"} ${short(element.value)}`,
    element.dependent && "set by the mask",
    element.locked && "protected",
    element.hidden && "hidden",
  ]
    .filter(Boolean)
    .join(" · ");
}

const verdict = (reach: Reach, way: "to" | "from", id: number) =>
  `A new synapse ${way} here: ${reach[way][id] ?? "allowed"}`;

export function Tooltip() {
  const hover = useStage((stage) => stage.hover);
  const element = useStudio((state) => state.elements.get(hover ?? 0));
  const isShown = element?.kind === "neuron" || element?.kind === "synapse";
  const pointer = useStage((stage) => (isShown ? stage.pointer : null));
  const reach = useView((view) => view.reach);
  if (!isShown || !pointer) return null;
  const { width, height } = useCamera.getState();
  const [x, y] = pointer;
  const across =
    x > Math.max(width / 2, width - 280)
      ? { right: width - x + 16 }
      : { left: x + 20, marginRight: 8 };
  const down = y > height - 110 ? { bottom: height - y + 16 } : { top: y + 18 };
  return (
    <div key={hover} className="tooltip floating" role="tooltip" style={{ ...across, ...down }}>
      <strong>{element.name}</strong>
      <span className="muted">{words(element)}</span>
      {reach && element.id in reach.to && (
        <>
          <span>{verdict(reach, "to", element.id)}</span>
          <span>{verdict(reach, "from", element.id)}</span>
        </>
      )}
    </div>
  );
}
