"""The mask of a body plan, as the calls that a user would have written."""

from collections.abc import Iterator

from icone.network import Network
from icone.zoo.anatomy.body_plan import BodyPlan
from icone.zoo.anatomy.parts import Part, Parts
from icone.zoo.anatomy.quantities import JOINT_POSITION
from icone.zoo.anatomy.spelling import call, comment, listed, text
from icone.zoo.library import Library


def mask_code(plan: BodyPlan, blank: Network, oscillators: str | None) -> str:
    parts = Parts(plan, blank)
    lines = [*_modules(parts), *_flips(parts), *_interfaces(parts), *_rows(parts), *_mirror(parts)]
    if oscillators:
        lines += _oscillators(parts)
    if oscillators == "antiphase":
        lines += _antiphase(parts)
    if pathways := list(_pathways(parts, oscillating=bool(oscillators))):
        lines += [*comment("New synapses take only these pathways, and their copies."), *pathways]
    return "\n".join(lines).strip() + "\n"


def _modules(parts: Parts) -> Iterator[str]:
    if parts.sides:
        yield from comment("A module for each limb, front to back, with its neurons in one order.")
    for variable, side in parts.sides.items():
        yield f"{variable} = ["
        for limb in side:
            members = parts.speller.in_order([neuron.name for neuron in limb.neurons])
            yield from call(f"    net.add_module({text(limb.name)}, ", members, "),")
        yield "]"
    for variable, hub in parts.hubs.items():
        if variable == "reversing":
            yield from comment("These change sign in the mirror.")
        start = f"{variable} = net.add_module({text(hub.name)}, "
        yield from call(
            start, parts.patterns(hub.neurons), ")" if hub.motors else ", max_neurons=0)"
        )
        if variable == "reversing" and hub.motors:
            yield "# So they must answer alike in both directions: no bias, and no other function."
            yield 'kept = ["protect_value", "protect_transfer", "protect_activation"]'
            yield "net.constrain(reversing, SyncTags(dict.fromkeys(kept, True)))"


def _flips(parts: Parts) -> Iterator[str]:
    if flipped := [n for limb in parts.limbs for n in limb.neurons if n in parts.plan.flipped]:
        yield from comment("These run the other way than in the first limb of their kind.")
        yield from call("net.set(", parts.patterns(flipped), ", flip=True)")


def _interfaces(parts: Parts) -> Iterator[str]:
    flanks = [parts.sides[side][-1] for side in ("left", "right") if parts.has_flanks]
    outputs = [n for limb in parts.limbs for n in limb.neurons if n.kind == JOINT_POSITION]
    for part in (*parts.hubs.values(), *flanks):
        outputs += [neuron for neuron in part.neurons if neuron not in part.motors]
    motors = [motor for part in (*parts.limbs, *parts.hubs.values()) for motor in part.motors]
    yield from comment("Other modules can read the trunk and the joints, and drive the motors.")
    if outputs:
        yield from call("net.set(", parts.patterns(outputs), ", output_depth=1)")
    yield from call("net.set(", parts.patterns(motors), ", input_depth=1)")


def _rows(parts: Parts) -> Iterator[str]:
    for variable, rows in parts.rows.items():
        sides = ["left", "right"] if variable == "left" else [variable]
        for row in (row for row in rows if len(row) > 1):
            first, behind = f"{variable}[{row[0]}]", _slice(row[1:], rows)
            yield from comment("These limbs are alike, so only the first evolves.")
            yield f"for limb in {variable}{behind}:"
            yield f"    pairs = pair_in_order(net, limb, {first})"
            yield f"    net.constrain(limb, Clone({first}, pairs=pairs))"
            yield from comment("Each is wired to its neighbours and the trunk like the one ahead.")
            yield f"ahead = {' + '.join(side + _slice(row[:-1], rows) for side in sides)}"
            yield f"behind = {' + '.join(side + behind for side in sides)}"
            yield "pairs = pair_in_order(net, behind, ahead)"
            shared = f", shared={listed(parts.central)}" if parts.central else ""
            yield f"net.constrain(behind, ConnectionSymmetry(ahead, pairs=pairs{shared}))"


def _slice(places: range, rows: list[range]) -> str:
    return f"[{places.start or ''}:{places.stop if places.stop < rows[-1].stop else ''}]"


def _mirror(parts: Parts) -> Iterator[str]:
    if "left" in parts.sides:
        fields = {"trunk": ", shared=trunk", "reversing": ", reversing=reversing"}
        hubs = "".join(fields[variable] for variable in parts.hubs)
        yield from comment("The right side mirrors the left.")
        yield "pairs = pair_in_order(net, right, left)"
        yield f'net.constrain(right, Mirror(left, pairs=pairs, mutual="same"{hubs}))'


def _oscillators(parts: Parts) -> Iterator[str]:
    masters = _masters(parts)
    # Without limbs, as in a snake, the trunk's own joints need the rhythm.
    homes = masters or [hub for hub in parts.hubs.values() if hub.motors][-1:]
    first, *others = [text(f"{home.name}/oscillator") for home in homes]
    yield from comment("An oscillator in each limb, all of one period." if masters else "A rhythm.")
    yield f'net.insert(icone.Library()["oscillator"], {first})'
    for other in others:
        yield f"net.constrain(net.add_module({other}), Clone({first}))"


def _masters(parts: Parts) -> list[Part]:
    """The limbs with motors that are no copies."""
    firsts = [
        parts.sides[variable][row[0]] for variable, rows in parts.rows.items() for row in rows
    ]
    return [limb for limb in firsts if limb.motors]


def _antiphase(parts: Parts) -> Iterator[str]:
    late = [
        text(limb.name)
        for variable, side in parts.sides.items()
        for place, limb in enumerate(side)
        if limb.motors and (place + (variable == "right")) % 2
    ]
    if late:
        start = Library()["oscillator"].neuron("oscillator/cosine").tags["start_output"]
        yield from comment("Neighbours start half a period apart, across and along the body.")
        yield 'net.set("*/oscillator/cosine", singular="start_output")'
        yield from call("for name in ", late if len(late) > 1 else [f"[{late[0]}]"], ":")
        yield f'    net.set(f"{{name}}/oscillator/cosine", start_output={-start})'


def _pathways(parts: Parts, *, oscillating: bool) -> Iterator[str]:
    driven = [variable for variable, hub in parts.hubs.items() if hub.motors]
    for variable in parts.rows:
        paired, count = variable == "left", len(parts.sides[variable])
        has_flanks = paired and parts.has_flanks
        if count - has_flanks > 1:
            yield f"for one, other in pairwise({variable}{'[:-1]' * has_flanks}):"
            yield "    net.allow(one, other)"
            yield "    net.allow(other, one)"
        if targets := [*["limb"] * oscillating, *["image"] * paired, *driven]:
            each = "limb, image in zip(left, right, strict=True)" if paired else "limb in limbs"
            yield f"for {each}:"
            yield from (f"    net.allow(limb, {target})" for target in targets)
    if parts.sides:
        yield from (f"net.allow({source}, {' + '.join(parts.sides)})" for source in parts.central)
    if not _masters(parts):
        yield from (f"net.allow({hub}, {hub})" for hub in driven)
