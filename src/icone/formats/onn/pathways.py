"""Synaptic pathways, which NERD knows only as permitted pairs of modules."""

from itertools import product

from icone.formats.onn.context import Context
from icone.formats.onn.values import Unwritable, read_id_pairs, write_id_pairs
from icone.network.genome import Genome
from icone.network.pathways import TYPE_PREFIX
from icone.network.tag_table import Pathways


def read_pathways(text: str, context: Context) -> Pathways:
    rows = tuple(
        (source, target, 1.0)
        for pair in read_id_pairs(text)
        for source, target in product(*(context.ids.all("module", end) for end in pair))
    )
    return rows or _all_closed(context)


def write_pathways(rows: Pathways, context: Context) -> str:
    if rows == _all_closed(context):
        return ""
    if not rows or any(likelihood == 0 for _, _, likelihood in rows):
        raise Unwritable("NERD can only allow pathways, not forbid them")
    ends = [[_modules(context.net, end) for end in row[:2]] for row in rows]
    pairs = dict.fromkeys(pair for sources, targets in ends for pair in product(sources, targets))
    return write_id_pairs((context.ids.of(a), context.ids.of(b)) for a, b in pairs)


def _all_closed(context: Context) -> Pathways:
    """NERD's empty list permits nothing, where icone's would permit everything."""
    return () if context.everything is None else ((context.everything, context.everything, 0.0),)


def _modules(net: Genome, end: int | str) -> list[int]:
    if isinstance(end, str):
        wanted = end.removeprefix(TYPE_PREFIX)
        return [id for id, module in net.modules.items() if wanted in module.tags.get("types", ())]
    if (group := net.groups.get(end)) is None:
        return [end] * (end in net.modules)
    if group.neurons or group.everything:
        raise Unwritable(f"NERD's pathways join modules, and {net.label(end)} is a group")
    return list(group.modules)
