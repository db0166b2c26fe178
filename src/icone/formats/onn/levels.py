"""Update levels, which NERD takes from a neuron's `ODN` and from those of its synapses."""

from collections.abc import Iterable

from icone.errors import IconeError
from icone.formats.onn.values import Texts, at, quoted, read_integer
from icone.network.elements import Tags

LEVEL_PROPS = ("ODN", "FAST")
_USUAL = (0, 1)


def read_levels(props: Texts) -> Tags:
    """`level` and `level_span`, from props without prefixes."""
    name = next((name for name in LEVEL_PROPS if name in props), None)
    if name is None:
        return {}
    level, *span = map(read_integer, (props[name].strip() or "0").split(","))
    if len(span) > 1:
        raise IconeError(f"{quoted(props[name])} must be a level, or a level and a count")
    return _tags(level, *span)


def write_levels(tags: Tags) -> Texts:
    level, span = _run(tags)
    return {"ODN": str(level) if span == 1 else f"{level},{span}"}


def with_synapse_levels(neuron: Tags, synapses: Iterable[Texts]) -> Tags | None:
    """The first unbroken run of all the levels, or None if that is the neuron's own."""
    with at("the ODN of a synapse"):
        added = {_run(read_levels(props)) for props in synapses} - {_USUAL}
    runs = sorted({_run(neuron), *added})
    first = end = runs[0][0]
    for level, span in runs:
        if level <= end:
            end = max(end, level + span)
    return None if (first, end - first) == _run(neuron) else _tags(first, end - first)


def _run(tags: Tags) -> tuple[int, int]:
    return tags.get("level", 0), tags.get("level_span", 1)


def _tags(level: int, span: int = 1) -> Tags:
    return {"level": level} if span == 1 else {"level": level, "level_span": span}
