"""Reading the figures of generations for charts."""

from pathlib import Path
from typing import Any

from icone.runs import database
from icone.runs.figures import COLUMNS, distribution


def curves(folder: Path, generations: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those that format 1 did not store are computed from the individuals, but for diversity."""
    if not generations:
        return []
    sizes = "SELECT fitness, neurons, synapses FROM individuals WHERE generation = ?"
    with database.connect(folder) as db:
        query = "SELECT * FROM figures WHERE generation >= ?"
        rows = db.execute(query, (generations[0]["number"],)).fetchall()
        stored = {row[0]: dict(row) for row in rows}
        for row in generations:
            if (figures := stored.get(number := row["number"])) is None:
                values = distribution(db.execute(sizes, (number,)).fetchall())
                judged_anew = row["champion_generation"] < row["champion_since"] == number
                figures = dict(zip(COLUMNS, values, strict=True))
                figures |= {"diversity": None, "rescored": judged_anew}
            figures.pop("generation", None)
            row |= figures | {"rescored": bool(figures["rescored"])}
    return generations


def breaks(rows: list[dict[str, Any]]) -> list[int]:
    """The generations whose scores cannot be compared with those before."""
    return [row["number"] for row in rows if row["rescored"] and row["number"]]
