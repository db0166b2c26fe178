"""Writing a report as one HTML page that loads nothing from outside."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from string import Template

from icone.analysis.animation import animation_html
from icone.analysis.plots import by_generation, fitness_svg, pareto_svg
from icone.evolution.strategies.pareto import TradeOffs
from icone.formats.svg import write_svg
from icone.formats.svg.markup import element, escape
from icone.network import Network
from icone.worlds import Recording


@dataclass(frozen=True)
class ReportContent:
    """What a report says. A part that is empty is left out."""

    title: str
    facts: dict[str, str] = field(default_factory=dict)
    """Headline figures, in order."""
    verdicts: list[str] = field(default_factory=list)
    """Sentences."""
    curves: dict[str, Sequence[float]] = field(default_factory=dict)
    """Fitness in each generation: `best`, `mean` and `champion`. What is not finite is a gap."""
    events: list[tuple[int, str]] = field(default_factory=list)
    """Generation and change."""
    trade_offs: TradeOffs | None = None
    network: Network | None = None
    recording: Recording | None = None
    settings: dict[str, str] = field(default_factory=dict)
    breaks: list[int] = field(default_factory=list)
    """The generations whose scores cannot be compared with those before."""


def render_report(content: ReportContent) -> str:
    parts = [
        *(element("p", "verdict", escape(verdict)) for verdict in content.verdicts),
        _pairs("facts", content.facts, _figure),
        _section("Behaviour", animation_html(content.recording) if content.recording else ""),
        _section("Fitness", _fitness(content)),
        _section("Pareto front", _front(content.trade_offs) if content.trade_offs else ""),
        _section("Network", _network(content.network) if content.network else ""),
    ]
    if content.settings:
        heading = element("summary", "", "Settings")
        parts.append(element("details", "", heading, _pairs("settings", content.settings, escape)))
    page = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    return page.substitute(title=escape(content.title), body="\n".join(filter(None, parts)))


def _section(heading: str, markup: str) -> str:
    return markup and element("section", "", element("h2", "", heading), markup)


def _pairs(style: str, pairs: Mapping[str, str], written: Callable[[str], str]) -> str:
    rows = [
        element("div", "", element("dt", "", escape(name)), element("dd", "", written(value)))
        for name, value in pairs.items()
    ]
    return element("dl", style, *rows) if rows else ""


def _figure(fact: str) -> str:
    """The leading figure stands out from the words that qualify it."""
    figure, space, rest = fact.partition(" ")
    return element("b", "", escape(figure)) + space + escape(rest)


def _fitness(content: ReportContent) -> str:
    curves, changes = content.curves, by_generation(content.events)
    items = [
        element("li", "", element("b", "", f"Generation {generation} "), escape(made))
        for generation, made in changes.items()
    ]
    plot = (
        fitness_svg(curves, list(changes), content.breaks) if any(map(len, curves.values())) else ""
    )
    return plot + (element("ol", "events", *items) if items else "")


def _front(trade_offs: TradeOffs) -> str:
    first, *others = trade_offs.signs
    hint = "The last generation. The individual with the number N is run.network(-1, N)."
    plots = (pareto_svg(trade_offs, other, first) for other in others)
    return element("p", "hint", hint) + "".join(plots)


def _network(net: Network) -> str:
    switch = element("label", "zoom", '<input type="checkbox"> Enlarge')
    hint = element("p", "hint", "Point at a neuron, synapse or module for its details.")
    return switch + hint + element("div", "drawing", write_svg(net))
