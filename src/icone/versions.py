"""The versions of the packages on which a result depends."""

from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

from icone import plugins

_LIBRARIES = "icone", "numpy", "numba", "mujoco", "cmaes", "gymnasium", "pydantic", "simpleeval"


def library_versions(*more: str) -> dict[str, str]:
    """Of those that are installed, and of all plug-ins."""
    versions, packages = {}, dict.fromkeys(each.package for each in plugins.installed())
    for name in *_LIBRARIES, *more, *packages:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions


def changed_versions(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """A package that only one side has does not count."""
    return {name: (old[name], new[name]) for name in old if new.get(name, old[name]) != old[name]}
