"""Applying a mask until nothing changes."""

from collections.abc import Callable, Iterable

from icone.errors import IconeError, listing
from icone.network.conflict import MaskConflict, MaskViolation, conflict
from icone.network.constraint import Constraint, leaves
from icone.network.copying import copy_synapses
from icone.network.elements import TOP, Attachment
from icone.network.families import families
from icone.network.genome import Edits, Genome
from icone.network.growth import limit_growth, refuse_growth
from icone.network.scope import Scope
from icone.network.settle import settle
from icone.network.unknown import Unknown

SPARE_PASSES = 25
"""Beyond one for each constraint, which is what the longest chain of repairs can need."""
PASSES_THAT_NAME_A_FIGHT = 3


def resolve(net: Genome, *, full: bool = False) -> None:
    """Make the network obey its mask, in place, or raise `MaskConflict`.

    Constraints that no edit since the last call can have broken are skipped, unless `full`.
    """
    net.edits.everything |= full
    if not net.edits:
        return
    touched = repair(net)
    violated = []
    for attachment in _affected(net, touched, "check", recheck=touched.unchecked):
        attachment.constraint.check(scope := Scope(net, attachment.id))
        violated += [scope] * bool(scope.violations)
    net.edits = Edits(unchecked=bool(violated))
    if violated:
        raise _violation(violated)


def repair(net: Genome) -> Edits:
    """Resolve the active constraints alone. Returns all that has been touched."""
    touched = Edits()
    net.resolving = True
    try:
        _run_passes(net, touched)
    except IconeError:
        net.edits.everything = True
        raise
    finally:
        net.resolving = False
    net.edits, net.from_file = Edits(unchecked=True), False
    return touched


def _run_passes(net: Genome, touched: Edits) -> None:
    limit_growth(net)
    fighters: list[int] = []
    contested, unsettled = Edits(), Edits()
    for passes_left in range(SPARE_PASSES + len(net.constraints), 0, -1):
        edits, net.edits = net.edits, Edits()
        if edits.everything or edits.frame:
            _check_references(net)
        touched.include(edits)
        unsettled.include(edits)
        editors = _repair_structure(net, edits, unsettled)
        if not net.edits.elements:
            unsettled.include(net.edits)
            editors = _repair_values(net, unsettled, touched)
            unsettled = Edits()
            if not net.edits:
                return
        if passes_left <= PASSES_THAT_NAME_A_FIGHT:
            fighters += editors
            contested.include(net.edits)
    raise _fight(net, fighters, contested)


def _repair_structure(net: Genome, edits: Edits, unsettled: Edits) -> list[int]:
    if not (edits.elements or edits.everything):
        return []
    due = _affected(net, edits, "repair", lambda rule: rule.depends_on != "values")
    editors = _repair_each(net, due, unsettled)
    # Synapses are copied only once the neurons have found their partners.
    if not net.edits.frame and families(net).symmetries:
        slots = [*unsettled.slots, *net.edits.slots]
        if unsettled.frame or unsettled.everything:
            slots += [synapse[1:3] for synapse in net.synapses.values()]
        repairs, net.edits = net.edits, Edits()
        editors += copy_synapses(net, slots)
        net.edits.include(repairs)
    return editors


def _repair_values(net: Genome, unsettled: Edits, touched: Edits) -> list[int]:
    net.edits = Edits()
    settle(net, unsettled)
    unsettled.include(net.edits)
    touched.include(unsettled)
    net.edits = Edits()
    due = _affected(net, unsettled, "repair", lambda rule: rule.depends_on == "values")
    return _repair_each(net, due, unsettled)


def _repair_each(net: Genome, due: Iterable[Attachment], since: Edits) -> list[int]:
    editors, edits = [], net.edits
    for id in [attachment.id for attachment in due]:
        if id in net.constraints:
            net.edits = Edits()
            net.constraints[id].constraint.repair(Scope(net, id, since))
            if net.edits:
                editors.append(id)
                refuse_growth(net, [id])
                edits.include(net.edits)
    net.edits = edits
    return editors


def _affected(
    net: Genome,
    edits: Edits,
    method: str,
    wanted: Callable[[Constraint], bool] = lambda rule: True,
    *,
    recheck: bool = False,
) -> list[Attachment]:
    """The constraints that override `method` and that these edits can have broken."""
    rules = net.derived_from_frame(_overriding)[method]
    if edits.everything or recheck:
        return [attachment for attachment in rules if wanted(attachment.constraint)]
    grain = {"neurons": edits.frame, "synapses": bool(edits.elements), "values": bool(edits)}
    due = [a for a in rules if grain[a.constraint.depends_on] and wanted(a.constraint)]
    if not any(attachment.constraint.local for attachment in due):
        return due
    near = watching(net, region(net, [*edits.elements, *edits.values]))
    return [attachment for attachment in due if attachment.id in near]


def _overriding(net: Genome) -> dict[str, list[Attachment]]:
    return {
        method: [a for a in net.constraints.values() if method in a.constraint.overrides]
        for method in ("repair", "check")
    }


def watching(net: Genome, places: Iterable[int]) -> set[int]:
    """The constraints that an edit in these places can break."""
    watchers = net.index.watchers
    return {id for place in (TOP, *places) for id in watchers.get(place, ())}


def region(net: Genome, ids: Iterable[int]) -> set[int]:
    """These elements with the ends of synapses, and the modules and groups around them."""
    found = set(ids)
    for id in found & net.synapses.keys():
        synapse = net.synapses[id]
        found |= {synapse.source, net.receiver(synapse.target)}
    for id in [id for id in found if id not in net.synapses]:
        found.update(net.holders(id))
    return found


def _check_references(net: Genome) -> None:
    for id, (_, _, constraint, _, _) in net.constraints.items():
        if isinstance(constraint, Unknown):
            constraint.refuse()
        for name, refers in constraint.reference_fields().items():
            if refers.needed and not all(map(net.get, leaves(getattr(constraint, name)))):
                raise conflict(net, [id], f"what it names as {name} is no longer in the network")


def _fight(net: Genome, fighters: list[int], contested: Edits) -> MaskConflict:
    ids = [id for id in (*contested.values, *contested.elements) if net.get(id)]
    names = [net.slot_label(*slot) for slot in contested.slots]
    names = names or [net.label(id) for id in ids if id not in net.constraints]
    reason = f"the repairs never end, at {listing(dict.fromkeys(names), 6)}"
    return conflict(net, sorted(fighters), reason, *ids)


def _violation(scopes: list[Scope]) -> MaskViolation:
    found = [(scope.label, *violation) for scope in scopes for violation in scope.violations]
    more = f" (and {len(found) - 1} more)" if len(found) > 1 else ""
    error = MaskViolation(
        f"{found[0][0]}: {found[0][1]}{more}",
        [scope.label for scope in scopes],
        [id for _, _, elements in found for id in elements],
    )
    error.hints = tuple(hint for scope in scopes for hint in scope.hints)
    return error
