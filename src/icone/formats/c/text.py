"""Users' names as C identifiers and comments, and the layout of lines."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

Key = TypeVar("Key")

WIDTH = 100
_LONGEST_WORD, _LONGEST_COMMENT = 40, 400


def word(name: str) -> str:
    """Lower-case ASCII letters, digits and single underscores. It may be empty."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "_", plain.lower())[-_LONGEST_WORD:].strip("_")


def distinct_words(names: Mapping[Key, str]) -> dict[Key, str]:
    """A word for each name. One that is empty or taken gets a number."""
    words = {key: word(name) for key, name in names.items()}
    wanted, taken = set(words.values()), {""}
    for key, stem in words.items():
        number = 1
        while words[key] in taken or (number > 1 and words[key] in wanted):
            number += 1
            words[key] = f"{stem or 'unnamed'}_{number}"
        taken.add(words[key])
    return words


def comment(text: str) -> str:
    """One line, in which nothing opens or ends a comment or forms a trigraph."""
    shown = "".join(char if char.isprintable() else " " for char in text)
    shown = shown if len(shown) <= _LONGEST_COMMENT else shown[:_LONGEST_COMMENT] + "..."
    return "/* " + re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", shown) + " */"


def block_comment(*paragraphs: str) -> list[str]:
    """For text of our own. A paragraph with line breaks is kept as it is."""
    lines: list[str] = []
    for paragraph in filter(None, paragraphs):
        wrapped = paragraph.split("\n") if "\n" in paragraph else textwrap.wrap(paragraph, 92)
        lines += [" *", *(f" * {line}".rstrip() for line in wrapped)]
    return ["/" + lines[1][1:], *lines[2:], " */"]


def annotated(rows: Sequence[tuple[str, str]]) -> list[str]:
    """Lines of code with their comments in a column."""
    width = max((len(code) for code, note in rows if note), default=0)
    return [f"{code:{width}} {comment(note)}" if note else code for code, note in rows]


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" if line else "" for text in lines for line in text.split("\n")]


def braced(head: str, body: Iterable[str], tail: str = "") -> list[str]:
    return [f"{head} {{".lstrip(), *indented(body), "}" + tail]


def call(name: str, arguments: Sequence[str], used: int = 0) -> str:
    """On one line if that fits after `used` columns, and else with the arguments below."""
    line = f"{name}({', '.join(arguments)})"
    if used + len(line) < WIDTH:
        return line
    rows = [""]
    for argument in arguments:
        if rows[-1] and len(rows[-1]) + len(argument) > WIDTH - 16:
            rows.append("")
        rows[-1] += f"{argument}, "
    return "\n".join([f"{name}(", *indented(row.rstrip() for row in rows)])[:-1] + ")"


def identifiers(code: str) -> set[str]:
    return set(re.findall(r"[A-Za-z_]\w*", re.sub(r"/\*.*?\*/|//[^\n]*", " ", code, flags=re.S)))


def function(signature: str, body: Sequence[str], parameters: Iterable[str] = ()) -> str:
    """Those of `parameters` that the body does not use are marked as unused."""
    used = identifiers("\n".join(body))
    unused = [f"(void){name};" for name in parameters if name not in used]
    return "\n".join([signature, *braced("", [*unused, *body])])
