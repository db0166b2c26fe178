"""Making an environment from its id, with one-line errors."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from icone.errors import IconeError, unknown

if TYPE_CHECKING:
    from gymnasium import Env
    from gymnasium.envs.registration import EnvSpec


def need_gymnasium() -> None:
    if find_spec("gymnasium") is None:
        raise IconeError('Gymnasium is not installed; add it with: pip install "icone[gym]"')


def registered(id: str) -> "EnvSpec":
    """Unlike `gymnasium.make`, this imports no module that the id names, and picks no version."""
    need_gymnasium()
    from gymnasium import registry

    if id not in registry:
        latest = {spec.name: key for key, spec in registry.items() if not spec.namespace}
        same = [key for key in latest.values() if key.lower().startswith(id.lower())]
        raise unknown("Gymnasium environment", id, [*same, *latest.values()])
    return registry[id]


def portable_spec(id: str) -> "EnvSpec":
    """An argument for `gymnasium.make` that also works in workers, which lack the registration."""
    spec = registered(id)
    from gymnasium.envs.registration import load_env_creator

    entry: Any = spec.entry_point
    entry = load_env_creator(entry) if isinstance(entry, str) else entry
    return replace(spec, entry_point=entry)


def is_built_in(spec: "EnvSpec") -> bool:
    """Whether every process knows the environment, whatever it has imported."""
    entry = spec.entry_point
    home = entry if isinstance(entry, str) else getattr(entry, "__module__", "")
    return home.startswith("gymnasium.")


def made(spec: "EnvSpec", options: Mapping[str, Any]) -> "Env[Any, Any]":
    import gymnasium

    if ".mujoco." in str(spec.entry_point):
        import icone.worlds.compiling  # noqa: F401 (it keeps MuJoCo from writing a log file)
    given: Any = {k: str(v.absolute()) if isinstance(v, Path) else v for k, v in options.items()}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # or each episode would repeat them
            return gymnasium.make(spec, disable_env_checker=True, **given)
    except (gymnasium.error.Error, ImportError, OSError, TypeError, ValueError) as error:
        cause = " ".join(str(error).split(" was raised from ")[0].split())
        raise IconeError(f"cannot make {spec.id}: {cause}") from None


def without_time_limit(env: "Env[Any, Any]") -> "Env[Any, Any]":
    """A task's `steps` take the place of the limit that `gymnasium.make` puts outermost."""
    from gymnasium.wrappers import TimeLimit

    return env.env if isinstance(env, TimeLimit) else env
