import re

import matplotlib
import numpy as np
import pytest
from recordings import recording

from icone.analysis.report import ReportContent, render_report
from icone.testing import sample_network

MARKUP = "<img/src=x>$body\x00"


def test_a_report_holds_all_its_parts_and_loads_nothing():
    before = matplotlib.rcParams.copy()
    content = ReportContent(
        title="ring",
        facts={"Generations": "3", "Best": "7.5"},
        verdicts=["It rolls."],
        curves={"best": [1, 2, 7.5], "mean": [0, 1, 2]},
        events=[(2, "steps=9"), (1, "trials=2"), (2, "population=4")],
        network=sample_network(),
        recording=recording(),
        settings={"seed": "1"},
    )
    page = render_report(content)
    words = ["It rolls.", "Generations", "7.5", "<canvas", ">mean<", "trials=2"]
    words += ["steps=9; population=4", "a/sensor", "<details>", ">seed<"]
    assert re.search(".*".join(map(re.escape, words)), page, re.DOTALL)
    assert not re.findall(r"""(?:src=|href=|url\()(?!["']?(?:#|data:))""", page)
    assert render_report(content) == page
    assert matplotlib.rcParams.copy() == before


def test_empty_parts_are_left_out():
    page = render_report(ReportContent("bare", curves={"best": []}))
    assert page.partition("<body>")[2].split() == ["<h1>bare</h1>", "</body>", "</html>"]


def test_a_user_s_text_stays_text():
    pairs = {MARKUP: MARKUP}
    content = ReportContent(MARKUP, pairs, [MARKUP], {MARKUP: [1]}, [(0, MARKUP)], settings=pairs)
    page = render_report(content)
    assert "<img" not in page
    assert page.count(r"&lt;img/src=x&gt;$body\x00") == 9


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "curve", [[3.0], [-np.inf, np.nan], [1, np.nan, 2, -np.inf], np.sin(np.arange(5000) / 50)]
)
def test_any_curve_is_plotted(curve):
    page = render_report(ReportContent("run", curves={"best": curve}))
    assert not re.search(r"\b(nan|inf)\b", page)
    assert len(page) < 100_000
    # One dot is the legend's; the others are values that have no neighbour to draw a line to.
    dots = len(re.findall(r"<use [^>]*fill: #2b8cc4", page))
    assert dots == 1 + (np.isfinite(curve).sum() if len(curve) < 5 else 0)
