"""Writes the reference from the declarations of classes and tags."""

import importlib
import inspect
from collections.abc import Iterable, Iterator, Sequence

from wording import describe_default, describe_type

from icone.declared import Declared
from icone.network import Constraint
from icone.network.models import Activation, SynapseModel, Transfer
from icone.network.tag_table import TAGS

SECTIONS: list[tuple[str, str, type[Declared]]] = [
    ("Constraints", "icone.constraints", Constraint),
    ("Variation", "icone.variation", Declared),
    ("Evolution", "icone.evolution", Declared),
    ("Transfer functions", "icone.network.models", Transfer),
    ("Activation functions", "icone.network.models", Activation),
    ("Synapse models", "icone.network.models", SynapseModel),
]
INTRODUCTION = """# Reference

Every setting of icone's classes, and every tag. `python docs/tools/generate.py` writes this page
from their declarations. For examples, see [masks](masks.md) and [controllers](controllers.md)."""
ABOUT_TAGS = """## Tags

A tag is a keyword of `net.set`, `net.add_neuron` and the other calls. On a module or group, an
**inherited** tag holds for all that is inside. Clones have their master's **cloned** tags."""


def reference() -> str:
    sections = [(title, package, _classes(package, base)) for title, package, base in SECTIONS]
    contents = [
        (_link(title), ", ".join(_link(c.__name__) for c in found)) for title, _, found in sections
    ]
    parts = [INTRODUCTION, _table(["Section", "Classes"], [*contents, (_link("Tags"), "")])]
    for title, package, classes in sections:
        parts += [f"## {title}", f"Import these from `{package}`."]
        parts += [part for cls in classes for part in _entry(cls, title)]
    tags = [
        (
            f"`{tag.name}`",
            describe_type(tag.type),
            ", ".join(tag.on.split()),
            ", ".join(["inherited"] * tag.inherited + ["cloned"] * tag.cloned),
            tag.description,
        )
        for tag in TAGS.values()
    ]
    parts += [ABOUT_TAGS, _table(["Tag", "Value", "On", "Spreads", "Meaning"], tags)]
    return "\n\n".join(parts) + "\n"


def _classes(package: str, base: type[Declared]) -> list[type[Declared]]:
    module = importlib.import_module(package)
    exported = [getattr(module, name) for name in module.__all__]
    found = [cls for cls in exported if isinstance(cls, type) and issubclass(cls, base)]
    return [cls for cls in found if cls is not base]


def _entry(cls: type[Declared], section: str) -> Iterator[str]:
    # A class that shares its section's name would take the section's anchor.
    yield f"### {cls.__name__}" + " settings" * (cls.__name__ == section)
    yield inspect.cleandoc(cls.__doc__ or "")
    rows = []
    for name, field in cls.model_fields.items():
        kind = field.annotation
        declared = isinstance(kind, type) and issubclass(kind, Declared)
        meaning = field.description or (kind.summary() if declared else "")  # type: ignore[union-attr]
        default = (
            "required"
            if field.is_required()
            else describe_default(field.get_default(call_default_factory=True))
        )
        by_position = ", by position" * (name in cls.positional)
        rows.append(
            (f"`{name}`", describe_type(kind, field.metadata), default + by_position, meaning)
        )
    if rows:
        yield _table(["Setting", "Value", "Default", "Meaning"], rows)


def _link(heading: str) -> str:
    return f"[{heading}](#{heading.lower().replace(' ', '-')})"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return (
            "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"
        )

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])
