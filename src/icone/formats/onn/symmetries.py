"""`Symmetry`, `Clone` and `ConnectionSymmetry`."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from icone.constraints import Clone, ConnectionSymmetry, Mirror, RingSymmetry
from icone.errors import IconeError
from icone.formats.onn.context import Context
from icone.formats.onn.values import (
    Call,
    Texts,
    Unwritable,
    quoted,
    read_id_pairs,
    read_letters,
    write_id_pairs,
)
from icone.network import Constraint
from icone.network.constraint import bound
from icone.network.elements import Attachment
from icone.network.families import families
from icone.network.genome import Genome
from icone.network.graft import contents

COPY_MARK = "_ConstraintSlave"
"""NERD's mutations spare what carries this tag, and never take it away."""
_POOLED = ("Symmetry", "Clone")
_DIRECTIONS = {"i": "incoming", "o": "outgoing", "m": "mutual"}
_SUFFIXES = {"s": "structure", "r": "any_sign"}
_LAYOUTS = {"h": "horizontal", "v": "vertical", "hv": "both"}


def pool_references(calls: Iterable[Call], context: Context) -> None:
    """NERD looks for the pairs of each symmetry in the lists of all."""
    partners: dict[int, list[int]] = {}
    for call in calls:
        for first, second in _pairs(call.params, context) if call.name in _POOLED else ():
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)
    context.partners = partners


def cloned_elements(net: Genome, attachments: Iterable[Attachment]) -> set[int]:
    """All that a clone owns, with the synapses at its neurons."""
    owners = [a.owner for a in attachments if isinstance(a.constraint, Clone)]
    found = {id for owner in owners for id in (owner, *contents(net, owner))}
    return found | {s.id for s in net.synapses.values() if s.source in found or s.target in found}


def read_clone(params: Texts, owner: int, context: Context) -> list[Constraint]:
    net, master = context.net, context.ids.one("group", params.get("TargetId", "0"))
    copies, masters = contents(net, owner), contents(net, master)
    if owner == master or owner in masters or master in copies or copies.keys() & masters:
        raise IconeError("the two sides overlap")
    own = _pairs(params, context)
    pooled = [(copy, other) for copy in copies for other in context.partners.get(copy, ())]
    copy_of: dict[int, int] = {}
    for copy, original in [*(p if p[0] in copies else p[::-1] for p in own), *pooled]:
        if copy in copies and original in masters and original not in copy_of:
            copy_of[original] = copy
            del copies[copy]
    mode = read_letters(params.get("Mode", ""), "iomIOMs")
    fields = _likenesses(mode.replace("s", ""))
    if "s" in mode:
        fields = dict.fromkeys([*fields, "weights"], "structure")
    fields |= {"sensors": False, "tags": "essential"}
    fields["pairs"] = tuple((copy, original) for original, copy in copy_of.items())
    if layout := "".join(sorted(set(read_letters(params.get("Layout", ""), "hv")))):
        return [Mirror(master=master, **fields, layout=_LAYOUTS[layout])]  # type: ignore[arg-type]
    return [Clone(master=master, **fields)]


def write_clone(clone: Clone, owner: int, context: Context) -> tuple[int, Call]:
    loose = clone.weights == "structure"
    allowed = {None, "structure"} if loose else {None, "same", "opposite"}
    for name in _DIRECTIONS.values():
        _require(name, getattr(clone, name), allowed)
    _require("weights", clone.weights, {"same", "structure"})
    _require("biases", clone.biases, {None, clone.weights})
    mode = _mode(clone).replace("s", "") + "s" * loose
    params = _params(bound(clone.master), clone.living_pairs(context.net).items(), mode, context)
    if isinstance(clone, Mirror):
        layout = next(letters for letters, name in _LAYOUTS.items() if name == clone.layout)
        return owner, Call("Symmetry", params | {"Layout": layout})
    return owner, Call("Clone", params)


