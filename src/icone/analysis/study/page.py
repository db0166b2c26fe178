"""A study's report, as one HTML page that loads nothing from outside."""

import math
from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template

from icone.analysis.study.charts import curves_svg, levels_svg
from icone.analysis.study.results import Arm, Rate, Study, assignments
from icone.analysis.study.tables import steps_text
from icone.formats.svg.markup import element, escape

MOST_LEVELS = 10
_STYLE = """
.rows{overflow-x:auto}
table{width:100%;border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:6px 14px 6px 0;border-top:1px solid var(--rule);text-align:left;overflow-wrap:normal}
thead th{border:0;color:var(--soft);font-size:13px}
th{font-weight:500}
td{white-space:nowrap}
td svg{width:96px;height:10px;margin-right:8px}
.span{fill:var(--rule)}.interval{fill:#2b8cc4;opacity:.4}.point{fill:#2b8cc4}
.aside{color:var(--soft);font-size:13px}
h3{margin:8px 0 0;font-size:14px;font-weight:500}
"""


def render_study(study: Study) -> str:
    runs = [run for arm in study.arms for run in arm.runs]
    shared = [
        text
        for text in assignments(study.arms[0].settings)
        if all(text in assignments(arm.settings) for arm in study.arms)
    ]
    facts = f"{len(runs):,} runs, with {sum(run.steps for run in runs):,} simulated steps in all."
    facts += f" All have {', '.join(shared)}." * bool(shared)
    parts = [
        element("style", "", _STYLE),
        element("p", "verdict", escape(facts)),
        *_levels(study),
        *(_goal(study, goal) for goal in study.goals),
        _section(
            "Fitness",
            "Each run's champion on the validation trials, by simulated steps. Bold is the median.",
            curves_svg(study.arms),
        ),
        _sizes(study),
    ]
    page = Template(files("icone.analysis.report").joinpath("page.html").read_text("utf-8"))
    return page.substitute(title=escape(study.path.resolve().name), body="\n".join(parts))


def _levels(study: Study) -> Iterator[str]:
    """A chart for each scale on which the runs reach a few whole numbers, such as zones."""
    found = [each for arm in study.arms for run in arm.runs for each in run.goals.values()]
    for scale in dict.fromkeys(each.scale for each in found):
        charts = {
            heading: {arm.label: values for arm in study.arms if (values := _on(arm, scale, field))}
            for heading, field in (("", "reached"), ("In MuJoCo", "reached_in_mujoco"))
        }
        seen = {value for chart in charts.values() for values in chart.values() for value in values}
        seen = {value for value in seen if not math.isnan(value)}
        if seen and all(map(float.is_integer, seen)) and max(seen) - min(seen) < MOST_LEVELS:
            levels = range(int(min(seen)), int(max(seen)) + 1)
            metric = scale.partition(" reached in ")[0]
            drawn = [
                (heading and element("h3", "", heading)) + levels_svg(chart, levels, metric)
                for heading, chart in charts.items()
                if chart
            ]
            yield _section(f"{metric.capitalize()} reached", f"Runs by the {scale}.", *drawn)


def _on(arm: Arm, scale: str, field: str) -> list[float]:
    """One value for each run that was measured on this scale."""
    found = (next((g for g in run.goals.values() if g.scale == scale), None) for run in arm.runs)
    return [value for each in found if (value := getattr(each, field, None)) is not None]


def _goal(study: Study, goal: str) -> str:
    arms = [arm for arm in study.arms if arm.attainments(goal)]
    columns = {
        "Runs that succeed": [_rate(arm.rate(goal)) for arm in arms],
        "In MuJoCo": [_rate(arm.rate(goal, in_mujoco=True)) for arm in arms],
        "Median steps to it": [steps_text(arm.median_steps(goal)) for arm in arms],
    }
    hint = f"On fresh trials: {study.goals[goal]}. The band is the 95% confidence interval."
    return _section(f"Goal: {goal}", hint, _table(arms, columns))


def _sizes(study: Study) -> str:
    arms = study.arms
    columns = {
        "Free values": [f"{arm.free_values:,}" for arm in arms],
        "Without the mask": [f"{arm.unmasked_values:,}" for arm in arms],
        "Runs": [str(len(arm.runs)) for arm in arms],
        "Median fitness on fresh trials": [f"{arm.median_fitness:,.5g}" for arm in arms],
    }
    hint = "The weights and biases that can evolve between the neurons with which a run starts."
    return _section("Search space", hint, _table(arms, columns))


def _rate(rate: Rate | None) -> str:
    if rate is None:
        return ""
    band = {"x": 2 + 100 * rate.low, "width": 100 * (rate.high - rate.low)}
    marks = (
        element("rect", "span", x=2, width=100, y=4, height=2),
        element("rect", "interval", height=10, **band),
        element("rect", "point", x=100 * rate.successes / rate.runs, width=4, height=10),
    )
    interval = element("span", "aside", f" {100 * rate.low:.0f}–{rate.high:.0%}")
    return element("svg", "", *marks, viewBox="0 0 104 10") + str(rate) + interval


def _table(arms: list[Arm], columns: dict[str, list[str]]) -> str:
    def cells(tag: str, contents: Iterable[str]) -> str:
        return "".join(element(tag, "", content) for content in contents)

    columns = {heading: column for heading, column in columns.items() if any(column)}
    head = element("thead", "", element("tr", "", cells("th", ["", *columns])))
    rows = [
        element("tr", "", cells("th", [escape(arm.label)]), cells("td", row))
        for arm, *row in zip(arms, *columns.values(), strict=True)
    ]
    return element("div", "rows", element("table", "", head, *rows))


def _section(heading: str, hint: str, *markup: str) -> str:
    lead = element("h2", "", escape(heading)), element("p", "hint", escape(hint))
    return element("section", "", *lead, *markup)
