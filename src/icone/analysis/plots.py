"""Plots as inline SVG. Their lettering takes the colour of the page around them."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from textwrap import shorten
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from icone.evolution.strategies.pareto import TradeOffs
from icone.formats.svg.markup import printable
from icone.worlds import Floats, Recording

MOST_TRACES = 20
"""Of the sensors, and again of the motors."""
_LINE_INCHES = 0.2
_INK = "#010203"
"""Stands for the page's text colour until the SVG is written."""
_CURVES = {"best": ("#2b8cc4", 1.6), "mean": ("#8b95a3", 1.2), "champion": ("#e07b1f", 2.0)}
_SENSOR, _MOTOR = "#1b9e77", "#d99a00"
_STYLE: dict[Any, Any] = {
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], _INK),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "axes.spines.left"], False),
    "axes.edgecolor": _INK,
    "font.size": 9.5,
    "grid.alpha": 0.15,
    "grid.color": _INK,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "icone",
    "text.parse_math": False,
    "text.usetex": False,
    "ytick.major.size": 0,
}


def fitness_svg(
    curves: Mapping[str, Sequence[float]],
    events: Sequence[int] = (),
    breaks: Sequence[int] = (),
    key: Sequence[str] = (),
) -> str:
    """Fitness by generation, with a numbered mark at each generation in `events`.

    Curves have a gap before each generation in `breaks`. The lines of `key` stand below.
    """
    with svg_plot(3.4, left=0.9, below=_LINE_INCHES * len(key)) as (axes, svg):
        for row, line in enumerate(key):
            down = 0, -72 * (0.68 + _LINE_INCHES * row)
            text = shorten(printable(line), 120, placeholder=" …")
            axes.annotate(text, (0, 0), down, "axes fraction", "offset points")
        for name, curve in curves.items():
            generations = np.insert(np.arange(len(curve)), list(breaks), list(breaks))
            values = np.insert(np.array(curve, float), list(breaks), np.nan)
            values[~np.isfinite(values)] = np.nan
            colour, width = _CURVES.get(name, (None, 1.2))
            # A value with no neighbour makes no line, so it gets a dot.
            known = np.pad(~np.isnan(values), 1)
            alone = (known[1:-1] & ~known[:-2] & ~known[2:]).tolist()
            style = {"color": colour, "linewidth": width, "marker": "o", "markersize": 4}
            axes.plot(generations, values, label=printable(name), markevery=alone, **style)  # type: ignore[arg-type]
        last = max([1, *events, *(len(curve) - 1 for curve in curves.values())])
        numbered = -np.inf
        for number, generation in enumerate(events, 1):
            axes.axvline(generation, color=_INK, alpha=0.4, linewidth=0.8, linestyle=(0, (3, 3)))
            if generation - numbered > last / 45:
                axes.text(
                    generation, 1.01, str(number), ha="center", transform=axes.get_xaxis_transform()
                )
                numbered = generation
        axes.set(xlabel="generation", ylabel="fitness", xlim=(-0.01 * last, 1.01 * last))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.grid(axis="y")
        axes.legend(ncols=len(curves), loc="lower right", bbox_to_anchor=(1, 1.05), borderpad=0)
    return svg.getvalue()


def by_generation(events: Iterable[tuple[int, str]]) -> dict[int, str]:
    """What each mark stands for, in their order."""
    changes: dict[int, list[str]] = {}
    for generation, change in sorted(events, key=lambda event: event[0]):
        changes.setdefault(generation, []).append(change)
    return {generation: "; ".join(made) for generation, made in changes.items()}


