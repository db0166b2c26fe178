"""A chart as a Matplotlib figure."""

import textwrap

from matplotlib.artist import Artist
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from icone.analysis.dynamics.results import Chart
from icone.formats.svg.markup import printable

_GUIDE = {"color": "0.45", "linewidth": 0.7, "linestyle": (0, (4, 3))}


def draw(chart: Chart, title: str) -> Figure:
    figure = Figure((7, 4.4), layout="constrained")
    axes = figure.add_subplot()
    keys: list[Artist] = []
    dots = sum(len(series.x) for series in chart.series)
    size = 6 if dots < 100 else 2.2 if dots < 5000 else 1.0
    for name, x, y, colour, line in chart.series:
        look = {"linewidth": 1.2} if line else {"ls": "", "marker": "o", "ms": size, "mew": 0}
        axes.plot(x, y, color=colour, rasterized=dots > 5000, **look)
        keys += [Patch(color=colour, label=name)] if name else []
    if raster := chart.raster:
        colours = ListedColormap([colour for _, colour in raster.legend])
        limits = {"vmin": -0.5, "vmax": len(raster.legend) - 0.5}
        axes.pcolormesh(raster.x, raster.y, raster.cells, cmap=colours, rasterized=True, **limits)  # type: ignore[arg-type]
        keys += [Patch(color=colour, label=name) for name, colour in raster.legend]
    x_range, y_range = axes.get_xlim(), axes.get_ylim()
    if chart.x_mark is not None:
        axes.axvline(chart.x_mark, **_GUIDE)  # type: ignore[arg-type]
    if chart.y_mark is not None:
        axes.axhline(chart.y_mark, **_GUIDE)  # type: ignore[arg-type]
    if chart.diagonal:
        axes.axline((0, 0), slope=1, **_GUIDE)  # type: ignore[arg-type]
    axes.set(xlim=x_range, ylim=y_range)
    axes.set_xlabel(printable(chart.x_label), parse_math=False)
    axes.set_ylabel(printable(chart.y_label), parse_math=False)
    axes.set_title(textwrap.fill(printable(title), 80), loc="left", size=10, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    if keys:
        axes.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure
