"""What all results can do, and the description of a chart from which figures and pages draw."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from icone.errors import IconeError, unknown
from icone.network.models import Floats

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXTENSIONS = ".png", ".svg", ".pdf", ".npz"
COLOURS = "#2b8cc4", "#e07b1f", "#1b9e77", "#c2519b", "#7d6bd0", "#b59a00", "#d1495b", "#45b5c4"


class Series(NamedTuple):
    name: str
    x: Floats
    y: Floats
    colour: str
    line: bool = False
    """Otherwise dots."""


class Raster(NamedTuple):
    """Coloured cells whose middles lie at `x` and `y`."""

    x: Floats
    y: Floats
    cells: np.ndarray
    """[y, x], each the place of its class in `legend`."""
    legend: Sequence[tuple[str, str]]
    """Each class's name and colour."""


class Chart(NamedTuple):
    x_label: str
    y_label: str
    series: Sequence[Series] = ()
    raster: Raster | None = None
    x_mark: float | None = None
    """Where a thin line is drawn: at the value that the network has, or at 0."""
    y_mark: float | None = None
    diagonal: bool = False


@dataclass(frozen=True, eq=False)
class Result(ABC):
    @abstractmethod
    def describe(self) -> str:
        """What was found, in a sentence."""

    @abstractmethod
    def chart(self) -> Chart: ...

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.describe()}>"

    def data(self) -> dict[str, Any]:
        """The fields as plain lists and numbers."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in values.items()}

    def figure(self) -> "Figure":
        """A Matplotlib figure."""
        from icone.analysis.dynamics.figures import draw  # Matplotlib is slow to import

        return draw(self.chart(), self.describe())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the figure as .png, .svg or .pdf, or the data as .npz."""
        path, content = Path(path), BytesIO()
        if (extension := path.suffix.lower()) not in EXTENSIONS:
            raise unknown("extension", path.suffix or path.name, EXTENSIONS)
        if extension == ".npz":
            arrays = {field.name: getattr(self, field.name) for field in fields(self)}
            np.savez_compressed(content, allow_pickle=False, **arrays)
        else:
            self.figure().savefig(content, format=extension[1:], dpi=150)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.getvalue())
        except OSError as error:
            raise IconeError(f"cannot write {path}: {error.strerror}") from None

    def _repr_png_(self) -> bytes:
        self.figure().savefig(picture := BytesIO(), format="png")
        return picture.getvalue()


def distinct_dots(x: Floats, y: Floats, grid: int = 2000) -> tuple[Floats, Floats]:
    """The finite points, without those that no picture could tell from another."""
    x, y = (values.ravel() for values in np.broadcast_arrays(x, y))
    finite = np.isfinite(x) & np.isfinite(y)
    x, y = x[finite], y[finite]
    if not len(x):
        return x, y
    column, row = (((v - v.min()) / (np.ptp(v) or 1) * grid).astype(np.int64) for v in (x, y))
    kept = np.unique(column * (grid + 1) + row, return_index=True)[1]
    return x[kept], y[kept]
