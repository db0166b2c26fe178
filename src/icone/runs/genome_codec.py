"""An individual's genome in the database: a diff, as compressed JSON."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from icone.formats.element_data import ElementReader, write_element
from icone.network.diff import Diff
from icone.network.naming import kind_of
from icone.network.tags import read_tags, write_tags


def encode(diff: Diff, acquired: Mapping[int, float]) -> bytes:
    data: dict[str, Any] = {
        "next_id": diff.next_id,
        # Ids and values apart, since that compresses better than pairs.
        "values": diff.values and [list(diff.values), list(diff.values.values())],
        "elements": [[kind_of(element), write_element(element)] for element in diff.elements],
        "removed": diff.removed,
        "acquired": list(acquired.items()),
    }
    data = {key: value for key, value in data.items() if value}
    if diff.tags is not None:
        data["tags"] = write_tags(diff.tags)
    if diff.defaults is not None:
        data["defaults"] = write_element(diff.defaults)
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 3)


def decode(blob: bytes, reader: ElementReader) -> tuple[Diff, dict[int, float]]:
    data = json.loads(zlib.decompress(blob))
    diff = Diff(
        values=dict(zip(*data.get("values", ((), ())), strict=True)),
        elements=[reader.element(kind, element) for kind, element in data.get("elements", ())],
        removed=data.get("removed", []),
        next_id=data["next_id"],
        tags=read_tags(data["tags"], "network") if "tags" in data else None,
        defaults=reader.defaults(data["defaults"]) if "defaults" in data else None,
    )
    return diff, dict(data.get("acquired", ()))
