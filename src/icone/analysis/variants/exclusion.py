"""Narrowing a mask so that no network under it has a given use."""

from itertools import permutations

from icone.analysis.variants.classes import Variant
from icone.analysis.variants.descriptors import NEEDED
from icone.analysis.variants.kinds import ANY_SENSOR, MOTOR, PATHWAY, SENSOR, Parts, signal_kinds
from icone.analysis.variants.lesions import NEGLIGIBLE
from icone.errors import IconeError, unknown
from icone.network import Network
from icone.network.pathways import Pathways
from icone.network.resolver import repair
from icone.worlds import AnyTask

_IN_WORDS = {
    SENSOR: "No synapse starts at a sensor of the kind {}.",
    PATHWAY: "No synapse runs from {}.",
    MOTOR: "No synapse ends at a motor of the kind {}; only its bias evolves.",
}


def suspects(variant: Variant) -> list[str]:
    """What to exclude so that a class cannot arise again, the best first.

    What it needs comes before what merely helps. Of those, sensors come first and motors last,
    since a robot has more ways to sense than to move.
    """
    roles, uses = list(_IN_WORDS), variant.uses
    helping = [use for use in uses if use != ANY_SENSOR and uses[use] > NEGLIGIBLE]
    return sorted(helping, key=lambda u: (uses[u] < NEEDED, roles.index(u.split()[0]), -uses[u]))


def in_words(use: str) -> str:
    role, _, kind = use.partition(" ")
    return _IN_WORDS[role].format(kind)


def exclude(task: AnyTask, net: Network, use: str) -> Network:
    """A copy whose mask rules out a use, such as `"sensor gyroscope"`.

    It is an error if the mask insists on that use.
    """
    net, parts = net.copy(), Parts(net)
    pathways: dict[str, list[tuple[int, int]]] = {}
    for pair in permutations(parts.modules, 2):
        pathways.setdefault(parts.pathway(*pair), []).append(pair)
    sensors, motors = signal_kinds(SENSOR, task.sensors), signal_kinds(MOTOR, task.motors)
    if use in pathways:
        _close_pathway(net, parts, use, pathways[use])
    elif use in sensors:
        _close_neurons(net, use, [task.sensors[column] for column in sensors[use]], "outgoing")
    elif use in motors:
        _close_neurons(net, use, [task.motors[column] for column in motors[use]], "incoming")
    else:
        raise unknown("use", use, [*sensors, *pathways, *motors])
    return net


def _close_neurons(net: Network, use: str, names: list[str], side: str) -> None:
    wanted = set(names)
    neurons = [id for id, neuron in net.neurons.items() if neuron.name in wanted]

    def wired() -> list[int]:
        return [synapse for id in neurons for synapse in getattr(net, side)(id).values()]

    _cut(net, wired())
    if wired():
        raise _insisting(use)
    net.protect(neurons, side)


def _close_pathway(net: Network, parts: Parts, use: str, pairs: list[tuple[int, int]]) -> None:
    exclusive = Pathways(net).exclusive
    _cut(net, parts.synapses().get(use, []))
    with net.editing():
        for pair in pairs:
            net.forbid(*pair)
    # An inner pathway overrules an outer one, and closing the last allowed one would open all.
    now, closed = Pathways(net), set(pairs)
    members = [(id, part) for id, part in parts.of.items() if id in net.neurons]
    still_open = any(
        (start, end) in closed and now.likelihood(net, source, target) != 0
        for (source, start), (target, end) in permutations(members, 2)
    )
    if still_open or now.exclusive != exclusive or use in Parts(net).synapses():
        raise _insisting(use)


def _cut(net: Network, synapses: list[int]) -> None:
    for id in synapses:
        if net.get(id):
            net.delete(id)
    repair(net)


def _insisting(use: str) -> IconeError:
    return IconeError(f"cannot exclude the {use}: the mask insists on it")
