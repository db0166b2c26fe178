"""icone's own network file: JSON with one element on each line."""

import json
import math
from typing import Any

from icone.declared import CODECS, Codec
from icone.errors import IconeError, unknown
from icone.formats.element_data import (
    LARGEST_ID,
    ElementReader,
    as_list,
    as_mapping,
    whole,
    write_element,
)
from icone.network import Network
from icone.network.integrity import assemble, check_size
from icone.network.limits import SCREENED_FROM_BYTES
from icone.network.naming import KINDS
from icone.network.tags import read_tags, write_tags

FORMAT = "icone network"
VERSION = 1
_KEYS = ["format", "version", "next_id", "defaults", "tags", *(f"{kind}s" for kind in KINDS)]


def network_to_data(net: Network) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "next_id": net.next_id,
        "defaults": write_element(net.defaults),
        "tags": write_tags(net.tags),
        **{f"{k}s": list(map(write_element, net.table(cls).values())) for k, cls in KINDS.items()},
    }


def network_from_data(data: Any) -> Network:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise IconeError(f'it is no icone network: it lacks "format": "{FORMAT}"')
    if not isinstance(found := data.get("version"), int | float):
        raise IconeError(f'its "version" should be a number, such as {VERSION}, not {found!r}')
    if found != VERSION:
        raise IconeError(
            f"it has format version {found!r}, and this icone reads {VERSION}; upgrade"
        )
    for key in sorted(data.keys() - _KEYS):
        raise unknown("key", key, _KEYS)
    reader, tables = ElementReader(), {k: as_list(data.get(f"{k}s", []), f"{k}s") for k in KINDS}
    check_size(len(tables["neuron"]), len(tables["synapse"]))
    net = assemble(Network, [reader.element(k, item) for k in KINDS for item in tables[k]])
    net.defaults = reader.defaults(data.get("defaults", {}))
    net.tags = read_tags(as_mapping(data.get("tags", {}), "tags"), "network")
    if type(next_id := whole(data.get("next_id", 0))) is not int or next_id > LARGEST_ID:
        raise IconeError(f"next_id must be an integer up to 2**62, not {repr(next_id)[:40]}")
    net.next_id = max(net.next_id, next_id)
    return net


def write_json(net: Network) -> str:
    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)

    def block(value: Any) -> str:
        if not (value and isinstance(value, list)):
            return line(value)
        return "[\n    " + ",\n    ".join(map(line, value)) + "\n  ]"

    entries = (f'  "{key}": {block(value)}' for key, value in network_to_data(net).items())
    # Half a surrogate pair has no UTF-8 form, and its Python escape is JSON's too.
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode(errors="backslashreplace").decode()


def read_json(content: bytes) -> Network:
    if len(content) > SCREENED_FROM_BYTES:
        _screen(content)
    try:
        return network_from_data(json.loads(content, parse_float=_finite, parse_constant=_finite))
    except RecursionError:
        raise IconeError("it is nested too deeply") from None
    except IconeError:
        raise
    except ValueError as error:
        raise IconeError(f"it is not valid JSON: {error}") from None


def _screen(content: bytes) -> None:
    """Parsing takes seconds and ten times the file's size, so first count its punctuation."""
    if b'"neurons"' not in content.replace(b"\0", b""):
        raise IconeError('it is no icone network: it has no "neurons"')
    ids, synapses = content.count(b'"id"'), content.count(b'"source"')
    # Modules, groups and constraints have ids too.
    check_size((ids - synapses) // 4, synapses)
    end = content[-100:].replace(b"\0", b"").rstrip()
    # In the layout that icone writes, the last brace begins a line. A name may hold braces.
    unclosed = content.startswith(b"{\n") and not end.endswith(b"\n}")
    if end[-1:] not in b"}" or (unclosed and content.count(b"{") > content.count(b"}")):
        raise IconeError("it is not valid JSON: it is cut short")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise IconeError(f"it holds {text[:20]}, and all numbers must be finite")
    return number


CODECS["network"] = Codec(Network, network_to_data, network_from_data)
