"""The closed-chain study: every mask under both searches, beside no mask and neat-python.

`python -m benchmarks.chain_study FOLDER` prints the table of docs/closed-chain.md as Markdown.
The same command continues where it was stopped.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

import icone
from benchmarks.chain_neat import evolve_with_neat
from icone.analysis.study import RunResult
from icone.analysis.study.results import read_record
from icone.analysis.study.tables import steps_text
from icone.evolution.workers import open_workers
from icone.formats.files import write_whole
from icone.zoo.chain.goals import MASTERS, PASSES_RAMPS, ROLLS

# The experiment's number, what the thesis counts, and its count.
THESIS = {
    "chain-isolated": ("1", ROLLS, "8/67"),
    "chain-neighbours": ("2", ROLLS, "21/24"),
    "chain-enforced": ("3", MASTERS, "20/65"),
    "chain-second-neighbour": ("4", MASTERS, "none"),
    "chain-symmetric": ("5", MASTERS, "7/24"),
    "chain-mixed": ("6", MASTERS, "5/33"),
    "chain-gyro": ("7", MASTERS, "0/19"),
    "chain-oscillator": ("8", MASTERS, "2/26"),
    "chain-token": ("9", MASTERS, "25/34"),
    "chain-column": ("10", MASTERS, "8/65"),
    "chain-m1": ("M1", MASTERS, ""),
    "chain-m2": ("M2", MASTERS, ""),
    "chain-unconstrained": ("no mask", ROLLS, "none of over 100"),
}
POOLED = [name for name in THESIS if THESIS[name][0] in ("3", "5", "6", "7", "8", "9", "10")]
PRESETS = {"thesis": "Thesis's settings", "default": "Default search"}
Runs = Sequence[RunResult]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--neat-seeds", type=int, default=3)
    parser.add_argument("--steps", type=int, default=15_000_000, help="of each run")
    parser.add_argument("--only", nargs="+", choices=THESIS, default=list(THESIS), metavar="NAME")
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()

    # The budget of steps ends a run, or else stagnation, but never the count of generations.
    settings = {"max_steps": given.steps, "generations": 100_000}
    study = icone.study(
        given.only,
        given.folder,
        seeds=given.seeds,
        settings=settings,
        grid={"preset": given.presets},
        workers=given.workers,
    )
    runs = {
        (arm.experiment, preset): [run for run in arm.runs if run.seed <= given.seeds]
        for arm in study.arms
        for preset in PRESETS
        if arm.settings == settings | {"preset": preset}
    }
    with open_workers(given.workers, None, ()) as pool:
        seeds = range(1, given.neat_seeds + 1)
        files = pool.start(_neat_run, (given.folder.resolve(), given.steps), seeds)()
    peer = [read_record(RunResult, file) for file in files]
    print(*_table(runs, peer), "", *_totals(runs, peer), sep="\n")


def _neat_run(shared: tuple[Path, int], seed: int) -> Path:
    folder, steps = shared
    if not (file := folder / "neat-python" / f"steps={steps},seed={seed}.json").exists():
        write_whole(file, evolve_with_neat(steps, seed).model_dump_json())
    return file


def _table(runs: dict[tuple[str, str], Runs], peer: Runs) -> Iterator[str]:
    columns = "rolls", "masters", "steps to zone 3"
    head = [f"{title}: {column}" for title in PRESETS.values() for column in columns]
    rows = [["Experiment", "In the thesis", *head], ["---"] * (2 + len(head))]
    for name, (number, goal, count) in THESIS.items():
        if any((name, preset) in runs for preset in PRESETS):
            reported = count and f"{goal.name.split()[0]}: {count}"
            cells = [cell for preset in PRESETS for cell in _cells(runs.get((name, preset), ()))]
            rows.append([f"`{name}` ({number})", reported, *cells])
    if peer:
        rows.append(["neat-python, by its own search", "", "", "", "", *_cells(peer)])
    yield from (f"| {' | '.join(row)} |" for row in rows)
    yield (
        "\nRuns use the planar engine; in brackets, the same champions in 3D MuJoCo. Steps are "
        "the median over all runs. The robots, tracks and budgets differ from the thesis's."
    )


def _totals(runs: dict[tuple[str, str], Runs], peer: Runs) -> Iterator[str]:
    for preset, title in PRESETS.items():
        masks = {name: own for (name, its), own in runs.items() if its == preset and own}
        masks.pop("chain-unconstrained", None)
        if pooled := [run for name in POOLED for run in masks.get(name, ())]:
            _, masters, steps = _cells(pooled)
            share = sum(run.goals[MASTERS.name].met for run in pooled) / len(pooled)
            worst = min(masks, key=lambda n: sum(run.goals[ROLLS.name].met for run in masks[n]))
            yield (
                f"- {title}, over experiments 3 and 5–10: {masters} master the track, which is "
                f"{share:.0%}; median steps to zone 3: {steps}. Of all masks, `{worst}` rolls "
                f"least often: {_cells(masks[worst])[0]}."
            )
    unmasked = {
        f"No mask, {PRESETS[p].lower()}": runs.get(("chain-unconstrained", p)) for p in PRESETS
    }
    for title, own in (unmasked | {"neat-python": peer}).items():
        if own:
            zones = ", ".join(sorted(f"{run.goals[MASTERS.name].reached:.0f}" for run in own))
            far = max(run.goals[ROLLS.name].reached for run in own)
            yield f"- {title}: zones {zones}; at best {far:.1f} m on flat ground."


def _cells(runs: Runs) -> list[str]:
    if not runs:
        return ["", "", ""]
    found = [[run.goals[goal.name] for run in runs] for goal in (ROLLS, MASTERS)]
    rates = [
        f"{sum(a.met for a in each)}/{len(runs)} ({sum(a.met_in_mujoco for a in each)})"
        for each in found
    ]
    steps = [run.goals[PASSES_RAMPS.name].steps for run in runs]
    return [*rates, "" if None in steps else steps_text(median(steps))]


if __name__ == "__main__":
    from benchmarks import chain_study  # Workers find functions by their module's name.

    chain_study.main()
