"""A generation's table, and all about one individual."""

import math
from typing import Any

from icone.errors import unknown
from icone.evolution.change import who_label
from icone.formats.svg.status import Status
from icone.network import Network
from icone.runs import Run
from icone.runs.ancestry import ModuleOrigin, ancestry, module_origins, offspring
from icone.runs.differences import Difference, differences, parent_network

Row = dict[str, Any]
PAGE = 50
MOST_DIFFERENCES = 2000
_SORTABLE = "number", "fitness", "validation", "neurons", "synapses", "offspring", "parent"


def table(
    run: Run, generation: int, sort: str = "fitness", descending: bool = True, offset: int = 0
) -> Row:
    rows = run.individuals(generation)
    counts = offspring(run, generation) if generation + 1 < run.status.generations else None
    for row in rows:
        row["offspring"] = None if counts is None else counts.get(row["number"], 0)
        row |= {f"objectives.{name}": value for name, value in row["objectives"].items()}
    objectives = [name for name in run.objectives(generation) if name not in _SORTABLE]
    if sort not in _SORTABLE and not sort.startswith("objectives."):
        raise unknown("column", sort, _SORTABLE)
    # What has no value comes last either way.
    sign = -1 if descending else 1
    rows.sort(key=lambda row: math.inf if row.get(sort) is None else sign * row[sort])
    offset = offset if offset < len(rows) else 0
    shown = [
        {name: row[name] for name in (*_SORTABLE, "objectives")} | {"made": _made(generation, row)}
        for row in rows[offset : offset + PAGE]
    ]
    about = {"generation": generation, "count": len(rows), "offset": offset, "page": PAGE}
    return about | {"objectives": objectives, "rows": shown}


def portrait(run: Run, generation: int, number: int) -> Row:
    itself, *ancestors = ancestry(run, generation, number)
    net = run.network(generation, number)
    starts = {"initial": "the initial network", "inserted": "the inserted network"}
    source = starts.get(itself["origin"]) or f"its parent, {who_label(itself['parent'])}"
    found = [_differences(source, parent_network(run, generation, number), net)]
    if itself["crossed"] and (mate := itself["mate"]):
        found.append(_differences(f"its mate, {who_label(mate)}", run.network(*mate), net))
    origins, is_copy = module_origins(run, generation, number), Status(net).is_copy
    return run.individuals(generation)[number] | {
        "generation": generation,
        "ancestors": [each | {"made": _how(each)} for each in ancestors],
        "origins": [_origin(each) for each in origins if not is_copy(each.module)],
        "differences": found,
    }


def _made(generation: int, row: Row) -> str:
    if not generation:
        return "varying the initial network" if row["varied"] else "copying the initial network"
    first, mate = (n if n is None or n >= 0 else "a newcomer" for n in (row["parent"], row["mate"]))
    if row["crossed"]:
        return f"crossing {first} and {mate}"
    return f"{'mutating' if row['varied'] else 'copying'} {first}"


def _how(ancestor: Row) -> str:
    usual = "crossed" if ancestor["crossed"] else "mutated" if ancestor["varied"] else "copied"
    return str(ancestor["origin"] or usual)


def _origin(origin: ModuleOrigin) -> Row:
    source = origin.donor or (origin.generation, origin.number)
    text = {
        "initial": "the initial network",
        "crossover": f"{who_label(source)}, by crossover",
    }.get(
        origin.how,
        f"{who_label(source)}, {'by mutation' if origin.how == 'mutation' else 'inserted'}",
    )
    return {"module": origin.name, "text": text, "source": source}


def _differences(source: str, old: Network, new: Network) -> Row:
    """Without the copies that the mask makes of each, which are only counted."""
    before, after, found = Status(old), Status(new), differences(old, new)
    found = [each for each in found if not _is_bookkeeping(each)]
    sides = [(each, before if each.how == "removed" else after) for each in found]
    own = [d for d, side in sides if not (side.is_copy(d.id) or side.is_dependent(d.id))] or found
    counts = {"count": len(own), "copies": len(found) - len(own)}
    return {"from": source, **counts, "rows": list(map(_row, own[:MOST_DIFFERENCES]))}


def _is_bookkeeping(found: Difference) -> bool:
    """A constraint has paired a new neuron, or an element was removed and made again."""
    if found.how != "changed":
        return False
    tags = [(side.get("tags") or {}) | {"born": 0} for side in (found.before, found.after)]
    return found.kind == "constraint" or (list(found.after) == ["tags"] and tags[0] == tags[1])


def _row(found: Difference) -> Row:
    before, after = _brief(found.before), _brief(found.after)
    what = found.how if found.how in ("added", "removed") else "changed"
    detail, mark = {
        "added": (after, "new"),
        "removed": (before, ""),
        "value": (f"{before or 'none'} → {after or 'none'}", f"was {before or 'none'}"),
    }.get(found.how) or (", ".join(found.after), "changed")
    return {"id": found.id, "name": found.label, "what": what, "detail": detail, "mark": mark}


def _brief(value: object) -> str:
    return f"{value:.3g}".replace("-", "−") if isinstance(value, float) else ""
