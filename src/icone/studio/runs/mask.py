"""The mask of a run's population, and the change that gives it another network's edits."""

from contextlib import suppress
from typing import Any

from icone.errors import IconeError
from icone.evolution import Change
from icone.evolution.masking import protections
from icone.network import Constraint, Network
from icone.network.constraint import leaves
from icone.network.elements import Attachment
from icone.network.tags import write_tags
from icone.runs import Run
from icone.studio.inspection import fields
from icone.studio.runs.unmade import unmade

MOST_NAMES = 2000


def mask_of(run: Run) -> dict[str, Any]:
    """The champion stands for the population."""
    net = run.champion if run.status.generations else run.origin
    for change in unmade(run):
        with suppress(IconeError):
            net = change.edited(net, checked=False)
    elements = [each for each in net.elements() if not isinstance(each, Attachment)]
    protected = {net.label(each.id): protections(each.tags) for each in elements}
    constraints = {
        net.label(id): [field for field in fields([attached]) if field["control"] != "reference"]
        for id, attached in net.constraints.items()
    }
    return {
        "constraints": [{"name": name, "fields": rows} for name, rows in constraints.items()],
        "protections": [{"name": name, "tags": tags} for name, tags in protected.items() if tags],
        "names": list(protected)[:MOST_NAMES],
    }


def mask_edits(old: Network, new: Network) -> dict[str, Any]:
    """The fields of a `Change`. They name elements, since each individual has ids of its own."""
    edits: dict[str, Any] = {
        "drop": [old.label(id) for id in old.constraints if id not in new.constraints],
        "relax": _relaxed(old, new),
        "edit": _retagged(old, new),
        "allow": _pathways(old, new),
        "constrain": [
            (
                _names(old, new, each.owner),
                each.constraint.but(**_values(old, new, each.constraint)),
            )
            for id, each in new.constraints.items()
            if id not in old.constraints
        ],
    }
    if not any(edits.values()):
        raise IconeError("no constraint, tag or pathway was edited; for other edits, insert it")
    try:
        Change(**edits).edited(old)
    except IconeError as error:
        advice = "a mask can name only elements that were there before"
        raise IconeError(f"{error}; {advice}") from None
    return edits


def _relaxed(old: Network, new: Network) -> dict[str, dict[str, Any]]:
    relaxed = {}
    for id in (id for id in old.constraints if id in new.constraints):
        before, after = (_values(old, net, net.constraints[id].constraint) for net in (old, new))
        if changed := {name: value for name, value in after.items() if value != before[name]}:
            relaxed[old.label(id)] = changed
    return relaxed


def _retagged(old: Network, new: Network) -> dict[str, dict[str, Any]]:
    edits = {}
    for element in old.elements():
        if not isinstance(element, Attachment) and (now := new.get(element.id)):
            before, after = write_tags(element.tags), write_tags(now.tags)
            if tags := {t: after.get(t) for t in before | after if before.get(t) != after.get(t)}:
                edits[old.label(element.id)] = tags
    return edits


def _pathways(old: Network, new: Network) -> list[tuple[str, str, float]]:
    before, after = (net.tags.get("pathways", ()) for net in (old, new))
    if not set(before).issubset(after):
        raise IconeError("a run cannot lose a pathway; add one with likelihood 0 to close it")

    def name(end: int | str) -> str:
        names = _names(old, new, end) if isinstance(end, int) else (end,)
        if len(names) > 1:
            raise IconeError("a new pathway of a run joins single modules, or groups that it has")
        return names[0]

    return [(name(row[0]), name(row[1]), row[2]) for row in after if row not in before]


def _values(old: Network, net: Network, constraint: Constraint) -> dict[str, Any]:
    """Its fields, with names for ids, and without the pairs that each network makes for itself."""

    def named(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(named, value))
        return None if value is None else net.label(value)

    values = dict(constraint)
    for name, refers in constraint.reference_fields().items():
        if not refers.needed:
            values[name] = type(constraint).model_fields[name].default
        elif refers.gathers and (ids := list(leaves(values[name]))):
            names = _names(old, net, ids[0])
            values[name] = names if len(names) > 1 else names[0]
        else:
            values[name] = named(values[name])
    return values


def _names(old: Network, net: Network, id: int) -> tuple[str, ...]:
    """A group that is new goes by its members."""
    if id in old.groups or not (group := net.groups.get(id)):
        return (net.label(id),)
    members = net.neurons if group.everything else (*group.neurons, *group.modules)
    return tuple(map(net.label, members))
