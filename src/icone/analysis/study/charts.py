"""A study's charts, as inline SVG."""

import math
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.ticker import EngFormatter, MaxNLocator

from icone.analysis.plots import svg_plot
from icone.analysis.study.results import Arm
from icone.formats.svg.markup import printable

_COLUMNS = 4
_CURVE = "#2b8cc4"


def levels_svg(reached: Mapping[str, Sequence[float]], levels: Sequence[int], metric: str) -> str:
    """For each label, a bar that is split by the level that its runs reached."""
    labels = [printable(label[-60:]) for label in reached]
    shades = colormaps["YlGnBu"](np.linspace(0.12, 0.8, len(levels)))
    left = 0.3 + 0.075 * max(map(len, labels))
    with svg_plot(1.05 + 0.3 * len(labels), left) as (axes, svg):
        starts = np.zeros(len(labels))
        for rank, (level, shade) in enumerate(zip(levels, shades, strict=True)):
            counts = [Counter(values)[level] for values in reached.values()]
            shares = np.divide(counts, list(map(len, reached.values())))
            name = printable(f"{metric} {level}" if len(levels) < 7 else str(level))
            bars = axes.barh(range(len(labels)), shares, 0.75, starts, color=shade, label=name)
            ink = "white" if rank > 0.55 * (len(levels) - 1) else "#1f2630"
            axes.bar_label(bars, [str(n or "") for n in counts], label_type="center", color=ink)
            starts = starts + shares
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xlim=(0, 1), ylim=(len(labels) - 0.5, -0.5), xlabel="share of the runs")
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.legend(ncols=len(levels), loc="lower right", bbox_to_anchor=(1, 1), borderpad=0)
    return svg.getvalue()


def curves_svg(arms: Sequence[Arm]) -> str:
    """A panel for each arm: each run's champion by simulated steps, and their median in bold."""
    columns = min(_COLUMNS, len(arms))
    rows = math.ceil(len(arms) / columns)
    with svg_plot((2.1 if columns > 2 else 3.0) * rows, left=0) as (blank, svg):
        figure = blank.get_figure(root=True)
        assert figure is not None
        blank.remove()
        figure.set_layout_engine("tight")
        for place, arm in enumerate(arms, 1):
            axes = figure.add_subplot(rows, columns, place)
            curves = [np.array(run.curve).T for run in arm.runs]
            for steps, fitness in curves:
                style = {"alpha": 0.35, "linewidth": 0.9, "marker": "." * (len(steps) == 1)}
                axes.step(steps, fitness, where="post", color=_CURVE, **style)  # type: ignore[arg-type]
            # A run that has stopped keeps its champion.
            grid = np.linspace(max(c[0, 0] for c in curves), max(c[0, -1] for c in curves), 200)
            held = [c[1, np.searchsorted(c[0], grid, "right") - 1] for c in curves]
            axes.step(grid, np.median(held, axis=0), where="post", color=_CURVE, linewidth=2)
            title = textwrap.fill(printable(arm.label), 112 // columns, break_on_hyphens=False)
            axes.set_title(title, loc="left", size=9.5)
            axes.set_xlim(left=0)
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            for axis in axes.xaxis, axes.yaxis:
                axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
            axes.grid(axis="y")
    return svg.getvalue()
