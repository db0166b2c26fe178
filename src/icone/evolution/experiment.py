"""All that defines a run, apart from its seed."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, InstanceOf

from icone.control import compile_network
from icone.declared import Declared
from icone.errors import IconeError, listing
from icone.evolution.change import Change
from icone.evolution.settings import full_paths, with_values
from icone.evolution.strategy import Strategy, Tournament
from icone.network import Network
from icone.network.resolver import repair
from icone.variation import Variation
from icone.worlds import AnyTask

MAX_POPULATION = 1_000_000
MAX_TRIALS = 100_000
OPENING: dict[str, Any] = {
    "population": 300,
    "trials": 1,
    "strategy.size": 8,
    "strategy.elites": 10,
    "variation.add_neuron.probability": 0.01,
    "variation.add_synapse.probability": 0.1,
    "variation.add_synapse.tries": 10,
    "variation.add_bias.probability": 0.02,
    "variation.add_bias.tries": 5,
    "variation.change_bias.probability": 0.05,
    "variation.change_bias.deviation": 0.5,
    "variation.change_weight.probability": 0.2,
    "variation.change_weight.deviation": 0.2,
    "variation.change_weight.reinit_probability": 0.005,
}
"""A large and varied first generation: the first column of the thesis's table 8.2."""


def _own_copies(networks: Any) -> Any:
    listed = networks if isinstance(networks, list | tuple) else [networks]
    return [net.copy() if isinstance(net, Network) else net for net in listed]


class Plan(Declared):
    """One of several ways to vary, of which each offspring gets one at random (thesis 6.6)."""

    set: dict[str, Any] = Field(default={}, kw_only=False)
    """Settings of the variation, by the keys of `--set`."""
    share: float = Field(default=1.0, gt=0)
    """How often it is chosen, relative to the other plans."""
    until: int | None = Field(default=None, ge=1)
    """The generation from which it is no longer used: 1 is for the first generation alone."""


class Experiment(Declared):
    """A task, initial networks with their mask, and the settings of the search."""

    task: AnyTask = Field(kw_only=False)
    networks: Annotated[tuple[InstanceOf[Network], ...], BeforeValidator(_own_copies)] = Field(
        min_length=1, kw_only=False
    )
    """One initial network, or several that share the first generation."""
    population: int = Field(default=50, ge=2, le=MAX_POPULATION)
    """Individuals in a generation."""
    trials: int = Field(default=3, ge=1, le=MAX_TRIALS)
    """Trials of each individual. All individuals of a generation face the same ones."""
    combine: Literal["mean", "min"] = "mean"
    """How the trials of an individual make its fitness."""
    generations: int = Field(default=100, ge=1)
    """The run stops after this many generations."""
    stagnation: int | None = Field(default=50, ge=1)
    """It stops after this many generations without a better champion."""
    target: float | None = None
    """It stops when the champion's fitness reaches this."""
    validation_trials: int = Field(default=5, ge=1, le=MAX_TRIALS)
    """The fixed trials on which the champion is chosen."""
    candidates: int = Field(default=2, ge=1)
    """How many of each generation's best face those trials."""
    score_trials: int = Field(default=10, ge=1, le=MAX_TRIALS)
    """The fresh trials on which the report and `score` judge the champion."""
    score_steps: int | None = Field(default=None, ge=1)
    """Their length. By default, that of the task."""
    inheritance: float = Field(default=0.0, ge=0, le=1)
    """How much of what a network learns its offspring inherit: 0 is Baldwinian, 1 Lamarckian."""
    strategy: Strategy = Tournament()
    variation: Variation = Variation()
    opening: dict[str, Any] = {}
    """Settings for the first generation alone. By default `OPENING`, less those that you give."""
    schedule: tuple[Change, ...] = ()
    """Changes that are made when their conditions hold."""
    plans: tuple[Plan, ...] = ()

    def __init__(self, /, *args: Any, **fields: Any) -> None:
        if "opening" not in fields:
            given = [name for name in fields if name != "variation"]
            given += [f"variation.{name}" for name in _given(fields.get("variation"))]
            prefixes = tuple(f"{name}." for name in given)
            fields["opening"] = {
                p: v for p, v in OPENING.items() if not f"{p}.".startswith(prefixes)
            }
        super().__init__(*args, **fields)

    def with_settings(self, values: Mapping[str, Any]) -> Self:
        """A copy in which these settings hold for the whole run, whatever was scheduled."""
        pinned = full_paths(self, values)

        def without_pinned(scheduled: Mapping[str, Any]) -> dict[str, Any]:
            paths = zip(scheduled, full_paths(self, scheduled), strict=False)
            return {key: scheduled[key] for key, path in paths if path not in pinned}

        schedule = [change.but(set=without_pinned(change.set)) for change in self.schedule]
        return self.changed(pinned).but(opening=without_pinned(self.opening), schedule=schedule)

    def changed(self, values: Mapping[str, Any]) -> Self:
        """A copy with these settings, for now."""
        new = with_values(self, values)
        if new.task != self.task and _signals(new.task) != _signals(self.task):
            reason = "changes the sensors or motors for which the network was built"
            raise IconeError(f"setting {listing(values)} {reason}; edit the experiment instead")
        return new

    def verify(self) -> None:
        """Raise now what would otherwise stop a run later."""
        for values in (self.opening, *(change.set for change in self.schedule)):
            self.changed(values)
        for plan in self.plans:
            with_values(self.variation, plan.set)
        for net in self.networks:
            repair(net := net.copy())
            compile_network(net, self.task.sensors, self.task.motors)
            if not any(neuron.role == "motor" for neuron in net.neurons.values()):
                raise IconeError("the network has no motor neuron; make it by Network.for_task")
        # In the order written, since one change may name what an earlier one adds.
        net = self.networks[0]
        for change in (change for change in self.schedule if change.edits_mask):
            net = change.edited(net, checked=False)


def _given(variation: object) -> set[str]:
    return variation.model_fields_set if isinstance(variation, Variation) else set()


def _signals(task: AnyTask) -> object:
    return task.sensors, task.motors, list(task.body_parameters)
