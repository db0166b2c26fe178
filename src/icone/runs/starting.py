"""Starting a run from what an earlier one evolved."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from icone.errors import IconeError, listing
from icone.evolution import Experiment
from icone.evolution.carry_notes import carry_notes, kept_values
from icone.evolution.carrying import bias_label, carried
from icone.formats import load
from icone.network import MaskConflict, Network
from icone.runs.run import Run

Start = Run | Network | str | os.PathLike[str]
MOST_TAKEN = 10


def started_from(start: Start, experiment: Experiment) -> tuple[Experiment, dict[str, Any]]:
    """The experiment with the evolved networks under its mask, and what the run notes of that."""
    experiment.verify()
    source, evolved, once_given = _evolved(start)
    given, conflicts = experiment.networks[0], []
    pairs: list[tuple[Network, Network]] = []
    for old in evolved:
        try:
            pairs.append((old, carried(old, given, once_given)))
        except MaskConflict as conflict:
            conflicts.append(str(conflict))
    if not pairs:
        raise IconeError(f"nothing from {source} can obey the experiment's mask: {conflicts[0]}")
    old, new = pairs[0]
    if not any(kept_values(*pair) for pair in pairs) or not _share_a_motor(old, new):
        raise IconeError(f"nothing from {source} fits the experiment: {_misfit(old, given, new)}")
    several = f"the best {len(pairs)} of " * (len(pairs) > 1)
    notes = [f"Started from {several}{source}", *carry_notes(old, given, new)]
    notes += [f"Left out {len(conflicts)} that cannot obey {reason}" for reason in conflicts[:1]]
    facts = {"notes": notes, "given": _labels(given)}
    return experiment.but(networks=[new for _, new in pairs]), facts


def _evolved(start: Start) -> tuple[str, Sequence[Network], set[str]]:
    """A name for the source, its networks with the best first, and what they began with."""
    if isinstance(start, Network):
        return "the given network", [start], set()
    if isinstance(start, Run):
        return _of_run(start, None)
    if not isinstance(start, str | os.PathLike):
        raise IconeError(f"start is a run, a network or the path of either, not {start!r}")
    path = Path(start)
    if path.is_dir() or not path.suffix or (not path.exists() and "@" in path.name):
        return _of_run(*run_and_generation(path))
    return str(path), [load(path)], set()


def run_and_generation(path: Path) -> tuple[Run, int | None]:
    """From `RUN` or `RUN@GENERATION`."""
    folder, at, generation = str(path).rpartition("@")
    if not at or path.exists() or not Path(folder).is_dir():
        return Run(path), None
    if not generation.removeprefix("-").isdecimal():
        raise IconeError(f"the generation after @ cannot be {generation!r}: give its number")
    return Run(folder), int(generation)


def _of_run(run: Run, generation: int | None) -> tuple[str, Sequence[Network], set[str]]:
    networks = [run.champion] if generation is None else []
    number = -1 if generation is None else generation
    best = sorted(run.individuals(number), key=lambda row: -row["fitness"])[:MOST_TAKEN]
    for net in run.networks(number, [row["number"] for row in best]):
        networks += [net] * (net not in networks)
    given = (run.fact("start") or {}).get("given") or _labels(run.origin)
    source = str(run.path) + ("" if generation is None else f"@{generation}")
    return source, networks[:MOST_TAKEN], set(given)


def _labels(net: Network) -> list[str]:
    biases = [bias_label(net, id) for id in net.neurons if net.value(id) is not None]
    return [*map(net.label, (*net.neurons, *net.synapses)), *biases]


def _motors(net: Network) -> list[str]:
    return [net.label(id) for id, neuron in net.neurons.items() if neuron.role == "motor"]


def _share_a_motor(old: Network, new: Network) -> bool:
    return not set(_motors(old)).isdisjoint(_motors(new))


def _misfit(old: Network, given: Network, new: Network) -> str:
    if _share_a_motor(old, new):
        return "no weight or bias is left. " + "; ".join(carry_notes(old, given, new))
    theirs, ours = listing(_motors(old), 4) or "none", listing(_motors(new), 4)
    return f"neurons are matched by name, and its motors are {theirs}; valid: {ours}"
