"""The header: what the firmware's author reads."""

from itertools import accumulate

from icone.formats.c import text
from icone.formats.c.arithmetic import Fixed
from icone.formats.c.program import Program

MARK = "/* Exported by icone."
"""How both files begin."""

_FIXED = (
    "Numbers are fixed point: 32-bit integers in which 65536 stands for 1. Each constant and each "
    "sum is rounded by at most 0.0000077, and tanh is within 0.000011. A result beyond 32768 in "
    "size saturates; nothing overflows."
)
_PROTOCOL = """\
Each board keeps its own state. In each control step it calls:

    sense                  which reads this board's entries of sensors[]
    for each bus_round:
        send               which writes this board's entries of bus[]
        (broadcast them, and wait for those of the other boards)
        step               which in the last round writes this board's entries of motors[]"""


def header(program: Program, fingerprint: str) -> str:
    prefix, upper, plan = program.prefix, program.prefix.upper(), program.plan
    fixed, rate = isinstance(program.arithmetic, Fixed), program.ports.rate
    pace = f"{rate:g} times a second" if rate else "at the rate for which the network was evolved"
    one = "INT32_C(65536)" if fixed else program.arithmetic.constant(1.0)
    parts = [
        text.block_comment(
            f"{MARK[3:]} The next export replaces this file.",
            f"A recurrent network of {len(plan.neurons)} neurons. Call {prefix}_reset once, and "
            f"then {prefix}_step {pace}. Nothing is allocated, and there is no global state.",
            f"Readings and commands run from -{upper}_ONE to {upper}_ONE, and are held within "
            "that range. Flips are applied inside. Where a sensor or motor below has a range, "
            "its ends are what these two stood for in the simulation, in SI units.",
            _FIXED if fixed else "A reading or command that is NaN counts as 0.",
        ),
        [f"#ifndef {upper}_EXPORT_H", f"#define {upper}_EXPORT_H"],
        ["#include <stdint.h>"],
        ["#ifdef __cplusplus", 'extern "C" {', "#endif"],
        [
            f"#define {upper}_FINGERPRINT {fingerprint} /* Differs from network to network. */",
            *([f"#define {upper}_RATE {rate:.12g} /* Steps per second. */"] if rate else []),
            f"#define {upper}_ONE {one}",
        ],
        [f"typedef {program.arithmetic.type} {prefix}_number;"],
        ["/* The places in sensors[]. */", *program.ports.enumeration("sensor")],
        ["/* The places in motors[]. */", *program.ports.enumeration("motor")],
        [
            f"typedef struct {{ {prefix}_number output; }} {prefix}_sensor;",
            f"typedef struct {{ {prefix}_number activation, output; }} {prefix}_neuron;",
        ],
        *(_boards(program) if plan.boards else []),
        _state(program),
        [f"{public.signature};" for public in program.of_network],
        ["#ifdef __cplusplus", "}", "#endif"],
        ["#endif"],
    ]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def bus_table(program: Program) -> list[str]:
    """The definition of what `_boards` declares."""
    firsts = [str(first) for first in accumulate(map(len, program.sent), initial=0)]
    return [f"{_bus_table(program)} = {{{', '.join(firsts)}}};"] if program.plan.boards else []


def _state(program: Program) -> list[str]:
    prefix = program.prefix
    if not program.plan.boards:
        note = "/* A neuron is called n, its id and its name. */"
        return [note, *_struct(f"{prefix}_state", program.boards[0].fields())]
    fields = [f"{prefix}_{word}_state board_{word};" for word in program.words]
    return ["/* All boards on one processor. */", *_struct(f"{prefix}_state", fields)]


def _boards(program: Program) -> list[list[str]]:
    prefix, upper, plan = program.prefix, program.prefix.upper(), program.plan
    rows = []
    for board, signals in zip(program.boards, program.sent, strict=True):
        for signal in signals:
            readers = [plan.boards[b.number] for b in program.boards if signal in b.received]
            route = f"from {plan.boards[board.number]} to {', '.join(readers)}"
            rows.append((f"{board.bus_name(signal)},", route))
    names = [f"{upper}_BOARD_{word.upper()}," for word in program.words]
    parts = [
        [*text.block_comment(_PROTOCOL), f"#define {upper}_BUS_ROUNDS {plan.rounds}"],
        text.braced("enum", [*names, f"{upper}_BOARDS"], ";"),
        [
            "/* The places in bus[]: all that crosses from one board to another. */",
            *text.braced("enum", text.annotated([*rows, (f"{upper}_BUS_VALUES", "")]), ";"),
        ],
        [
            "/* Each board's first place in bus[]. Its places end where the next board's begin. */",
            f"extern {_bus_table(program)};",
        ],
    ]
    for board, word, publics in zip(program.boards, program.words, program.of_boards, strict=True):
        note = text.comment(f"The board {plan.boards[board.number]}")
        parts.append([note, *_struct(f"{prefix}_{word}_state", board.fields())])
        parts.append([f"{public.signature};" for public in publics])
    return parts


def _bus_table(program: Program) -> str:
    return f"const int {program.prefix}_bus_first[{program.prefix.upper()}_BOARDS + 1]"


def _struct(name: str, fields: list[str]) -> list[str]:
    return text.braced("typedef struct", fields, f" {name};")
