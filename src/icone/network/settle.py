"""Carrying changed weights and biases to all that depend on them."""

import math
from collections.abc import Mapping

from icone.network.conflict import conflict
from icone.network.freedom import Freedom, Interval, freedom
from icone.network.genome import Edits, Genome

ROUNDING = 1e-9


def settle(net: Genome, edits: Edits) -> None:
    """Settle the classes that these edits can have disturbed."""
    free, before = freedom(net), edits.values
    root, touched = free.classes.root, list(before)
    if edits.frame or edits.everything:
        touched = list(free.classes.members)
    if edits.elements or edits.everything:
        touched += [*edits.elements, *free.retied, *free.intervals, *free.order]
    changed = {root(id)[0]: None for id in touched if id in net.synapses or id in net.neurons}
    for id in changed:
        if id not in free.formulas and id not in free.leads:
            _assign(net, free, id, net.value(id))
    for id in free.order:
        if id in changed or any(source in changed for source in free.inputs(id)):
            changed[id] = None
            value = (
                _compute(net, free, id) if id in free.formulas else _follow(net, free, id, before)
            )
            _assign(net, free, id, value)
    for lead in free.overruled:
        copy, master = (net.value(id) or 0.0 for id in (lead.copy, lead.master))
        if abs(copy - lead.sign * master) > lead.offset.around(master) + ROUNDING:
            reason = f"{net.label(lead.copy)} is too far from {net.label(lead.master)}"
            leader = free.leads.get(root(lead.copy)[0], lead)
            causes = [lead.cause, leader.cause, *free.causes(lead.copy)]
            raise conflict(net, causes, reason, lead.copy, lead.master)


def corrected(value: float, interval: Interval) -> float:
    """Bring a value into its interval. Reflection keeps values from piling up at the bounds."""
    low, high, correction, _ = interval
    if low <= value <= high:
        return value
    bound = low if value < low else high
    moved = {"reflect": 2 * bound - value, "negate": -value, "clamp": bound}[correction]
    return moved if low <= moved <= high else bound


def _assign(net: Genome, free: Freedom, id: int, value: float | None) -> None:
    interval = free.intervals.get(id)
    if value is not None and interval and not interval.low <= value <= interval.high:
        if not free.is_free(id):
            reason = f"{net.label(id)} is {value:g}, outside [{interval.low:g}, {interval.high:g}]"
            raise conflict(net, [*interval.causes, *free.causes(id)], reason, id)
        value = corrected(value, interval)
    set_value, source = net.set_value, free.classes.source
    set_value(id, value)
    if value is None:
        for member in free.classes.members.get(id, ()):
            set_value(member, 0.0 if member in net.synapses else None)
    else:
        for member in free.classes.members.get(id, ()):
            set_value(member, value * source[member][1])


def _compute(net: Genome, free: Freedom, id: int) -> float:
    formula = free.formulas[id]
    try:
        value = float(formula.function(*(net.value(source) or 0.0 for source in formula.inputs)))
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        reason = f"the equation of {net.label(formula.target)} gives no finite number"
        raise conflict(net, [formula.cause], reason, formula.target, *formula.inputs)
    return value * free.classes.root(formula.target)[1]


def _follow(
    net: Genome, free: Freedom, id: int, before: Mapping[int, float | None]
) -> float | None:
    """Shift a led value by as much as its master moved, and keep it within its offset."""
    lead = free.leads[id]
    master, value = net.value(lead.master), net.value(id)
    if master is None:
        return None
    sign = lead.sign * free.classes.root(lead.copy)[1]
    earlier = before.get(lead.master, net.edits.values.get(lead.master, master))
    if value is None or earlier is None:
        value = sign * master
    elif id not in free.fixed:
        value += sign * (master - earlier)
    reach = lead.offset.around(master)
    low, high = sign * master - reach, sign * master + reach
    if interval := free.intervals.get(id):
        low, high = max(low, interval.low), min(high, interval.high)
        if low > high:
            reason = f"no value in the range of {net.label(id)} is near enough to its master's"
            raise conflict(net, [lead.cause, *interval.causes], reason, id, lead.master)
    return min(max(value, low), high)
