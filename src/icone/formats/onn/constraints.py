"""NERD's constraints and their counterparts, one row each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from icone import constraints as c
from icone.errors import IconeError, listing
from icone.formats.onn import selections, symmetries
from icone.formats.onn.context import Context
from icone.formats.onn.notes import note_in
from icone.formats.onn.values import FLAG, INTEGER, Call, Texts, Unwritable, at, quoted
from icone.network import Constraint, Rules, Scope
from icone.network.elements import Attachment, Group
from icone.network.unknown import Unknown

_NO_LIMIT = 10_000
_EQUATIONS = c.Equations(submodules="none", border=True)


class Kind(NamedTuple):
    names: str
    params: str
    classes: tuple[type[Constraint], ...]
    read: Callable[[Texts, int, Context], list[Constraint]]
    write: Callable[[Any, int, Context], tuple[int, Call]]
    """Gives the owner too, which may be a group that it has added for the purpose."""


def _read_count(params: Texts, owner: int, context: Context) -> list[Constraint]:
    least, most = INTEGER.read(params.get("Min", "0")), INTEGER.read(params.get("Max", "10000"))
    adapt, nested = FLAG.read(params.get("AutoAdapt", "F")), owner in context.net.modules
    limit = None if most == _NO_LIMIT else most
    return [c.NeuronCount(min=least, max=limit, adapt=adapt, nested=nested)]


def _write_count(count: c.NeuronCount, owner: int, context: Context) -> tuple[int, Call]:
    most = _NO_LIMIT if count.max is None else count.max
    params = {"Min": str(count.min), "Max": str(most), "AutoAdapt": FLAG.write(count.adapt)}
    owner = _covering(count, owner, context, nested=owner in context.net.modules)
    return owner, Call("NumberOfNeurons", params)


def _read_read_limit(params: Texts, owner: int, context: Context) -> list[Constraint]:
    most = INTEGER.read(params.get("MaxReadNeurons", "10000"))
    return [c.ReadLimit(most, nested=owner in context.net.modules)]


def _write_read_limit(limit: c.ReadLimit, owner: int, context: Context) -> tuple[int, Call]:
    owner = _covering(limit, owner, context, nested=owner in context.net.modules)
    return owner, Call("NumberOfReadNeurons", {"MaxReadNeurons": str(limit.max)})


def _among_members(name: str, cls: type[c.FeedForward | c.PreventConnections]) -> Kind:
    def write(rule: Any, owner: int, context: Context) -> tuple[int, Call]:
        if getattr(rule, "only_self", False):
            raise Unwritable("NERD's has no only_self")
        return _covering(rule, owner, context, nested=False), Call(name, {})

    return Kind(name, "", (cls,), lambda params, owner, context: [cls(nested=False)], write)


def _write_equations(rule: c.Equations, owner: int, context: Context) -> tuple[int, Call]:
    net, call = context.net, Call("WeightAndBiasCalc", {})
    wanted = _computed(rule, owner, context) if rule != _EQUATIONS else None
    if wanted is None or wanted == _computed(_EQUATIONS, owner, context):
        return owner, call
    used = [id for target, inputs in wanted.items() for id in (target, *inputs)]
    ends = _new_group(context, owner, dict.fromkeys(map(net.receiver, used)))
    if wanted != _computed(_EQUATIONS, ends, context):
        net.discard(ends)
        raise Unwritable("its scope is none that NERD has")
    return ends, call


def _computed(rule: c.Equations, owner: int, context: Context) -> dict[int, Sequence[int]]:
    """Each value that the rule would compute on this owner, with its inputs."""
    trial, rules = context.net.copy(), Rules()
    try:
        rule.declare(Scope(trial, trial.put(Attachment(trial.new_id(), owner, rule))), rules)
    except IconeError:
        return {}
    return {formula.target: formula.inputs for formula in rules.formulas}


def _covering(rule: Any, owner: int, context: Context, *, nested: bool) -> int:
    """An owner on which NERD, which looks into submodules or not, finds the rule's neurons."""
    net = context.net
    neurons = net.members(owner, nested=rule.nested)
    if neurons == net.members(owner, nested=nested):
        return owner
    context.remarks.add(f"{type(rule).__name__} for neurons that are added later", net.label(owner))
    return _new_group(context, owner, neurons)


