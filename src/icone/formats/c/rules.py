"""The statements for dynamic constraints, which change weights after each step."""

from collections.abc import Mapping, Sequence

from icone.errors import IconeError
from icone.formats.c import text
from icone.formats.c.board import Board, Signal
from icone.formats.c.functions import Argument, Functions
from icone.network.models import Dynamic


def rule_lines(board: Board, weights: Mapping[int, str], functions: Functions) -> list[str]:
    """`weights` has the place of each weight that is at work on this board."""
    plan, lines = board.plan, []
    for number, dynamic in enumerate(plan.dynamics):
        neurons = [*map(plan.net.receiver, dynamic.synapses), *dynamic.neurons]
        homes = {plan.board_of[id] for id in neurons if id in plan.neurons}
        if len(homes) > 1:
            raise IconeError(
                f"a constraint that acts while the network runs ({dynamic.function.__name__}) "
                "spans several boards; export for one processor with --no-boards (boards=False)"
            )
        if homes == {board.number} and dynamic.synapses:
            lines += text.braced("", _rule(board, number, dynamic, weights, functions))
    return [text.comment("Constraints that change weights"), *lines] if lines else []


def _rule(
    board: Board, number: int, dynamic: Dynamic, weights: Mapping[int, str], functions: Functions
) -> list[str]:
    plan, constant = board.plan, board.arithmetic.constant
    # A synapse that is not at work keeps its column, but its weight goes nowhere.
    places = [
        weights.get(id) or board.keep(f"rule{number}_s{id}", plan.net.synapses[id].weight)
        for id in dynamic.synapses
    ]
    outputs = [
        board.read(Signal(n, "output")) if n in plan.neurons else "0" for n in dynamic.neurons
    ]
    offers = {
        "weights": lambda: Argument("number *", "weights"),
        "len(weights)": lambda: Argument("int32_t", str(len(places))),
        "outputs": lambda: _array(outputs),
        "len(outputs)": lambda: Argument("int32_t", str(len(outputs))),
        "parameters": lambda: _array([*map(constant, dynamic.parameters)]),
        "len(parameters)": lambda: Argument("int32_t", str(len(dynamic.parameters))),
    }
    return [
        *text.braced("number weights[] =", [f"{place}," for place in places], ";"),
        functions.call(None, dynamic.function, offers, 8) + ";",
        *(f"{place} = weights[{k}];" for k, place in enumerate(places)),
    ]


def _array(values: Sequence[str]) -> Argument:
    return Argument("const number *", f"(const number[]){{{', '.join(values)}}}" if values else "0")