def read_connection_symmetry(params: Texts, owner: int, context: Context) -> list[Constraint]:
    net, master = context.net, context.ids.one("group", params.get("TargetId", "0"))
    copies, masters = set(net.members(owner)), set(net.members(master))
    fitting = [(c, m) for c, m in _pairs(params, context) if c in copies and m in masters]
    pairs = tuple(dict.fromkeys(fitting))
    if not len(pairs) == len(dict(pairs)) == len({original for _, original in pairs}):
        raise IconeError("a neuron has two partners on one side of References")
    fields = _likenesses(read_letters(params.get("Mode", ""), "iomIOMsr"))
    return [ConnectionSymmetry(master=master, pairs=pairs, **fields)]


def write_connection_symmetry(
    symmetry: ConnectionSymmetry, owner: int, context: Context
) -> tuple[int, Call]:
    for name in _DIRECTIONS.values():
        _require(name, getattr(symmetry, name), {None, "same", "opposite", *_SUFFIXES.values()})
    _require("weights", symmetry.weights, {"same"})
    pairs = symmetry.living_pairs(context.net).items()
    params = _params(bound(symmetry.master), pairs, _mode(symmetry), context)
    return owner, Call("ConnectionSymmetry", params)


def write_ring(ring: RingSymmetry, owner: int, context: Context) -> tuple[int, Call]:
    """A ring is its own master, turned by one period."""
    _require("weights", ring.weights, {"same"})
    net, modules = context.net, context.net.container(owner).modules
    # NERD's constraint also ties the synapses inside the modules, so the mask must do that anyway.
    kin = families(net).kin
    clones = [a for a in net.constraints.values() if a.owner in modules]
    if any(module not in kin(modules[k % ring.period]) for k, module in enumerate(modules)) or any(
        isinstance(a.constraint, Clone) and a.constraint.weights != "same" for a in clones
    ):
        raise Unwritable("NERD has it only for modules that are exact clones")
    rows = {neuron: [neuron] for module in modules[: ring.period] for neuron in net.members(module)}
    first_of = dict(ring.pairs)
    for neuron in (n for module in modules[ring.period :] for n in net.members(module)):
        if neuron in first_of:
            rows.get(bound(first_of[neuron]), []).append(neuron)
    whole = [row for row in rows.values() if len(row) * ring.period == len(modules) > ring.period]
    pairs = [pair[::-1] for row in whole for pair in pairwise(row + row[:1] * ring.closed)]
    if (ring.reach, ring.min_reach, ring.direction) != (None, 1, "both"):
        context.remarks.add("the reach and direction of RingSymmetry", net.label(owner))
    return owner, Call("ConnectionSymmetry", _params(owner, pairs, "", context))


def _pairs(params: Texts, context: Context) -> list[tuple[int, int]]:
    """Of two neurons or of two modules. Files keep pairs whose elements are long gone."""
    return [
        (first, second)
        for pair in read_id_pairs(params.get("References", ""))
        for kind in ("neuron", "module")
        for first in context.ids.all(kind, pair[0])
        for second in context.ids.all(kind, pair[1])
    ]


def _likenesses(mode: str) -> dict[str, Any]:
    found = re.findall("([iomIOM])([sr]?)", mode)
    likenesses = {
        _DIRECTIONS[letter.lower()]: _SUFFIXES.get(
            suffix, "same" if letter.islower() else "opposite"
        )
        for letter, suffix in found
    }
    if "".join(map("".join, found)) != mode or len(likenesses) < len(set(found)):
        raise IconeError(f"the letters of the Mode {quoted(mode)} contradict each other")
    return likenesses


def _mode(symmetry: Clone | ConnectionSymmetry) -> str:
    if symmetry.shared or symmetry.reversing:
        raise Unwritable("NERD's has no shared or reversing")
    suffix_of = {likeness: suffix for suffix, likeness in _SUFFIXES.items()}
    return "".join(
        letter.upper() if likeness == "opposite" else letter + suffix_of.get(likeness, "")
        for letter, name in _DIRECTIONS.items()
        if (likeness := getattr(symmetry, name))
    )


def _require(name: str, likeness: str | None, allowed: Iterable[str | None]) -> None:
    if likeness not in allowed:
        raise Unwritable(f"NERD's has no {name}={likeness!r}")


def _params(
    master: int, pairs: Iterable[tuple[int, int]], mode: str, context: Context
) -> dict[str, str]:
    of = context.ids.of
    references = write_id_pairs((of(copy), of(original)) for copy, original in pairs)
    return {"TargetId": str(of(master)), "References": references, "Mode": mode}