def _new_group(context: Context, owner: int, neurons: Iterable[int]) -> int:
    net = context.net
    return net.put(Group(net.new_id(), f"{net.label(owner)} neurons", tuple(neurons)))


_PAIRED = "TargetId References Mode"
_COUNT = "NumberOfNeurons MaxNumberOfNeurons", "Min Max AutoAdapt"
KINDS = [
    Kind(
        "Symmetry", f"{_PAIRED} Layout", (c.Mirror,), symmetries.read_clone, symmetries.write_clone
    ),
    Kind("Clone", _PAIRED, (c.Clone,), symmetries.read_clone, symmetries.write_clone),
    Kind(
        "ConnectionSymmetry",
        f"{_PAIRED} IgnoreSlaves AutoSelectPairs",
        (c.ConnectionSymmetry,),
        symmetries.read_connection_symmetry,
        symmetries.write_connection_symmetry,
    ),
    Kind("WeightAndBiasCalc", "", (c.Equations,), lambda *_: [_EQUATIONS], _write_equations),
    Kind(*_COUNT, (c.NeuronCount,), _read_count, _write_count),
    Kind(
        "NumberOfReadNeurons", "MaxReadNeurons", (c.ReadLimit,), _read_read_limit, _write_read_limit
    ),
    _among_members("PreventMutualConnections", c.PreventConnections),
    _among_members("FeedForward", c.FeedForward),
    Kind(
        "RestrictBiasAndWeightRange",
        f"Min Max {selections.SELECTION_PARAMS}",
        (c.WeightRange, c.BiasRange),
        selections.read_range,
        selections.write_range,
    ),
    Kind(
        "SynchronizeTags",
        f"TagList PrototypeId RequiredTags {selections.SELECTION_PARAMS}",
        (c.SyncTags,),
        selections.read_sync,
        selections.write_sync,
    ),
]
_KIND_NAMED = {name: kind for kind in KINDS for name in kind.names.split()}
_WRITERS = {cls: kind.write for kind in KINDS for cls in kind.classes}
_WRITERS[c.RingSymmetry] = symmetries.write_ring


def read_constraint(call: Call, owner: int, context: Context) -> list[Constraint]:
    if (kind := _KIND_NAMED.get(call.name)) is None:
        known = listing(_KIND_NAMED)
        raise IconeError(f"icone has no counterpart of {quoted(call.name)}; it has {known}")
    with at(call.name):
        params = {name: call.params[name] for name in kind.params.split() if name in call.params}
        return kind.read(params, owner, context)


def unknown_params(call: Call) -> list[str]:
    return [name for name in call.params if name not in _KIND_NAMED[call.name].params.split()]


def is_usual(call: Call, rules: Sequence[Constraint], owner: int, context: Context) -> bool:
    """Whether the writer would spell these constraints just as the file does."""
    with suppress(Unwritable):
        return len(rules) == 1 and _write(rules[0], owner, context) == (owner, call)
    return False


def write_constraints(
    attachments: Sequence[Attachment], context: Context
) -> Iterator[tuple[int, int, Call]]:
    """The id, owner and call of each constraint that NERD can express."""
    net, written = context.net, set[int]()
    for place, (id, owner, rule, _, tags) in enumerate(attachments):
        if id in written:
            continue
        if isinstance(rule, Unknown):
            rule.refuse()
        if any(rule.dynamics(net, owner)):
            raise IconeError(
                f"NERD has nothing like {net.label(id)}, which acts as the network runs"
            )
        if noted := note_in(tags).calls.get("constraint"):
            with suppress(IconeError):
                meant = [(owner, each) for each in read_constraint(noted, owner, context)]
                parts = attachments[place : place + len(meant)]
                if meant == [(part.owner, part.constraint) for part in parts]:
                    written.update(part.id for part in parts)
                    yield id, owner, noted
                    continue
        try:
            yield id, *_write(rule, owner, context)
        except Unwritable as reason:
            context.remarks.add(f"{type(rule).__name__}: {reason}", net.label(owner))


def _write(rule: Constraint, owner: int, context: Context) -> tuple[int, Call]:
    if type(rule) not in _WRITERS:
        raise Unwritable("NERD has no such constraint")
    for name in rule.reference_fields():
        if isinstance(id := getattr(rule, name), int) and context.net.get(id) is None:
            raise Unwritable(f"its {name} is no longer in the network")
    return _WRITERS[type(rule)](rule, owner, context)
