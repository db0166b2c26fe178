"""NERD's transfer, activation and synapse functions, one row each."""

import functools
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from icone.declared import Declared
from icone.errors import IconeError, listing
from icone.formats.onn import values
from icone.formats.onn.values import FLAG, INTEGER, NUMBER, Call, Codec, at, quoted
from icone.network import models as m

Fields = dict[str, Any]
FAMILIES: dict[str, type[Declared]] = {
    "transfer": m.Transfer,
    "activation": m.Activation,
    "model": m.SynapseModel,
    "synapse": m.SynapseModel,
}


class Param(NamedTuple):
    read: Callable[[str], Fields]
    write: Callable[[Any], str] | None = None
    """From the whole model. None leaves the parameter at NERD's default."""


class Function(NamedTuple):
    name: str
    cls: type[Declared]
    fields: Fields = {}
    """Where NERD's constants and defaults differ from the defaults of the class."""
    params: dict[str, Param] = {}
    mode: int | None = None
    """The `Mode` that picks this row from those of its name."""


def _field(name: str, codec: Codec = NUMBER) -> Param:
    return Param(lambda text: {name: codec.read(text)}, lambda m: codec.write(getattr(m, name)))


def _only(supported: int) -> Param:
    def read(text: str) -> Fields:
        if values.read_integer(text) != supported:
            raise IconeError(f"icone has no counterpart of {text.strip()}, only of {supported}")
        return {}

    return Param(read)


def _read_start(text: str) -> Fields:
    return {"random_phase": True} if text.strip() == "*" else {"start": NUMBER.read(text)}


def _read_start_range(text: str) -> Fields:
    bounds = values.read_numbers(text, 1, 2)
    return {"start_low": bounds[0], "start_high": bounds[-1]}


def _hebb(mode: int, cls: type[Declared], **fields: Any) -> Function:
    params = {
        "Mode": Param(lambda text: {}, lambda model: str(mode)),
        "Rate": _field("rate"),
        "Extra": _field("margin") if cls is m.PredictiveHebbian else _NO_EFFECT,
        "Init": Param(
            _read_start_range, lambda m: values.write_numbers([m.start_low, m.start_high])
        ),
    }
    return Function("Hebb-Variants", cls, {"random_start": True, **fields}, params, mode)


_NO_EFFECT = Param(lambda text: {})
_M_SERIES = {"bits": 15, "limit": 65536}
_SIGMOID = {"Shift": _field("shift"), "Steepness": _field("steepness")}
_CHAOTIC = {
    "Gamma": _field("retention"),
    "Mode": _field("averages", Codec(lambda t: INTEGER.read(t) == 0, lambda on: str(int(not on)))),
}
_SIGNAL = {
    "MinActivation": _field("low"),
    "MaxActivation": _field("high"),
    "InitActivation": Param(
        _read_start, lambda m: "*" if m.random_phase else NUMBER.write(m.start)
    ),
    "ChangeDuration": _field("transition", INTEGER),
    "MinDuration": _field("duration", INTEGER),
    "MaxDuration": _field("max_duration", INTEGER),
    "RandDuration": _field("random_duration", FLAG),
    "RandActivation": _field("random_goal", FLAG),
    "Type": _NO_EFFECT,
}
_ENERGY = {
    "InitCharge": _field("start"),
    "MaxCharge": _field("capacity"),
    "AutoDischargeRate": _field("drain"),
    "RechargeRate": _field("recharge"),
    "Threshold": _field("threshold"),
}
_IZHIKEVICH = {
    **{name: _field(name) for name in "abcd"},
    "x": _field("linear"),
    "y": _field("constant"),
    "dt": _field("time_step"),
    "v": _NO_EFFECT,
    "u": _NO_EFFECT,
    "du Mode": _only(0),
}
_WRITES_WEIGHTS = Codec(lambda text: bool(values.read_letters(text, "w")), lambda on: "w" * on)
_SELF_REGULATING = {
    "A*": _field("target"),
    "Beta": _field("receptor_rate"),
    "Gamma": _field("transmitter_decay"),
    "Delta": _field("transmitter_rate"),
    "Options": _field("writes_weights", _WRITES_WEIGHTS),
    "Alpha": _NO_EFFECT,
    "ReceptorMode": _only(1),
    "TransmitterMode": _only(0),
    "ThetaMode": _only(0),
}

