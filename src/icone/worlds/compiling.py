"""Compiling MJCF into the model that every engine reads."""

import functools
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import mujoco

from icone.errors import IconeError
from icone.worlds.mjcf import CONTACT_PREFIX

_NET_FORCE = [1 << int(mujoco.mjtConDataField.mjCONDATA_FORCE), 3, 1]  # data, reduce, num


def _silence_mujoco() -> None:
    """Its errors reach us as exceptions, and its warnings as failed trials."""
    config = mujoco.MjLogConfig.get()
    config.logto_console = config.logto_file = False
    config.set()


_silence_mujoco()


def load_model(
    source: str | Path, felt: tuple[str, ...] | None, reshapable: bool
) -> tuple[mujoco.MjSpec, mujoco.MjModel]:
    """`parse` and its compiled model. They are cached and shared, so never change them."""
    files = model_files(source) if isinstance(source, Path) else []
    return _load(source, felt, reshapable, tuple(file.stat().st_mtime_ns for file in files))


def parse(source: str | Path, felt: tuple[str, ...] | None, reshapable: bool) -> mujoco.MjSpec:
    """`read`, and then `instrument`."""
    instrument(spec := read(source), felt, reshapable)
    return spec


def read(source: str | Path) -> mujoco.MjSpec:
    """The description in a file or in XML text."""
    with explained(source):
        if not isinstance(source, Path):
            return mujoco.MjSpec.from_string(source)
        if source.suffix.lower() != ".mjcf" and source.suffix != ".XML":
            return mujoco.MjSpec.from_file(str(source))
        # MuJoCo picks its reader by the extension, and does not know these.
        return mujoco.MjSpec.from_file(f"{source}.xml", {f"{source}.xml": source.read_bytes()})


def instrument(spec: mujoco.MjSpec, felt: tuple[str, ...] | None, reshapable: bool) -> None:
    """Contact forces are measured on the bodies named in `felt`, or on all if that is None."""
    # Sleep keeps state outside the rows that a batch saves for each trial.
    spec.option.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)
    for body in spec.bodies[1:] if reshapable else ():
        body.simple = False  # or a body's shape would decide the size of the mass matrix
    for name in [body.name for body in spec.bodies[1:]] if felt is None else felt:
        if name:
            spec.add_sensor(
                name=CONTACT_PREFIX + name,
                type=mujoco.mjtSensor.mjSENS_CONTACT,
                reftype=mujoco.mjtObj.mjOBJ_BODY,
                refname=name,
                intprm=_NET_FORCE,
            )


def compile_spec(spec: mujoco.MjSpec, source: str | Path = "") -> mujoco.MjModel:
    """The model, or an error that names `source` if that is a file."""
    with explained(source):
        return spec.compile()


def model_files(file: Path) -> list[Path]:
    """The file itself, and the includes, meshes and textures that it names and that exist."""
    with explained(file):
        named = mujoco.mju_getXMLDependencies(str(file))
    return sorted({file, *filter(Path.is_file, map(Path, map(os.path.normpath, named)))})


@functools.lru_cache(maxsize=16)
def _load(
    source: str | Path, felt: tuple[str, ...] | None, reshapable: bool, _edited: tuple[int, ...]
) -> tuple[mujoco.MjSpec, mujoco.MjModel]:
    spec = parse(source, felt, reshapable)
    return spec, compile_spec(spec, source)


@contextmanager
def explained(source: str | Path) -> Iterator[None]:
    """Turns MuJoCo's errors into one line that names the source."""
    try:
        # Every worker would repeat the compiler's remarks on deprecated attributes.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except (ValueError, mujoco.FatalError) as error:
        where = source if isinstance(source, Path) else "the model's XML"
        raise IconeError(f"cannot load {where}: {' '.join(str(error).split())}") from None
