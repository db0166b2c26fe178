import { useStudio } from "../../store";

export default function Inspect() {
  const { selection, elements } = useStudio();
  return <p className="section">{selection.map((id) => elements.get(id)?.name).join(", ")}</p>;
}
