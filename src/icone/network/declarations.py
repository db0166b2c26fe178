"""Gathering what the constraints declare, with their equalities merged into classes."""

from collections.abc import Iterable
from typing import NamedTuple

from icone.network.classes import SignedClasses
from icone.network.conflict import conflict
from icone.network.elements import Attachment
from icone.network.families import families
from icone.network.genome import Genome
from icone.network.rules import Rules
from icone.network.scope import Scope


class Declarations(NamedTuple):
    rules: Rules
    """Its ties are those that a change of synapses can affect, other than the symmetries' own."""
    classes: SignedClasses[int]


def declarations(net: Genome) -> Declarations:
    """What depends on the frame alone is gathered once, since most offspring keep their frame."""
    lasting, rules = net.derived_from_frame(_of_frame), Rules()
    rules.include(lasting.rules)
    classes = lasting.classes.copy()
    _declare(net, rules, (a for a in net.constraints.values() if not _is_lasting(a)))
    _tie_synapses(net, rules, classes)
    _merge(net, rules, classes)
    return Declarations(rules, classes)


def _of_frame(net: Genome) -> Declarations:
    rules, classes = Rules(), SignedClasses[int]()
    _declare(net, rules, filter(_is_lasting, net.constraints.values()))
    _merge(net, rules, classes)
    return Declarations(rules, classes)


def _is_lasting(attachment: Attachment) -> bool:
    return attachment.constraint.depends_on == "neurons"


def _declare(net: Genome, rules: Rules, attachments: Iterable[Attachment]) -> None:
    for rules.cause, _, constraint, _, _ in attachments:
        if "declare" in constraint.overrides:
            constraint.declare(Scope(net, rules.cause), rules)
        for id in constraint.needed():
            rules.hold(id)


def _tie_synapses(net: Genome, rules: Rules, classes: SignedClasses[int]) -> None:
    related, incoming, tied = families(net), net.index.incoming, classes.source
    for id, synapse in net.synapses.items() if related.symmetries else ():
        if id in tied or (family := related.of(net, slot := synapse[1:3])).head != slot:
            continue
        if family.equals:
            # While a constraint is being applied, copies may still be missing.
            found = [
                (incoming[target][source], sign, cause)
                for source, target, sign, cause in family.equals
                if source in incoming.get(target, ())
            ]
            classes.add(id, found)
            continue
        for rules.cause, copy_slot, master_slot, likeness in family.bonds:
            copy, master = net.between(*copy_slot), net.between(*master_slot)
            if copy is None or master is None:
                continue
            if likeness == "any_sign" and "negated" in net.synapses[copy].tags:
                likeness = "opposite"
            rules.liken(copy, master, likeness, related.symmetries[rules.cause].offset)


def _merge(net: Genome, rules: Rules, classes: SignedClasses[int]) -> None:
    for cause, copy, master, sign in sorted(rules.ties, key=lambda tie: tie[0]):
        if not classes.join(copy, master, sign, cause):
            causes = [*(classes.cause[id] for id in (copy, master) if id in classes.cause), cause]
            raise conflict(net, causes, f"{net.label(copy)} would be its own negative", copy)
