"""The options that several commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from icone.errors import IconeError

RunFolder = Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting; see check --settings."),
]
Generations = Annotated[int | None, typer.Option(help="Stop when the run has this many.")]
WorkerCount = Annotated[int | None, typer.Option(help="Processes. By default, one for each core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace what exists.")]
_WORDS = {"true": True, "false": False, "none": None, "null": None}


def refuse_existing(*paths: Path | None, force: bool) -> None:
    for path in paths:
        if path and path.exists() and not force:
            raise IconeError(f"{path} exists; choose another name, or add --force")


def parse_settings(assignments: list[str] | None) -> dict[str, Any]:
    settings = {}
    for assignment in assignments or ():
        key, equals, text = assignment.partition("=")
        if not equals:
            raise IconeError(f"--set takes KEY=VALUE, not {assignment!r}")
        settings[key] = _value(text.strip())
    return settings


def _value(text: str) -> Any:
    """JSON, or items with commas between them, or else the text itself."""
    try:
        return json.loads(text)
    except ValueError:
        if "," in text or text.startswith("["):
            return [_value(item.strip()) for item in text.strip("[]()").split(",") if item.strip()]
        return _WORDS.get(text.lower(), text)
