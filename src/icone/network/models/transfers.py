"""The built-in transfer functions."""

import math
import textwrap
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from icone.network.models.arithmetic import clamp, truncate
from icone.network.models.base import Transfer
from icone.network.models.c_code import in_c

_UNIT = 32768
_TANH_TABLE = np.append(np.round(_UNIT * np.tanh(np.arange(41) / 8)), _UNIT - 1)
_C_TABLE = textwrap.fill(
    "static const int16_t table[42] = {" + ", ".join(f"{y:.0f}" for y in _TANH_TABLE) + "};",
    width=88,
    subsequent_indent="    ",
)


class Tanh(Transfer):
    """The hyperbolic tangent."""

    @in_c("return tanh(activation);", fixed="return fixed_tanh(activation);")
    def output(self, activation: float) -> float:
        return math.tanh(activation)


class PositiveTanh(Transfer):
    """The hyperbolic tangent where it is positive, and 0 elsewhere."""

    @property
    def bounds(self) -> tuple[float, float]:
        return 0.0, 1.0

    @in_c(
        "return activation < 0 ? 0 : tanh(activation);",
        fixed="return activation < 0 ? 0 : fixed_tanh(activation);",
    )
    def output(self, activation: float) -> float:
        return 0.0 if activation < 0 else math.tanh(activation)


class Sigmoid(Transfer):
    """The logistic function, 1 / (1 + exp(shift − steepness · a))."""

    steepness: float = 1.0
    """The factor on the activation."""
    shift: float = 0.0
    """Moves the curve to the right: the output is 0.5 at shift / steepness."""

    @property
    def bounds(self) -> tuple[float, float]:
        return 0.0, 1.0

    @in_c(
        """
        const number exponent = self.shift - self.steepness * activation;
        return exponent > 80 ? 0 : 1 / (1 + exp(exponent));
        """,
        fixed="""
        const number exponent = subtract(self.shift, multiply(self.steepness, activation));
        return (ONE - fixed_tanh(exponent / 2) + 1) / 2;
        """,
    )
    def output(self, activation: float) -> float:
        exponent = self.shift - self.steepness * activation
        return 0.0 if exponent > 700 else 1 / (1 + math.exp(exponent))


class Ramp(Transfer):
    """The activation itself, cut off at both ends."""

    low: float = Field(default=-1.0, kw_only=False)
    """The lowest output."""
    high: float = Field(default=1.0, kw_only=False)
    """The highest output."""

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.low >= self.high:
            raise ValueError(f"low ({self.low}) must be below high ({self.high})")
        return self

    @property
    def bounds(self) -> tuple[float, float]:
        return self.low, self.high

    @in_c(
        "return clamp(activation, self.low, self.high);",
        fixed="return clamp(activation, self.low, self.high);",
    )
    def output(self, activation: float) -> float:
        return clamp(activation, self.low, self.high)


class Step(Transfer):
    """1 for a positive activation, and otherwise 0."""

    @property
    def bounds(self) -> tuple[float, float]:
        return 0.0, 1.0

    @in_c("return activation > 0 ? 1 : 0;", fixed="return activation > 0 ? ONE : 0;")
    def output(self, activation: float) -> float:
        return 1.0 if activation > 0 else 0.0


class Threshold(Transfer):
    """The activation itself from a threshold on, and 0 below it."""

    threshold: float = Field(default=30.0, kw_only=False)
    """The lowest activation that passes. The default is the peak of an Izhikevich spike."""

    @property
    def bounds(self) -> tuple[float, float]:
        return -1e6, 1e6

    @in_c(
        "return activation < self.threshold ? 0 : activation;",
        fixed="return activation < self.threshold ? 0 : activation;",
    )
    def output(self, activation: float) -> float:
        return 0.0 if activation < self.threshold else activation


class Gauss(Transfer):
    """The density of a normal distribution around 0."""

    deviation: float = 1.0
    """The width of the bell. At 0 the output is always 0."""
    shift: float = 0.0
    """Is subtracted from the density."""

    @property
    def bounds(self) -> tuple[float, float]:
        return 0.0, 1.0

    @in_c(
        """
        if (self.deviation == 0) return 0;
        const number z = activation / self.deviation;
        return exp(-z * z / 2) / (self.deviation * 2.5066282746310002) - self.shift;
        """,
        fixed="""
        if (self.deviation == 0) return 0;
        const number z = divide(activation, self.deviation);
        const number t = fixed_tanh(multiply(z, z) / 4); /* exp(-2 x) = (1 - t) / (1 + t) */
        const number density = divide(ONE - t, multiply(ONE + t, 164274 /* sqrt(2 pi) */));
        return subtract(divide(density, self.deviation), self.shift);
        """,
    )
    def output(self, activation: float) -> float:
        if self.deviation == 0:
            return 0.0
        z = activation / self.deviation
        return math.exp(-z * z / 2) / (self.deviation * math.sqrt(math.tau)) - self.shift


class TableTanh(Transfer):
    """The tanh of a small processor: 16-bit values at steps of 1/8, joined by straight lines."""

    bits: int = Field(default=19, ge=0, le=52)
    """The binary places to which the activation is cut first."""

    @in_c(
        _C_TABLE
        + textwrap.dedent("""
            const number place = 8 * cut(fabs(activation), self.bits);
            number y = table[41];
            if (place < 41) {
                const int k = (int)place;
                y = table[k] + floor((place - (number)k) * (number)(table[k + 1] - table[k]));
            }
            return (activation < 0 ? -y : y) / 32768;
            """),
        fixed=_C_TABLE
        + textwrap.dedent("""
            const number size = cut(activation < 0 ? -activation : activation, self.bits);
            const int32_t k = size / (ONE / 8), rest = size % (ONE / 8);
            number y = table[41];
            if (k < 41) y = table[k] + rest * (table[k + 1] - table[k]) / (ONE / 8);
            return (activation < 0 ? -y : y) * (ONE / 32768);
            """),
    )
    def output(self, activation: float) -> float:
        if math.isnan(activation):
            return activation
        place = 8 * truncate(abs(activation), self.bits)
        value = _TANH_TABLE[-1]
        if place < len(_TANH_TABLE) - 1:
            k = int(place)
            value = _TANH_TABLE[k] + math.floor((place - k) * (_TANH_TABLE[k + 1] - _TANH_TABLE[k]))
        return math.copysign(value / _UNIT, activation)
