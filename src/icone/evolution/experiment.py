"""All that defines a run, apart from its seed."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from icone.control import compile_network
from icone.declared import Declared
from icone.errors import IconeError, listing
from icone.evolution.change import Change, Networks
from icone.evolution.fitness_code import recoded
from icone.evolution.presets import deferring, preset_fields
from icone.evolution.settings import full_paths, with_values
from icone.evolution.stalling import Stall
from icone.evolution.strategies import Hybrid, Strategy
from icone.evolution.strategies.base import named_strategy
from icone.network.resolver import repair
from icone.variation import Variation
from icone.worlds import AnyTask

MAX_POPULATION = 1_000_000
MAX_TRIALS = 100_000


def _combination(how: Any) -> Any:
    if how in ("mean", "min") or (isinstance(how, int | float) and 0 <= how <= 1):
        return how
    raise ValueError(f"unknown value {how!r}; valid: mean, min, or a quantile from 0 to 1")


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
    networks: Networks = Field(min_length=1, kw_only=False)
    """One initial network, or several that share the first generation."""
    preset: str = "default"
    """The search: icone's `default`, or the `thesis`'s algorithm and tables."""
    presets: dict[str, dict[str, Any]] = {}
    """For a preset's name, further fields of this experiment that it fills."""
    population: int | None = Field(default=None, ge=2, le=MAX_POPULATION)
    """Individuals in a generation. By default, what suits the strategy."""
    trials: int = Field(default=3, ge=1, le=MAX_TRIALS)
    """Trials of each individual. All individuals of a generation face the same ones."""
    combine: Annotated[Literal["mean", "min"] | float, BeforeValidator(_combination)] = "mean"
    """How an individual's trials make its fitness: their mean, the least, or this quantile."""
    stall_steps: int | None = Field(default=None, ge=1)
    """A trial of the search ends after this many steps without headway. By default, none does."""
    stall_metric: str = "fitness"
    """What shows headway by rising: `fitness`, or a metric of the task."""
    stall_gain: float = Field(default=0.0, ge=0)
    """It has to rise by more than this."""
    generations: int = Field(default=100, ge=1)
    """The run stops after this many generations."""
    max_steps: int | None = Field(default=None, ge=1)
    """It stops after the generation that uses up this many simulated steps, validation included."""
    max_evaluations: int | None = Field(default=None, ge=1)
    """It stops after the generation that brings it to this many individuals."""
    stagnation: int | None = Field(default=50, ge=1)
    """It stops after this many generations without a better champion."""
    target: float | None = None
    """It stops when the champion's fitness reaches this."""
    validation_trials: int = Field(default=5, ge=1, le=MAX_TRIALS)
    """The fixed trials on which the champion is chosen."""
    validation_steps: int | None = Field(default=None, ge=1)
    """Their length. By default, that of the task when the run began."""
    candidates: int = Field(default=2, ge=1)
    """How many of each generation's best face those trials."""
    score_trials: int = Field(default=10, ge=1, le=MAX_TRIALS)
    """The fresh trials on which the report and `score` judge the champion."""
    score_steps: int | None = Field(default=None, ge=1)
    """Their length. By default, that of the task."""
    inheritance: float = Field(default=0.0, ge=0, le=1)
    """How much of what a network learns its offspring inherit: 0 is Baldwinian, 1 Lamarckian."""
    strategy: Annotated[Strategy, BeforeValidator(named_strategy)] = Hybrid()
    """The search method, or its name: `hybrid`, `tournament`, `cmaes`, `niching` or `nsga2`."""
    variation: Variation = Variation()
    opening: dict[str, Any] = {}
    """Settings for the first generation alone. By default the strategy's, less those you give."""
    schedule: tuple[Change, ...] = ()
    """Changes that are made when their conditions hold."""
    plans: tuple[Plan, ...] = ()
    """Ways to vary, of which each offspring gets one. Without any, `variation` is the only way."""

    def __init__(self, /, *args: Any, **fields: Any) -> None:
        super().__init__(*args, **fields)
        if not (filled := preset_fields(self.preset, self.presets)).keys() <= fields.keys():
            stated = {name: getattr(self, name) for name in fields}
            super().__init__(*args, **(fields := deferring(filled, stated) | fields))
        if "opening" not in fields:
            super().__init__(*args, **fields, opening=self._default_opening())

    @property
    def stall(self) -> Stall | None:
        rule = self.stall_metric, self.stall_gain
        return Stall(self.stall_steps, *rule) if self.stall_steps else None

    def opened(self) -> Self:
        """The settings of the first generation."""
        return self.changed(self.opening)

    def with_settings(self, values: Mapping[str, Any]) -> Self:
        """A copy in which these settings hold for the whole run, whatever was scheduled."""
        if "preset" in values:
            others = {key: value for key, value in values.items() if key != "preset"}
            return self._with_preset(values["preset"]).with_settings(others)
        pinned = full_paths(self, values)
        new = self.changed(pinned)
        held = [*pinned, *["validation_steps"] * ("task.steps" in pinned)]

        def without_pinned(reader: Self, scheduled: Mapping[str, Any]) -> dict[str, Any]:
            foreign = "strategy" in pinned and type(reader.strategy) is not type(new.strategy)
            return {
                key: scheduled[key]
                for key, path in zip(scheduled, full_paths(reader, scheduled), strict=False)
                if path not in held and not (foreign and path.startswith("strategy."))
            }

        schedule = [
            change.but(set=without_pinned(reader, change.set))
            for reader, change in self._schedule_with_readers()
        ]
        return new.but(opening=without_pinned(new, new.opening), schedule=schedule)

    def changed(self, values: Mapping[str, Any]) -> Self:
        """A copy with these settings, for now."""
        new = with_values(self, values)
        if new.preset != self.preset:
            raise IconeError("preset is chosen when a run starts; now you can set strategy")
        if new.task != self.task and _signals(new.task) != _signals(self.task):
            reason = "changes the sensors or motors for which the network was built"
            raise IconeError(f"setting {listing(values)} {reason}; edit the experiment instead")
        old = self.strategy
        if (type(new.strategy), new.strategy.opening) == (type(old), old.opening):
            return new
        # The new strategy's opening replaces the old one's, but not what the user added to it.
        paths = zip(self.opening.items(), full_paths(self, self.opening), strict=False)
        own = {
            key: value
            for (key, value), path in paths
            if old.opening.get(path) != value and not path.startswith("strategy.")
        }
        return new.but(opening=new._default_opening() | own)

    def with_code(self, change: Change) -> Self:
        """A copy with the change's code for the fitness, if it has any."""
        return self if change.code is None else self.but(task=recoded(self.task, change))

    def verify(self) -> None:
        """Raise now what would otherwise stop a run later."""
        self.opened()
        self.task.model_tasks()
        for reader, change in self._schedule_with_readers():
            reader.changed(change.set)
            if change.favour or change.remove:
                raise IconeError("a schedule cannot favour or remove individuals; steering can")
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

    def _with_preset(self, name: str) -> Self:
        """What the experiment states itself stays, but for its strategy."""
        given = {field: getattr(self, field) for field in self.model_fields_set}
        filled = {*preset_fields(self.preset, self.presets), "opening"}
        given = {field: value for field, value in given.items() if field not in filled}
        # A preset's opening and schedule depend on what else is stated.
        for fields in filled - {"opening", "schedule"}, filled:
            plain = type(self)(**given, strategy=self.strategy)
            given |= {f: getattr(self, f) for f in fields if getattr(self, f) != getattr(plain, f)}
        return type(self)(**given | {"preset": name})

    def _schedule_with_readers(self) -> Iterator[tuple[Self, Change]]:
        """Each change with an experiment that knows its keys: one may name another's strategy."""
        reader = self
        for change in self.schedule:
            reader = reader.with_code(change)
            if "strategy" in change.set:
                reader = with_values(reader, {"strategy": change.set["strategy"]})
            yield reader, change

    def _default_opening(self) -> dict[str, Any]:
        given = [name for name in self.model_fields_set if name not in ("variation", "strategy")]
        for part in "variation", "strategy":
            given += [f"{part}.{name}" for name in getattr(self, part).model_fields_set]
        prefixes = tuple(f"{name}." for name in given)
        return {p: v for p, v in self.strategy.opening.items() if not f"{p}.".startswith(prefixes)}


def _signals(task: AnyTask) -> object:
    return task.sensors, task.motors, list(task.body_parameters)
