"""The source file and its header, from a network and the user's choices."""

import math
import re
import zlib
from pathlib import Path

from icone.errors import IconeError, unknown
from icone.formats.c import text
from icone.formats.c.arithmetic import ARITHMETICS, Fixed
from icone.formats.c.header import MARK, bus_table, header
from icone.formats.c.plan import Plan
from icone.formats.c.ports import Ports
from icone.formats.c.program import Program
from icone.network.genome import Genome
from icone.worlds import AnyTask


def write_c(net: Genome, path: Path, **options: object) -> dict[Path, str]:
    """The text of the header and of the source file `path`. The options are `translate`'s."""
    beside = path.with_suffix(".h")
    if not re.fullmatch(r"[\w .,+=@()\[\]-]+", path.name) or path.stem.lower() in (
        "math",
        "stdint",
    ):
        raise IconeError(f"C cannot include a header named {beside.name!r}; choose another name")
    if beside.is_file() and MARK.encode() not in beside.read_bytes()[:100]:
        raise IconeError(f"{beside} is not a header that icone exported; choose another name")
    for name in options.keys() - translate.__kwdefaults__:  # type: ignore[operator]
        raise unknown("option", name, translate.__kwdefaults__ or ())
    prefix = re.sub(r"^(?![a-z])", "net_", text.word(path.stem)).rstrip("_")
    declarations, source = texts(translate(net, prefix, **options), beside.name)  # type: ignore[arg-type]
    return {beside: declarations, path: source}


def translate(
    net: Genome,
    prefix: str,
    *,
    numbers: str = "float",
    task: AnyTask | None = None,
    rate: float | None = None,
    fade_in: float | None = None,
    boards: bool = True,
) -> Program:
    """`task` gives the ranges of sensors and motors, and the `rate` in steps per second.

    `fade_in` is in milliseconds, for each motor without a tag of that name.
    """
    if numbers not in ARITHMETICS:
        raise unknown("kind of numbers", numbers, ARITHMETICS)
    rate = task.rate if rate is None and task else rate
    if rate is not None and not 0 < rate < math.inf:
        raise IconeError(f"the rate cannot be {rate}: it should be steps per second, above 0")
    if fade_in is not None and not 0 <= fade_in < math.inf:
        raise IconeError(f"the fade-in cannot be {fade_in}: it should be milliseconds, from 0 on")
    plan = Plan(net, boards)
    return Program(plan, prefix, ARITHMETICS[numbers], Ports(plan, prefix, task, rate, fade_in))


def texts(program: Program, header_name: str) -> tuple[str, str]:
    """The header and the source. A fingerprint keeps either from compiling with a stale other."""
    upper, fixed = program.prefix.upper(), isinstance(program.arithmetic, Fixed)
    publics = [*(each for board in program.of_boards for each in board), *program.of_network]
    code = "\n\n".join([*bus_table(program), *(public.definition for public in publics)])
    code = "\n\n".join([*program.functions.needed_by(code), code])
    types = [f"typedef {program.prefix}_number number;", *[f"#define ONE {upper}_ONE"] * fixed]
    types = types if re.search(r"\bnumber\b|\bONE\b", code) else []
    fingerprint = f"0x{zlib.crc32((header(program, '') + code).encode()):08X}"
    parts = [
        [f"{MARK} The next export replaces this file. */"],
        [f'#include "{header_name}"', *["", "#include <math.h>"] * (not fixed)],
        [
            f"#if {upper}_FINGERPRINT != {fingerprint}",
            '#error "The header is from another export."',
            "#endif",
        ],
        types,
        [code],
    ]
    return header(program, fingerprint), "\n\n".join("\n".join(p) for p in parts if p) + "\n"
