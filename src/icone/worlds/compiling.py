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


def compile_model(source: str | Path, felt: tuple[str, ...] | None) -> mujoco.MjModel:
    """The model of a file or of XML text. It is cached and shared, so never change it.

    Contact forces are measured on the bodies named in `felt`, or on all if that is None.
    """
    files = model_files(source) if isinstance(source, Path) else []
    return _compile(source, felt, tuple(file.stat().st_mtime_ns for file in files))


def model_files(file: Path) -> list[Path]:
    """The file itself, and the includes, meshes and textures that it names and that exist."""
    with _explained(file):
        named = mujoco.mju_getXMLDependencies(str(file))
    return sorted({file, *filter(Path.is_file, map(Path, map(os.path.normpath, named)))})


@functools.lru_cache(maxsize=16)
def _compile(
    source: str | Path, felt: tuple[str, ...] | None, _edited: tuple[int, ...]
) -> mujoco.MjModel:
    with _explained(source):
        if isinstance(source, Path):
            spec = mujoco.MjSpec.from_file(str(source))
        else:
            spec = mujoco.MjSpec.from_string(source)
        # Sleep keeps state outside the rows that a batch saves for each trial.
        spec.option.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)
        for body in [body.name for body in spec.bodies[1:]] if felt is None else felt:
            if body:
                spec.add_sensor(
                    name=CONTACT_PREFIX + body,
                    type=mujoco.mjtSensor.mjSENS_CONTACT,
                    reftype=mujoco.mjtObj.mjOBJ_BODY,
                    refname=body,
                    intprm=_NET_FORCE,
                )
        return spec.compile()


@contextmanager
def _explained(source: str | Path) -> Iterator[None]:
    try:
        # Every worker would repeat the compiler's remarks on deprecated attributes.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except (ValueError, mujoco.FatalError) as error:
        where = source if isinstance(source, Path) else "the model's XML"
        raise IconeError(f"cannot load {where}: {' '.join(str(error).split())}") from None
