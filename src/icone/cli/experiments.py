"""The commands that list and start experiments."""

from pathlib import Path
from typing import Annotated

import typer

from icone.cli.options import AsJson
from icone.cli.output import reporting, table
from icone.errors import IconeError


def list_all(as_json: AsJson = False) -> None:
    """List the built-in experiments and the library's modules."""
    from icone.zoo.catalogue import experiments
    from icone.zoo.library import Library

    library = Library()
    found = {"experiments": experiments(), "modules": {n: library.description(n) for n in library}}
    with reporting(as_json) as report:
        lines = [line for kind in found for line in (kind.title(), *table(found[kind].items()))]
        descriptions = found["experiments"] | found["modules"]
        report({kind: list(found[kind]) for kind in found} | {"descriptions": descriptions}, lines)


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE.py", help="The file to create.")],
    like: Annotated[
        str, typer.Option(metavar="EXPERIMENT", help="The built-in experiment to start from.")
    ] = "chain-neighbours",
) -> None:
    """Write a short experiment file to edit."""
    from icone.zoo.catalogue import experiment_file

    if file.suffix != ".py":
        raise IconeError(f"an experiment is a .py file, not {file}")
    text = experiment_file(like).read_bytes()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as created:
            created.write(text)
    except OSError as error:
        raise IconeError(
            f"cannot create {file}: {error.strerror.lower() if error.strerror else error}"
        ) from None
    print(f"Wrote {file}. Edit it, then: icone check {file}, and icone run {file}")