# The first row that fits a model is written.
FUNCTIONS = [
    Function("tanh", m.Tanh),
    Function("tanh[0,1]", m.PositiveTanh),
    Function("sigmoid", m.Sigmoid),
    Function("ParamSigmoid", m.Sigmoid, {"shift": 5, "steepness": 10}, _SIGMOID),
    Function("ramp[-1,1]", m.Ramp),
    Function("ramp[0,1]", m.Ramp, {"low": 0}),
    Function("ramp[-u,u]", m.Ramp, {"low": -1e6, "high": 1e5}),
    Function("ramp[n,m]", m.Ramp, {}, {"Min": _field("low"), "Max": _field("high")}),
    Function("step", m.Step),
    Function("threshold", m.Threshold, {}, {"Threshold": _field("threshold")}),
    Function("Gauss", m.Gauss, {}, {"Deviation": _field("deviation"), "Shift": _field("shift")}),
    Function("ASeriesTanh", m.TableTanh),
    Function("MSeriesTanh", m.TableTanh, {"bits": 15}),
    Function("AdditiveTD", m.Additive),
    Function("ASeries", m.FixedPointSum),
    Function("MSeries", m.FixedPointSum, _M_SERIES),
    Function("Chaotic", m.Leaky, {}, _CHAOTIC),
    Function("DelayLine", m.DelayLine, {}, {"Delay": _field("delay", INTEGER)}),
    Function("Bias", m.ConstantSignal),
    Function("SignalGenerator", m.SignalGenerator, {}, _SIGNAL),
    Function("EnergyNeuron", m.Energy, {}, _ENERGY),
    Function("Izhikevitch2003", m.Izhikevich, {}, _IZHIKEVICH),
    Function("SRN_V1", m.SelfRegulating, {}, _SELF_REGULATING),
    Function("SimpleUpdateFunction", m.Weighted),
    Function("ASeries", m.FixedPoint),
    Function("ASeriesMulti", m.FixedPoint, {"limit": 2**22}),
    Function("MSeries", m.FixedPoint, _M_SERIES),
    Function("Multiplicative", m.Multiplicative),
    Function("AbsoluteValueSynapseFunction", m.Absolute),
    Function("SimpleLink", m.Silent),
    _hebb(0, m.Hebbian),
    _hebb(1, m.PredictiveHebbian),
    _hebb(2, m.PredictiveHebbian, on_rise=True),
    _hebb(3, m.DifferentialHebbian, delayed=True),
    _hebb(4, m.DifferentialHebbian),
]


class Reading(NamedTuple):
    model: Declared
    unknown_params: list[str]
    usual: bool
    """The writer would spell the model just as the file does."""


def read_function(field: str, call: Call) -> Reading:
    return _read(field, call.name, tuple(call.params.items()))


def write_function(field: str, model: Declared, noted: Call | None = None) -> Call:
    with suppress(IconeError):
        if noted and read_function(field, noted).model == model:
            return noted
    for row in FUNCTIONS:
        if row.cls is type(model):
            params = {name: p.write(model) for name, p in row.params.items() if p.write}
            if _model(row, params) == model:
                return Call(row.name, params)
    raise IconeError(f"NERD has no function like {model!r:.200}")


@functools.lru_cache(maxsize=1024)
def _read(field: str, name: str, given: tuple[tuple[str, str], ...]) -> Reading:
    family = [row for row in FUNCTIONS if issubclass(row.cls, FAMILIES[field])]
    rows, params = [row for row in family if row.name == name], dict(given)
    if not rows:
        known = listing(dict.fromkeys(row.name for row in family), len(family))
        raise IconeError(f"icone has no counterpart of the function {quoted(name)}; it has {known}")
    with at(name):
        if len(rows) > 1:
            mode = values.read_integer(params.get("Mode", "0"))
            if not (rows := [row for row in rows if row.mode == mode]):
                raise IconeError(f"icone has no counterpart of Mode {mode}")
        model = _model(rows[0], params)
    unknown = [param for param in params if param not in rows[0].params]
    return Reading(model, unknown, write_function(field, model) == (name, params))


def _model(row: Function, params: values.Texts) -> Declared:
    fields = dict(row.fields)
    for name in row.params:
        if name in params:
            with at(name):
                fields |= row.params[name].read(params[name])
    return row.cls(**fields)
