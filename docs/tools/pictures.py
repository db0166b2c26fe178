"""Draws each picture of a page from the example above it."""

import contextlib
import io
import re
import tempfile
from pathlib import Path
from typing import Any

from icone.formats.svg import write_svg

_EXAMPLE_OR_PICTURE = re.compile(r"^```python\n(.*?)^```|\]\((images/\w+\.svg)\)", re.M | re.S)


def pictures(page: Path) -> dict[str, str]:
    """Each SVG that the page shows → a drawing of the examples' `net` at that point."""
    parts = _EXAMPLE_OR_PICTURE.findall(page.read_text(encoding="utf-8"))
    last = max(index for index, (_, picture) in enumerate(parts) if picture)
    names: dict[str, Any] = {"__name__": "example"}
    drawn = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for example, picture in parts[: last + 1]:
            if picture:
                drawn[picture] = write_svg(names["net"])
            else:
                exec(example, names)
    return drawn
