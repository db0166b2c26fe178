"""A document's simulation, and what the page is told about it."""

import math
import threading
import time
from collections.abc import Sequence
from typing import Any

from icone.errors import IconeError, unknown
from icone.studio.document import Document
from icone.studio.live.settings import adjustable
from icone.studio.live.signals import neuron_signal, task_signals
from icone.studio.live.simulation import NoTask, Scored, Simulation
from icone.studio.live.stage import poses_of, rounded, stage_of
from icone.worlds import Trials

PATIENCE = 0.05
"""Seconds that a request may spend stepping. A slow world runs slowly, and stays responsive."""
Key = int | str
"""Of a signal: a neuron's id, or a name."""


class Session:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._task: object = NoTask
        """The document's task as last seen. A class equals none."""
        self._trials: object = None
        self._stage: dict[str, Any] | None = None
        self._stage_number = 0

    def follow(self, document: Document, scored: Scored | None = None) -> None:
        """Take up the document's edits."""
        task, net = document.experiment.task if document.experiment else None, document.net
        if task is not self._task:
            is_its_task = scored and scored.trials.task is task
            self.simulation = Simulation(net, task, scored if is_its_task else None)
            self._task = task
        elif net is not self.simulation.setup.net:
            self.simulation.change(net=net)

    def advance(self, steps: int) -> None:
        deadline = time.monotonic() + PATIENCE
        for _ in range(steps):
            if not self.simulation.advance() or time.monotonic() > deadline:
                break

    def set(self, key: str, value: Any) -> None:
        """None gives a setting its own value again."""
        setup = self.simulation.setup
        if key not in (valid := [setting["key"] for setting in adjustable(setup.task)]):
            raise unknown("setting", key, valid)
        settings = {**setup.settings, key: value}
        self.simulation.change(settings={k: v for k, v in settings.items() if v is not None})

    def tamper(self, ids: Sequence[int], silence: bool, output: float | None) -> None:
        """Silence elements, or clamp neurons, or with neither let them go."""
        setup = self.simulation.setup
        for neuron in map(setup.net.neuron, ids if output is not None else ()):
            low, high = neuron.transfer.bounds
            if not low <= (output or 0) <= high:
                name = setup.net.label(neuron.id)
                raise IconeError(f"cannot clamp {name} at {output:g}; valid: {low:g} to {high:g}")
        clamped = {id: value for id, value in setup.clamped.items() if id not in ids}
        self.simulation.change(
            silenced=setup.silenced.union(ids) if silence else setup.silenced.difference(ids),
            clamped=clamped if output is None else clamped | dict.fromkeys(ids, output),
        )

    def controls(self) -> dict[str, Any]:
        """What changes only when the user changes it."""
        simulation = self.simulation
        setup, task = simulation.setup, simulation.task
        settings = [] if isinstance(task, NoTask) else list(adjustable(task))
        return {
            "settings": [each | {"changed": each["key"] in setup.settings} for each in settings],
            "silenced": sorted(setup.silenced),
            "clamped": list(setup.clamped.items()),
            "signals": [signal.name for signal in task_signals(task, simulation.trials)],
        }

    def frame(self, keys: Sequence[Key], after: int, stage: int | None) -> dict[str, Any]:
        """The present, the signals since a sample, and the stage unless the page has it."""
        simulation = self.simulation
        trials, net, history = simulation.trials, simulation.setup.net, simulation.history
        figure, now = simulation.task.figure(trials), history[-1]
        if trials is not self._trials:
            self._trials = trials
            self._signals = {each.name: each for each in task_signals(simulation.task, trials)}
            if (fresh := None if figure is None else stage_of(figure)) != self._stage:
                self._stage, self._stage_number = fresh, self._stage_number + 1
        signals = [
            neuron_signal(net, key) if key in net.neurons else self._signals.get(key)  # type: ignore[arg-type]
            for key in keys
        ]
        samples = [sample for sample in history if sample.number > after or after > now.number]
        return {
            "trial": simulation.trial + 1,
            "number": now.number,
            "time": now.time,
            "rate": simulation.task.rate,
            "steps": simulation.task.steps,
            "scored": not isinstance(simulation.task, NoTask),
            "fitness": self._signals["fitness"].at(now),
            "scoring": self._scoring(),
            "state": _state(trials),
            "stage_number": self._stage_number,
            "stage": None if stage == self._stage_number else self._stage,
            "poses": [] if figure is None else poses_of(figure),
            "neurons": list(now.slots),
            "outputs": rounded(now.outputs[list(now.slots.values())]),
            "first": samples[0].number if samples else now.number + 1,
            "times": [sample.time for sample in samples],
            "signals": [
                {"key": key, "name": s.name, "unit": s.unit, "values": list(map(s.at, samples))}
                for key, s in zip(keys, signals, strict=True)
                if s
            ],
        }

    def _scoring(self) -> dict[str, Any] | None:
        if not (scored := self.simulation.scored):
            return None
        net, _, *tampering = self.simulation.setup
        return {
            "trials": len(scored.trials.seeds),
            "fitness": scored.fitness if math.isfinite(scored.fitness) else None,
            "untouched": not any(tampering) and net == scored.net,
        }


def _state(trials: Trials) -> str:
    return "running" if trials.running else "failed" if trials.outcome.failed[0] else "ended"
