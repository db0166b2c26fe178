export interface Preview {
  inputs: string[];
  outputs: string[];
  neurons: Record<number, { x: number; y: number; port: "input" | "output" | null }>;
  /** Source, target and weight. */
  synapses: [number, number, number][];
}

const [WIDTH, HEIGHT, MARGIN] = [72, 60, 11];
const FILLS = { input: "var(--sensor)", output: "var(--motor)", inner: "var(--surface)" };

/** Spreads values over a length, or puts equal ones in its middle. */
function spread(values: number[], length: number) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value: number) =>
    MARGIN + (high > low ? (value - low) / (high - low) : 0.5) * (length - 2 * MARGIN);
}

export function Thumbnail({ neurons, synapses }: Preview) {
  const all = Object.values(neurons);
  const x = spread(
    all.map((neuron) => neuron.x),
    WIDTH,
  );
  const y = spread(
    all.map((neuron) => neuron.y),
    HEIGHT,
  );
  const path = ([source, target]: Preview["synapses"][number]) => {
    const [from, to] = [neurons[source], neurons[target]];
    if (!from || !to) return "";
    const [dx, dy] = [x(to.x) - x(from.x), y(to.y) - y(from.y)];
    const curve =
      from === to ? "c-9-12 9-12 0 0" : `q${dx / 2 + dy / 6} ${dy / 2 - dx / 6} ${dx} ${dy}`;
    return `M${x(from.x)} ${y(from.y)}${curve}`;
  };
  const signed = (negative: boolean) =>
    synapses
      .filter(([, , weight]) => weight < 0 === negative)
      .map(path)
      .join("");
  return (
    <svg width={WIDTH} height={HEIGHT} role="img" aria-label={`${all.length} neurons`}>
      <path d={signed(false)} fill="none" stroke="var(--positive)" />
      <path d={signed(true)} fill="none" stroke="var(--negative)" />
      {Object.entries(neurons).map(([id, neuron]) => (
        <circle
          key={id}
          cx={x(neuron.x)}
          cy={y(neuron.y)}
          r={all.length > 12 ? 2.5 : 4}
          fill={FILLS[neuron.port ?? "inner"]}
          stroke="var(--muted)"
        />
      ))}
    </svg>
  );
}
