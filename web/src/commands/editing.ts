/** The edits that commands make to the selection. */

import { edit, inTurn, post, tryEdit } from "../api";
import { holdStill, toWorld, useCamera } from "../canvas/camera";
import { moduleAt } from "../canvas/hit";
import { useStage } from "../canvas/stage";
import { select, selected, showPanel, useStudio } from "../store";
import type { Field, Point } from "../types";
import { ask } from "../ui/Dialog";
import { useView } from "../view";

const ids = () => useStudio.getState().selection;
export const placed = () => selected().filter((element) => "parent" in element);
export const modules = () => selected().filter((element) => element.kind === "module");
const idsOf = (elements: { id: number }[]) => elements.map((element) => element.id);

/** Where something new goes: under the pointer, or else at a free place in the middle. */
export function spot(pixel = useStage.getState().pointer) {
  const [camera, { picture }] = [useCamera.getState(), useStage.getState()];
  const middle = modules()[0] ?? camera;
  const at: Point = pixel ? toWorld(camera, pixel) : [middle.x, middle.y];
  const isTaken = () => picture.neurons.some((n) => Math.hypot(n.x - at[0], n.y - at[1]) < 2 * n.w);
  while (!pixel && isTaken()) at[0] += 10;
  return { module: moduleAt(picture, at)?.element.id ?? 0, at };
}

export function addNeuron() {
  holdStill();
  edit("elements/neuron", spot());
}

export function connect() {
  const [first] = selected();
  let source = ids().length === 1 && first.kind === "neuron" ? first.id : null;
  const pick = (id: number) => {
    if (source) edit("elements/synapse", { source, target: id });
    else askForTarget(id);
    return false;
  };
  function askForTarget(id: number) {
    source = id;
    // After the click that named the source has ended its own picking.
    queueMicrotask(() => {
      const prompt = "Click the target: a neuron, or a synapse to modulate.";
      useView.setState({ picking: { prompt, kinds: ["neuron", "synapse"], pick } });
      useStage.setState({ wiring: id });
    });
  }
  if (source) askForTarget(source);
  else
    useView.setState({ picking: { prompt: "Click the source neuron.", kinds: ["neuron"], pick } });
}

useView.subscribe((now, before) => {
  if (before.picking && !now.picking) useStage.setState({ wiring: null });
});

export async function makeModule() {
  const members = { ids: idsOf(placed()) };
  const { prefixes, name } = await post<{ prefixes: string[]; name: string }>(
    "elements/prefixes",
    members,
  );
  const several = prefixes.length > 1;
  const fields: Field[] = [
    { name: "name", control: "text", default: several ? null : name },
    {
      name: "inputs",
      control: "number",
      default: 0,
      description: "New neurons that may be reached from outside.",
    },
    {
      name: "outputs",
      control: "number",
      default: 0,
      description: "New neurons that may reach outside.",
    },
  ];
  await ask({
    title: "Make a module",
    text: several
      ? `Without a name, ${prefixes.length} modules are made from the neurons' names: ${prefixes.slice(0, 3).join(", ")}${prefixes.length > 3 ? ", …" : "."}`
      : undefined,
    fields,
    confirm: "Make",
    submit: (values) =>
      tryEdit("elements/module", {
        ...members,
        name: values.name ?? name,
        inputs: values.inputs ?? 0,
        outputs: values.outputs ?? 0,
        by_prefix: several && !values.name,
      }),
  });
}

export const makeGroup = () =>
  ask({
    title: "Make a group",
    text: "A group names any set of neurons and modules, for tags, constraints and pathways.",
    fields: [{ name: "name", control: "text" }],
    confirm: "Make",
    submit: ({ name }) => tryEdit("elements/group", { ids: ids(), name: name ?? "" }),
  });

export function rename() {
  const [{ id, kind, name }] = selected();
  return ask({
    title: `Rename the ${kind}`,
    fields: [{ name: "name", control: "text", default: name }],
    confirm: "Rename",
    submit: (values) =>
      tryEdit("elements/set", { ids: [id], values: { name: values.name ?? name } }),
  });
}

export function constrain() {
  showPanel("right", "Mask");
  useView.setState({ constraining: true });
}

export const remove = () => edit("elements/remove", { ids: ids() });
export const dissolve = () => edit("elements/dissolve", { ids: idsOf(modules()) });

/** The clipboard is the browser's storage, so that it reaches other tabs and documents. */
export const copy = () =>
  inTurn(async () => {
    localStorage.setItem("clipboard", JSON.stringify(await post("elements/copy", { ids: ids() })));
  });

export const cut = () => copy().then(remove);

export function paste() {
  holdStill();
  edit("elements/paste", {
    ...spot(),
    network: JSON.parse(localStorage.getItem("clipboard") ?? ""),
  });
}

export function toggleCollapsed() {
  const [chosen, { collapsed }] = [idsOf(modules()), useView.getState()];
  const others = collapsed.filter((id) => !chosen.includes(id));
  const opening = chosen.every((id) => collapsed.includes(id));
  useView.setState({ collapsed: opening ? others : [...others, ...chosen] });
}

/** What is in the selected modules and groups, or without any, all that is outermost. */
export function selectInside(containers = selected()) {
  const { nodes } = useStage.getState().picture;
  const parents = new Set(containers.length ? idsOf(containers) : [0]);
  const all = [...useStudio.getState().elements.values()];
  const inside = all.filter((e) => "parent" in e && parents.has(e.parent) && nodes.has(e.id));
  select([...idsOf(inside), ...containers.flatMap((e) => (e.kind === "group" ? e.members : []))]);
}
