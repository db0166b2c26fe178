"""Reading the options of `icone steer`."""

import ast
import re
from pathlib import Path
from typing import Any, cast

from icone import constraints, plugins
from icone.assignments import parse_settings
from icone.declared import needed_class
from icone.errors import IconeError, unknown
from icone.network import Constraint
from icone.network.naming import ARROW
from icone.runs import Run
from icone.runs.fitness_source import code_in, file_on_disk


def code(folder: Path, file: Path | None, reload: bool, class_name: str | None) -> dict[str, str]:
    if reload and file:
        raise IconeError("give only one of --fitness and --reload")
    if reload and not (file := file_on_disk(Run(folder))):
        raise IconeError(f"{folder} knows no file of yours to reload; give one by --fitness")
    if class_name and not file:
        raise IconeError("--class chooses from new code; give that by --fitness or --reload")
    return code_in(file) if file else {}


def fields_by_name(option: str, given: list[str] | None) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for text in given or ():
        if not (parts := re.fullmatch(r"(.+?):\s*(\w+=.*)", text)):
            raise IconeError(f"{option} takes NAME:FIELD=VALUE, not {text!r}")
        found.setdefault(parts[1].strip(), {}).update(parse_settings([parts[2]]))
    return found


def constraint(text: str) -> tuple[str, Constraint]:
    """An owner, and a constraint as Python would write it with literal values."""
    form = f"--add takes OWNER:CONSTRAINT, such as 'leg1:Clone(\"leg0\")', not {text!r}"
    if not (parts := re.fullmatch(r"(.+?):\s*(\w+)(\(.*\))?", text.strip())):
        raise IconeError(form)
    known = {plugin.name: plugin.full_name for plugin in plugins.of_kind("constraints")} | {
        name: name
        for name, cls in vars(constraints).items()
        if isinstance(cls, type) and issubclass(cls, Constraint)
    }
    if parts[2] not in known:
        raise unknown("constraint", parts[2], known)
    try:
        call: Any = ast.parse(f"f{parts[3] or '()'}", mode="eval").body
        values = list(map(ast.literal_eval, call.args))
        fields = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
    except (SyntaxError, ValueError, AttributeError):
        raise IconeError(form) from None
    return parts[1].strip(), cast(Constraint, needed_class(known[parts[2]])(*values, **fields))


def pathways(given: list[str] | None, likelihood: float) -> list[tuple[str, str, float]]:
    found = []
    for text in given or ():
        source, arrow, target = text.partition(ARROW)
        if not arrow:
            raise IconeError(f"a pathway is SOURCE{ARROW}TARGET, not {text!r}")
        found.append((source.strip(), target.strip(), likelihood))
    return found


def individual(text: str) -> tuple[int, int]:
    if not (parts := re.fullmatch(r"(\d+):(\d+)", text.strip())):
        raise IconeError(f"an individual is GENERATION:NUMBER, such as 12:3, not {text!r}")
    return int(parts[1]), int(parts[2])
