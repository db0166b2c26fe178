interface TabsProps<Name extends string> {
  names: readonly Name[];
  shown: Name | null;
  show: (name: Name) => void;
  counts?: Partial<Record<Name, number>>;
}

export const Tabs = <Name extends string>({ names, shown, show, counts }: TabsProps<Name>) => (
  <div className="tabs" role="tablist">
    {names.map((name) => (
      <button
        key={name}
        type="button"
        role="tab"
        aria-label={name}
        aria-selected={name === shown}
        onClick={() => show(name)}
      >
        {name}
        {!!counts?.[name] && <span className="muted small">{counts[name]}</span>}
      </button>
    ))}
  </div>
);
