"""One episode for each trial, stepped side by side."""

from collections import defaultdict
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from gymnasium import Env

from icone.worlds.arrays import Floats
from icone.worlds.gym.interface import Interface
from icone.worlds.gym.making import without_time_limit
from icone.worlds.streams import Stream, generators
from icone.worlds.trials import Trials

_UNSTABLE = "mjWARN_BADQPOS", "mjWARN_BADQVEL", "mjWARN_BADQACC"


class Episodes:
    """Each has a new environment: a used one may remember something, and so its worker's past."""

    def __init__(
        self, make: Callable[[], Env[Any, Any]], interface: Interface, trials: Trials
    ) -> None:
        self.interface, self.model = interface, interface.model
        self.envs = [without_time_limit(make()) for _ in range(trials.rows)]
        self._rewards = [defaultdict[str, Any](float) for _ in self.envs]
        seeds = [int(random.integers(2**31)) for random in generators(trials.seeds, Stream.WORLD)]
        starts = (env.reset(seed=seed)[0] for env, seed in zip(self.envs, seeds, strict=True))
        trials.sensors[:] = interface.encode(starts)

    def step(self, trials: Trials, *, last: bool) -> None:
        rows = np.flatnonzero(trials.active)
        if not len(rows):
            return
        observations, rewards = [], []
        for row, action in zip(
            rows.tolist(), self.interface.decode(trials.motors[rows]), strict=True
        ):
            observation, reward, terminated, truncated, info = self.envs[row].step(action)
            observations.append(observation)
            rewards.append(reward)
            totals = self._rewards[row]
            for key, value in info.items():
                if key.startswith("reward_") and isinstance(value, float | int | Real):
                    totals[key] += value
            if terminated or truncated or last:
                self._finish(trials, row, {**info, **totals, "terminated": bool(terminated)})
        trials.fitness[rows] += np.array(rewards, float).reshape(len(rows))
        trials.sensors[rows] = self.interface.encode(observations)
        trials.metrics["length"][rows] = trials.step

    def _finish(self, trials: Trials, row: int, results: dict[str, Any]) -> None:
        for name, value in results.items():
            if isinstance(value, Real | np.bool_):
                trials.metrics[str(name)][row] = value
        if self.model is not None and self._went_unstable(row):
            trials.fitness[row] = -np.inf
        trials.stopping[row] = True
        self.envs[row].close()

    def _went_unstable(self, row: int) -> bool:
        """MuJoCo then puts the robot back and carries on, and the jump would be rewarded."""
        from mujoco import mjtWarning

        counts = self._inner[row].data.warning.number
        return any(counts[int(getattr(mjtWarning, kind))] for kind in _UNSTABLE)

    @property
    def _inner(self) -> list[Any]:
        return [env.unwrapped for env in self.envs]

    @property
    def body_positions(self) -> Floats:
        return np.array([inner.data.xpos for inner in self._inner])

    @property
    def body_rotations(self) -> Floats:
        return np.array([inner.data.xmat.reshape(-1, 3, 3) for inner in self._inner])

    def parameter(self, name: str) -> Floats:
        return np.array([getattr(inner.model, name) for inner in self._inner])
