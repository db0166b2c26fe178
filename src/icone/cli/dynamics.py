"""The commands that study a network as a dynamical system."""

from collections.abc import Callable
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from icone.cli.analyze import check_output
from icone.cli.networks import network_of
from icone.cli.options import AsJson, Force
from icone.cli.output import reporting
from icone.errors import IconeError

if TYPE_CHECKING:
    from icone.analysis.dynamics import Result, Sweep, System

app = typer.Typer()
_SWEEP = "NAME[=LOW:HIGH[:POINTS]]"
_SWEPT = "A synapse 'a->b' for its weight, a neuron for its bias, or a sensor for its reading."
What = Annotated[
    str,
    typer.Argument(
        metavar="RUN_OR_NETWORK", help="A run for its champion, a network file, or an experiment."
    ),
]
Vary = Annotated[str, typer.Option(metavar=_SWEEP, help=_SWEPT)]
Module = Annotated[str | None, typer.Option(metavar="NAME", help="Run this module or group alone.")]
Neuron = Annotated[str | None, typer.Option(metavar="NAME", help="Whose output is shown.")]
Inputs = Annotated[
    list[str] | None,
    typer.Option("--input", metavar="SENSOR=VALUE", help="A steady reading. The others are 0."),
]
Starts = Annotated[
    list[str] | None, typer.Option("--start", metavar="NEURON=VALUE", help="A first output.")
]
Unmasked = Annotated[
    bool, typer.Option("--unmasked", help="Vary the element alone, without its copies.")
]
Steps = Annotated[int, typer.Option(help="The steps that count.")]
Transient = Annotated[int, typer.Option(help="The steps before those that count.")]
Out = Annotated[
    Path | None, typer.Option(metavar="F", help="A .png, .svg or .pdf figure, or .npz data.")
]


def _command(*, sweeps: bool = False) -> Callable[[Callable[..., "Result"]], object]:
    """Make a command of a function of a system, with the options that all such commands share."""

    def register(tool: Callable[..., "Result"]) -> object:
        def command(
            what: What,
            *,
            module: Module = None,
            inputs: Inputs = None,
            start: Starts = None,
            unmasked: Unmasked = False,
            out: Out = None,
            force: Force = False,
            as_json: AsJson = False,
            **own: Any,
        ) -> None:
            from icone.analysis.dynamics import System

            readings, outputs = _numbers("--input", inputs), _numbers("--start", start)
            system = System(network_of(what), _ref(module), readings, outputs, masked=not unmasked)
            _report(lambda: tool(system, **own), out, force, as_json)

        what, *shared, _ = signature(command).parameters.values()
        _, *own = signature(tool).parameters.values()
        shared = [option for option in shared if sweeps or option.name != "unmasked"]
        command.__signature__ = Signature([what, *own, *shared])  # type: ignore[attr-defined]
        return app.command(tool.__name__.replace("_", "-"), help=tool.__doc__)(command)

    return register


@_command(sweeps=True)
def bifurcation(
    system: "System",
    vary: Vary,
    neuron: Neuron = None,
    steps: Annotated[int, typer.Option(help="At each value.")] = 1000,
    keep: Annotated[int, typer.Option(help="How many of the last steps are shown.")] = 100,
) -> "Result":
    """Where an output settles while a parameter rises and falls."""
    from icone.analysis.dynamics import bifurcation as tool

    return tool(system, _sweep(vary), _ref(neuron), steps=steps, keep=keep)


@_command()
def attractor(
    system: "System",
    neurons: Annotated[
        list[str] | None, typer.Option("--neuron", metavar="NAME", help="Give it for each axis.")
    ] = None,
    steps: Steps = 5000,
    transient: Transient = 1000,
    starts: Annotated[int, typer.Option(help="All but the first are random.")] = 1,
) -> "Result":
    """The phase plot of two neurons, with its period and frequency."""
    from icone.analysis.dynamics import attractor as tool

    counts = {"steps": steps, "transient": transient, "starts": starts}
    return tool(system, [*map(_ref, neurons or ())], **counts)


@_command()
def return_map(
    system: "System",
    neuron: Neuron = None,
    lag: Annotated[int, typer.Option(help="How many steps, or peaks, later.")] = 1,
    peaks: Annotated[bool, typer.Option("--peaks", help="Take only the peaks.")] = False,
    steps: Steps = 5000,
    transient: Transient = 1000,
) -> "Result":
    """Each output of a neuron against its next."""
    from icone.analysis.dynamics import return_map as tool

    counts = {"steps": steps, "transient": transient, "lag": lag}
    return tool(system, _ref(neuron), peaks=peaks, **counts)


@_command(sweeps=True)
def isoperiodic(
    system: "System",
    x: Vary,
    y: Vary,
    transient: Transient = 1000,
    longest: Annotated[int, typer.Option(help="The longest period that is sought.")] = 32,
) -> "Result":
    """The period for each pair of values of two parameters."""
    from icone.analysis.dynamics import isoperiodic as tool

    return tool(system, _sweep(x), _sweep(y), transient=transient, longest=longest)


@_command(sweeps=True)
def lyapunov(
    system: "System",
    vary: Annotated[str | None, typer.Option(metavar=_SWEEP, help=_SWEPT)] = None,
    steps: Annotated[int | None, typer.Option(help="10,000, or 2,000 with --vary.")] = None,
    transient: Annotated[int | None, typer.Option(help="1,000, or 500 with --vary.")] = None,
) -> "Result":
    """The largest Lyapunov exponent, alone or over a parameter. Above 0 is chaos."""
    from icone.analysis import dynamics

    given = {"steps": steps, "transient": transient}
    counts = {name: count for name, count in given.items() if count is not None}
    if vary is None:
        return dynamics.lyapunov(system, **counts)
    return dynamics.lyapunov_sweep(system, _sweep(vary), **counts)


def _ref(name: str | None) -> Any:
    """`#12` is an id, for NERD's files, in which many neurons have the same name."""
    return int(name[1:]) if name and name.startswith("#") and name[1:].isdecimal() else name


def _numbers(option: str, assignments: list[str] | None) -> dict[Any, float]:
    numbers = {}
    for assignment in assignments or ():
        name, _, text = assignment.rpartition("=")
        try:
            numbers[_ref(name)] = float(text)
        except ValueError:
            raise IconeError(f"{option} takes NAME=NUMBER, not {assignment!r}") from None
    return numbers


def _sweep(text: str) -> "Sweep":
    from icone.analysis.dynamics import Sweep

    name, equals, numbers = text.rpartition("=")
    if not equals:
        return Sweep(_ref(text))
    try:
        low, high, *rest = numbers.split(":", 2)
        return Sweep(_ref(name), float(low), float(high), int(rest[0]) if rest else None)
    except ValueError:
        raise IconeError(f"a parameter is {_SWEEP}, such as 'a->b=-2:2', not {text!r}") from None


def _report(tool: Callable[[], "Result"], out: Path | None, force: bool, as_json: bool) -> None:
    from icone.analysis.dynamics.results import EXTENSIONS

    if out:
        check_output(out, list(EXTENSIONS), force)
    with reporting(as_json) as report:
        result = tool()
        if out:
            result.save(out)
        data = result.data() | {"summary": result.describe(), "file": out and str(out)}
        report(data, [result.describe(), f"Wrote {out}" if out else "Add --out F.png to draw it."])
