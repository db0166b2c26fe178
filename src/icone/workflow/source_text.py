"""Pieces of the Python source that `icone new` writes."""

from collections.abc import Iterator, Mapping
from typing import Any

from icone.zoo.anatomy.spelling import WIDTH, text


def arguments(settings: Mapping[str, Any], comments: Mapping[str, str]) -> Iterator[str]:
    for name, value in settings.items():
        comment = f"  # {comments[name]}" if name in comments else ""
        line = f"{name}={literal(value)},{comment}"
        if isinstance(value, dict) and len(line) + 4 > WIDTH:
            yield f"{name}={{{comment}"
            yield from (f"    {text(key)}: {literal(item)}," for key, item in value.items())
            yield "},"
        else:
            yield line


def literal(value: object) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{text(key)}: {literal(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return text(value) if isinstance(value, str) else repr(value)


def sorted_imports(lines: list[str]) -> str:
    ordered = sorted(set(lines), key=lambda line: (line.startswith("from"), line))
    groups = [[line for line in ordered if ("icone" in line) == own] for own in (False, True)]
    return "\n\n".join("\n".join(group) for group in groups if group)
