"""Finding elements by name or pattern, and pairing the members of two modules by name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from icone.errors import IconeError, listing, unknown
from icone.network.elements import Attachment, Element, Group, Module, Neuron, Synapse
from icone.network.genome import Genome

Ref = int | str
"""An element: what a call returned for it, its name, or `"source->target"` for a synapse."""
Refs = Ref | Iterable[Ref]
"""Any number of elements. Names may hold the wildcards `*` and `?`."""
Kind = Literal["neuron", "synapse", "group", "module", "constraint"]

KINDS: dict[Kind, type[Element]] = {
    "neuron": Neuron,
    "synapse": Synapse,
    "group": Group,
    "module": Module,
    "constraint": Attachment,
}
_KIND_OF = {cls: kind for kind, cls in KINDS.items()}
ARROW = "->"


def kind_of(element: Element) -> Kind:
    return _KIND_OF[type(element)]


def find(net: Genome, pattern: str, kinds: Sequence[Kind]) -> list[int]:
    """The elements of these kinds that have this name, or else match it as a pattern."""
    tables = [net.table(KINDS[kind]) for kind in kinds]
    names = net.index.named
    named = [id for id in names.get(pattern, ()) if any(id in t for t in tables)]
    if named:
        return named
    if ARROW in pattern and "synapse" in kinds:
        return _find_synapses(net, pattern)
    if "*" not in pattern and "?" not in pattern and "constraint" not in kinds:
        return []
    # Not fnmatch: brackets are common in the names of sensors.
    matches = re.compile(re.escape(pattern).replace(r"\*", ".*").replace(r"\?", ".")).fullmatch
    found = [id for name in filter(matches, _starting_like(net, pattern)) for id in names[name]]
    # The groups that a pattern once gathered are named after it, and would match it.
    found = [id for id in found if not (id in net.groups and net.label(id).startswith("["))]
    if "constraint" in kinds:
        found += [id for id, a in net.constraints.items() if not a.name and matches(net.label(id))]
    return sorted(id for id in found if any(id in table for table in tables))


def _starting_like(net: Genome, pattern: str) -> list[str]:
    return net.index.names_from(re.split(r"[*?]", pattern)[0])


def select(net: Genome, refs: Refs, kinds: Sequence[Kind]) -> list[int]:
    """The ids of all elements referred to. A reference to nothing is an error."""
    what = " or ".join(kinds) if len(kinds) < 4 else "element"
    if isinstance(refs, bool | bytes) or not isinstance(refs, int | str | Iterable):
        raise IconeError(f"{refs!r} is no {what}; give a name, or what a call returned")
    if not isinstance(refs, int | str):
        if isinstance(refs, tuple(KINDS.values())):
            return select(net, refs.id, kinds)  # type: ignore[attr-defined]
        return list(dict.fromkeys(id for ref in refs for id in select(net, ref, kinds)))
    if isinstance(refs, int):
        if (kind := kind_of(net.element(refs))) not in kinds:
            raise IconeError(f"{net.label(refs)} is a {kind}, not a {what}")
        return [refs]
    if found := find(net, refs, kinds):
        return found
    named = [kind for kind in kinds if kind != "synapse" or ARROW in refs or len(kinds) == 1]
    raise unknown(what, refs, (net.label(id) for kind in named for id in net.table(KINDS[kind])))


def select_one(net: Genome, ref: Refs, kinds: Sequence[Kind]) -> int:
    found = select(net, ref, kinds)
    if len(found) != 1:
        names = listing(map(net.label, found))
        raise IconeError(f"{ref!r} must name one element, but names {len(found)}: {names}")
    return found[0]


def local_name(net: Genome, id: int, container: int) -> str:
    """A name without the container's part in it: `plate3/angle` in `plate3` is `angle`."""
    name, around = net.label(id), net.container(container).name
    if around and around in name:
        return name.replace(around, "", 1).strip("/_-. ")
    return name.rpartition("/")[2]


def pair_by_name(
    net: Genome, copies: Sequence[int], masters: Sequence[int], sides: tuple[int, int]
) -> dict[int, int]:
    """Copy → master for the members of two containers whose names leave no doubt.

    Names are compared without their container's name, then without what all on a side share
    at the start and the end, then with "left" and "right" taken as one word.
    """
    pairs: dict[int, int] = {}
    for attempt in range(3):
        taken = set(pairs.values())
        left = [[id for id in copies if id not in pairs], [id for id in masters if id not in taken]]
        if not all(left):
            break
        keyed = [_keys(net, ids, side, attempt) for ids, side in zip(left, sides, strict=True)]
        pairs |= {copy: keyed[1][key] for key, copy in keyed[0].items() if key in keyed[1]}
    return pairs


def module_by_module(net: Genome, copy: int, master: int) -> dict[int, int]:
    """Two groups of equally many modules pair in the order in which they list them."""
    own, other = net.groups.get(copy), net.groups.get(master)
    if own and other and not own.neurons and len(own.modules) == len(other.modules):
        return dict(zip(own.modules, other.modules, strict=True))
    return {}


def _keys(net: Genome, ids: list[int], side: int, attempt: int) -> dict[tuple[str, str], int]:
    roles = [net.neurons[id].role if id in net.neurons else "module" for id in ids]
    if attempt == 0:
        names = [local_name(net, id, side) for id in ids]
    else:
        # Hidden neurons are cheap to copy; only the robot's own need the looser comparisons.
        ids = [id for id, role in zip(ids, roles, strict=True) if role in ("sensor", "motor")]
        roles = [net.neurons[id].role for id in ids]
        names = [net.label(id) for id in ids]
        names = _distinctive(names) if attempt == 1 else [_SIDE.sub("", name) for name in names]
    keys = list(zip(roles, names, strict=True))
    counts = Counter(keys)
    return {key: id for key, id in zip(keys, ids, strict=True) if counts[key] == 1}


_SIDE = re.compile("left|right", re.IGNORECASE)


def _distinctive(names: list[str]) -> list[str]:
    for _ in range(2):
        columns = zip(*names, strict=False)
        shared = sum(1 for _ in takewhile(lambda letters: len(set(letters)) == 1, columns))
        names = [name[shared:][::-1] for name in names]
    return names


def _find_synapses(net: Genome, pattern: str) -> list[int]:
    source, _, target = (part.strip() for part in pattern.partition(ARROW))
    higher_order = target.startswith("(") and target.endswith(")")
    targets = (
        find(net, target[1:-1], ["synapse"]) if higher_order else find(net, target, ["neuron"])
    )
    sources = set(find(net, source, ["neuron"]))
    return sorted(
        id for end in targets for start, id in net.incoming(end).items() if start in sources
    )