def pareto_svg(trade_offs: TradeOffs, across: str, up: str) -> str:
    """Each individual in two of its objectives, with the front numbered."""
    signs, individuals, front = trade_offs
    numbers = sorted(front, key=lambda number: front[number][across])
    everyone, best = (
        np.array([[each[across], each[up]] for each in values], float).reshape(-1, 2)
        for values in (individuals, [front[number] for number in numbers])
    )
    with svg_plot(3.8, left=0.9) as (axes, svg):
        axes.plot(*everyone.T, "o", color=_CURVES["mean"][0], alpha=0.5, ms=4, label="others")
        # With further objectives the front is a surface, which a line would misrepresent.
        line = "-" if len(signs) == 2 else ""
        stairs = "steps-post" if signs[across] < 0 else "steps-pre"
        axes.plot(*best.T, f"o{line}", color=_CURVES["champion"][0], ds=stairs, label="front")
        axes.margins(0.04, 0.12)
        axes.autoscale_view()
        lettered = np.full(2, np.inf)
        for number, point in zip(numbers, best, strict=True):
            if np.abs((place := axes.transLimits.transform(point)) - lettered).max() > 0.03:
                axes.annotate(
                    str(number), tuple(point), (0, 7), textcoords="offset points", ha="center"
                )
                lettered = place
        for axis, name, values in zip(
            (axes.xaxis, axes.yaxis), (across, up), everyone.T, strict=True
        ):
            axis.set_label_text(
                f"{printable(name)} ({'more' if signs[name] > 0 else 'less'} is better)"
            )
            whole = bool((values == values.round()).all())
            axis.set_major_locator(MaxNLocator(6, integer=whole, steps=[1, 2, 5, 10]))
        axes.grid(axis="y")
        axes.legend(ncols=2, loc="lower right", bbox_to_anchor=(1, 1.05), borderpad=0)
    return svg.getvalue()


def traces_svg(recording: Recording, trial: int, frames: int) -> str:
    """Each sensor and motor over time, in a strip from −1 to 1."""
    signals = [
        (printable(name[-24:]), values[:frames, trial, index], colour)
        for names, values, colour in (
            (recording.sensor_names, recording.sensors, _SENSOR),
            (recording.motor_names, recording.motors, _MOTOR),
        )
        for index, name in enumerate(names[:MOST_TRACES])
    ]
    total = len(recording.sensor_names) + len(recording.motor_names)
    strip = 0.55 if len(signals) <= 8 else 0.3
    longest = max((len(name) for name, _, _ in signals), default=0)
    with svg_plot(1.1 + strip * max(len(signals), 1), left=0.3 + 0.085 * longest) as (axes, svg):
        for row, (_, values, colour) in enumerate(signals):
            time, values = _thinned(recording.time[:frames], values)
            style = {"color": colour, "linewidth": 1.1, "marker": "o" if frames == 1 else ""}
            drawn = "steps-post" if len(time) == frames else "default"
            axes.plot(time, 0.4 * values - row, drawstyle=drawn, **style)  # type: ignore[arg-type]
        axes.set_yticks(-np.arange(len(signals)), [name for name, _, _ in signals])
        axes.set(xlabel="seconds", xmargin=0.005, ylim=(0.4 - max(len(signals), 1), 0.6))
        shown = f"{len(signals)} of {total} signals; " * (len(signals) < total)
        axes.set_title(
            f"{shown}sensors green, motors amber, each from −1 to 1", loc="right", size=9.5
        )
        axes.grid(axis="y")
    return svg.getvalue()


def _thinned(time: Floats, values: Floats, bins: int = 250) -> tuple[Floats, Floats]:
    """A long trace as the least and greatest value of each stretch, so that no peak is lost."""
    if len(time) <= 2 * bins:
        return time, values
    starts = np.linspace(0, len(time), bins, endpoint=False).astype(int)
    least, most = (extreme.reduceat(values, starts) for extreme in (np.minimum, np.maximum))
    falls = np.diff(values[starts], append=values[-1]) < 0
    in_order = np.where(falls, [most, least], [least, most]).T.ravel()
    return np.linspace(time[0], time[-1], 2 * bins), in_order


@contextmanager
def svg_plot(height: float, left: float, below: float = 0) -> Iterator[tuple[Axes, io.StringIO]]:
    """Axes to draw on, and the SVG that they have become when the block ends. In inches."""
    width, svg, file = 10.0, io.StringIO(), io.StringIO()
    with matplotlib.rc_context(_STYLE):
        figure = Figure((width, whole := height + below))
        box = (
            left / width,
            (0.55 + below) / whole,
            1 - (left + 0.2) / width,
            (height - 1.05) / whole,
        )
        yield figure.add_axes(box), svg
        blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(file, format="svg", transparent=True, metadata=blank)
    markup = file.getvalue().partition("<svg ")[2].replace(_INK, "currentColor")
    svg.write(f'<svg class="plot" style="width:100%;height:auto" {markup}')
