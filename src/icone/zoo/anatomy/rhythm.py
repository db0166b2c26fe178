"""The oscillators of a derived mask."""

from typing import Literal

Oscillators = Literal["in_phase", "antiphase"] | None
