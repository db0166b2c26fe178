"""The task of a Gymnasium environment."""

from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, field_validator

from icone.errors import IconeError
from icone.worlds.any_task import AnyTask
from icone.worlds.engine import Figure
from icone.worlds.gym.making import is_built_in, made, need_gymnasium, registered
from icone.worlds.trials import Trials

if TYPE_CHECKING:
    from gymnasium import Env

    from icone.network import Network
    from icone.worlds.gym.episodes import Episodes
    from icone.worlds.gym.interface import Interface

_INTERFACES: dict[tuple[type, str], "Interface"] = {}
_MOST_KEPT = 32


class GymTask(AnyTask):
    """A Gymnasium environment. A trial is an episode, and its fitness is the return.

    For wrappers, or an environment that does not come with Gymnasium, override `make`.
    """

    id: str = Field(default="", kw_only=False)
    """The environment, such as `Ant-v5`."""
    options: dict[str, Any] = {}
    """Keyword arguments of `gymnasium.make`."""
    ranges: dict[str, tuple[float, float]] = {}
    """For a sensor's name or a pattern, the values at which it has -1 and 1."""
    ignore: tuple[str, ...] = ()
    """Names or patterns of the observations that get no neuron."""
    steps: int = Field(default=1000, ge=1)
    """The most steps in an episode. By default the environment's own limit, if it has one."""
    rate: float = Field(default=50.0, gt=0)
    """Steps per second, for plots and animations only. By default the environment's."""

    def __init__(self, /, *args: Any, **fields: Any) -> None:
        super().__init__(*args, **fields)
        if not fields.keys() >= {"steps", "rate"}:
            own: dict[str, Any] = {"steps": self.interface.steps, "rate": self.interface.rate}
            super().__init__(*args, **(own | fields))

    @field_validator("ranges")
    @classmethod
    def _have_width(cls, ranges: dict[str, tuple[float, float]]) -> Any:
        for name in (name for name, (low, high) in ranges.items() if low == high):
            raise ValueError(f"the range of {name} needs two different ends, not {ranges[name]}")
        return ranges

    def make(self) -> "Env[Any, Any]":
        """A new environment."""
        # An id that could name a module would have it imported by merely viewing a run.
        if ":" in self.id or not is_built_in(spec := registered(self.id)):
            raise IconeError(
                f"{self.id} does not come with Gymnasium, so it needs a subclass of GymTask "
                "with its own make(); icone new FILE.py --gym MODULE:ID writes one"
            )
        return made(spec, self.options)

    @property
    def interface(self) -> "Interface":
        """The neurons, with `ranges` for all sensors."""
        key = type(self), repr([field for field in self if field[0] not in ("steps", "rate")])
        if key not in _INTERFACES:
            need_gymnasium()
            from icone.worlds.gym.interface import Interface

            if len(_INTERFACES) >= _MOST_KEPT:
                _INTERFACES.clear()
            with closing(self.make()) as env:
                _INTERFACES[key] = Interface(env, self.ranges, self.ignore)
        return _INTERFACES[key]

    @property
    def sensors(self) -> tuple[str, ...]:
        return self.interface.sensors

    @property
    def motors(self) -> tuple[str, ...]:
        return self.interface.motors

    def reset(self, trials: Trials) -> None:
        from icone.worlds.gym.episodes import Episodes

        trials.state["episodes"] = np.array(Episodes(self.make, self.interface, trials))

    def step(self, trials: Trials) -> None:
        _episodes(trials).step(trials, last=trials.step == self.steps)

    def figure(self, trials: Trials) -> Figure | None:
        return None if self.interface.model is None else _episodes(trials)

    def bundled(self, folder: Path) -> Self:
        file = self.options.get("xml_file", "")
        # Gymnasium seeks any other text among its own models.
        if not isinstance(file, Path) and not file.startswith((".", "/", "~")):
            return self
        from icone.worlds.bundling import bundle

        copy = bundle(Path(file).expanduser().resolve(), folder)
        return self.but(options=self.options | {"xml_file": copy})

    def verdict(self, metrics: Mapping[str, ArrayLike]) -> str:
        ended = np.asarray(metrics.get("terminated", 0)) > 0
        if not ended.any():
            return ""
        length = np.asarray(metrics["length"])[ended].mean()
        share = f"{ended.sum()} of {ended.size} trials"
        return f"reaches a terminal state in {share}, after {length:,.0f} steps on average"

    def policy(self, net: "Network", seed: int = 0) -> Callable[[Any], Any]:
        """The network as a function from observation to action. Make one for each episode."""
        from icone.control import ControllerBatch, compile_network

        compiled, interface = compile_network(net, self.sensors, self.motors), self.interface
        batch = ControllerBatch([compiled], 1, [np.random.SeedSequence(seed)])
        return lambda seen: interface.decode(batch.step(interface.encode([seen]).clip(-1, 1)))[0]


def _episodes(trials: Trials) -> "Episodes":
    episodes: Episodes = trials.state["episodes"].item()
    return episodes
