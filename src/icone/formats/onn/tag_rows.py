"""NERD's props and the tags or fields that they stand for, one row each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from icone.errors import IconeError
from icone.formats.onn import values
from icone.formats.onn.context import Context
from icone.formats.onn.javascript import read_equation, write_equation
from icone.formats.onn.levels import LEVEL_PROPS, read_levels, write_levels
from icone.formats.onn.pathways import read_pathways, write_pathways
from icone.formats.onn.values import INTEGER, NAMES, NUMBER, PRESENCE, TEXT, Codec, Texts
from icone.formats.onn.views import VIEW_PROPS, read_views, write_views
from icone.network.elements import Point, Tags
from icone.network.limits import MAX_NESTING
from icone.network.tag_table import Percent


class Place(NamedTuple):
    context: Context
    kind: str
    id: int = 0


class Row(NamedTuple):
    """Each direction is called only if one of its inputs is present."""

    kinds: str
    props: tuple[str, ...]
    keys: tuple[str, ...]
    read: Callable[[Texts, Place], Tags]
    write: Callable[[Tags, Place], Texts]


def _in_context(
    kinds: str,
    props: str,
    key: str,
    read: Callable[[str, Context], Any],
    write: Callable[[Any, Context], str],
) -> Row:
    """One tag. Of its spellings, the first that is present counts, and the first is written."""
    names = tuple(props.split())

    def read_row(given: Texts, place: Place) -> Tags:
        value = read(next(given[name] for name in names if name in given), place.context)
        return {} if value is None else {key: value}

    return Row(kinds, names, (key,), read_row, lambda t, p: {names[0]: write(t[key], p.context)})


def _plain(kinds: str, props: str, key: str, codec: Codec = PRESENCE) -> Row:
    return _in_context(kinds, props, key, lambda t, _: codec.read(t), lambda v, _: codec.write(v))


def _override(kinds: str, prop: str, key: str) -> Row:
    def read(text: str, context: Context) -> float | Percent:
        if (text := text.strip()).startswith("$"):
            if text[1:] not in context.net_props:
                raise IconeError(f"the network has no tag {values.quoted(text[1:])}")
            text = context.net_props[text[1:]].strip()
        number = NUMBER.read(text.strip("%"))
        return Percent(number) if "%" in text else number

    def write(value: float | Percent, _: Context) -> str:
        return f"{NUMBER.write(value[0])}%" if isinstance(value, Percent) else NUMBER.write(value)

    return _in_context(kinds, prop, key, read, write)


_ROLES = {"TYPE_INPUT": "sensor", "TYPE_OUTPUT": "motor"}


def _read_role(props: Texts, _: Place) -> Tags:
    if len(props) > 1:
        raise IconeError("a neuron cannot be both a sensor and a motor")
    return {"role": _ROLES[next(iter(props))]}


def _write_role(tags: Tags, _: Place) -> Texts:
    return {name: "" for name, role in _ROLES.items() if role == tags["role"]}


_DEPTHS = {"MODULE_INPUT": "input_depth", "MODULE_OUTPUT": "output_depth"}
_EXTENDED = "MODULE_EXTENDED_INTERFACE"


def _read_interface(props: Texts, _: Place) -> Tags:
    def depth(name: str) -> int:
        text = props.get(_EXTENDED, props[name]).strip()
        further = INTEGER.read(text) if text else MAX_NESTING * (_EXTENDED in props)
        if further < 0:
            raise IconeError(f"the depth cannot be {further}")
        return min(further + 1, MAX_NESTING)

    return {key: depth(name) for name, key in _DEPTHS.items() if name in props}


def _write_interface(tags: Tags, _: Place) -> Texts:
    return {name: str(tags[key] - 1 or "") for name, key in _DEPTHS.items() if key in tags}


def _moved(point: Point | list[float], place: Place, sign: int) -> Point:
    x, y = place.context.corner_around(place.id)
    # Rounded, so that there and back again gives the same digits.
    return round(point[0] + sign * x, 9), round(point[1] + sign * y, 9)


def _read_point(text: str) -> Point:
    x, y, *_ = values.read_numbers(text.strip(" ()"), 2, 3)
    return x, y


def _read_position(props: Texts, place: Place) -> Tags:
    if "_LOCATION" in props:
        return {"position": _moved(_read_point(props["_LOCATION"]), place, -1)}
    # The old files count from the module's corner, as icone does.
    return {"position": _read_point(props["Location"])}


def _write_position(tags: Tags, place: Place) -> Texts:
    return {"_LOCATION": values.write_numbers([*_moved(tags["position"], place, 1), 0])}


_CLOSED = {"ProtectNeurons": "protect_neurons", "NO_MODULE_REPLACEMENT": "no_replacement"}


def _read_module_protection(props: Texts, _: Place) -> Tags:
    return {key: True for name, key in _CLOSED.items() if name in props or "Protected" in props}


def _write_module_protection(tags: Tags, _: Place) -> Texts:
    props = {name: "" for name, key in _CLOSED.items() if key in tags}
    return {"Protected": ""} if "protected" in tags or len(props) == len(_CLOSED) else props


def _write_type(types: tuple[str, ...]) -> str:
    if len(types) > 1:
        raise values.Unwritable("a module has one type in NERD")
    return "".join(types)


_TYPE = Codec(lambda text: (text,) if text else (), _write_type)
_ANY_OR_NAMES = Codec(lambda t: None if "any" in NAMES.read(t) else NAMES.read(t), NAMES.write)
_WIRING = "neuron synapse"
_ELEMENTS = "neuron synapse group module"
ROWS = [
    Row("neuron", tuple(_ROLES), ("role",), _read_role, _write_role),
    Row("neuron", (*_DEPTHS, _EXTENDED), (*_DEPTHS.values(),), _read_interface, _write_interface),
    Row("neuron module", ("_LOCATION", "Location"), ("position",), _read_position, _write_position),
    _plain("module", "_MODULE_SIZE LocationSize", "size", Codec(_read_point, values.write_numbers)),
    Row(
        "neuron",
        LEVEL_PROPS,
        ("level", "level_span"),
        lambda props, _: read_levels(props),
        lambda tags, _: write_levels(tags),
    ),
    _plain("neuron", "FLIP_ACTIVITY", "flip"),
    _plain("neuron", "INIT_OUTPUT", "start_output", NUMBER),
    _plain("neuron", "INIT_ACTIVATION", "start_activation", NUMBER),
    _plain(_WIRING, "Protected", "protected"),
    _plain(_WIRING, "ProtectExistence", "protect_existence"),
    _plain("neuron", "ProtectBias", "protect_value"),
    _plain("synapse", "ProtectStrength", "protect_value"),
    _plain("neuron", "ProtectBiasExistence", "protect_bias_existence"),
    _plain("neuron", "ProtectTransferFunction", "protect_transfer"),
    _plain("neuron", "ProtectActivationFunction", "protect_activation"),
    _plain("synapse", "ProtectSynapseFunction", "protect_model"),
    _plain("neuron", "NoSynapseSource ProtectSynapses", "no_outgoing"),
    _plain("synapse", "NoSynapseSource", "negated"),
    _plain(_WIRING, "NoSynapseTarget", "no_incoming"),
    _plain("neuron", "MaxNumberOfInSynapses", "max_incoming", INTEGER),
    _plain("neuron", "MaxNumberOfOutSynapses", "max_outgoing", INTEGER),
    _plain("neuron", "InitConnectionProportion", "new", NUMBER),
    _override("neuron", "MinBias", "min"),
    _override("neuron", "MaxBias", "max"),
    _override("synapse", "MinStrength", "min"),
    _override("synapse", "MaxStrength", "max"),
    _override(_WIRING, "ChangeProbability", "change_probability"),
    _override("synapse", "ChangeDeviation", "change_deviation"),
    Row(
        "module",
        ("Protected", *_CLOSED),
        ("protected", *_CLOSED.values()),
        _read_module_protection,
        _write_module_protection,
    ),
    _plain("module", "MaxNumberOfNeurons", "max_neurons", INTEGER),
    _plain("module", "MaxNumberOfSubModules", "max_modules", INTEGER),
    _plain("module", "MODULE_TYPE", "types", _TYPE),
    _plain("module", "MODULE_COMPATIBLE_TYPES", "compatible", NAMES),
    _plain("module network", "MODULE_SUPPORTED_TYPES", "submodule_types", _ANY_OR_NAMES),
    _in_context("network", "MODULE_PERMITTED_PATHWAYS", "pathways", read_pathways, write_pathways),
    _plain(_WIRING, "EQ_VAR", "variable", Codec(str.strip, str)),
    _in_context(
        _WIRING,
        "EQ",
        "equation",
        lambda script, _: read_equation(script) if script.strip() else None,
        lambda text, context: write_equation(text, context.variables),
    ),
    _plain(_ELEMENTS, "_CreationDate", "born", INTEGER),
    _plain(_ELEMENTS, "Layer", "layers", NAMES),
    _plain("network", "HideLayers", "hidden_layers", NAMES),
    Row(
        "network",
        VIEW_PROPS,
        ("bookmarks",),
        lambda props, _: read_views(props),
        lambda tags, place: write_views(tags, place.context.remarks),
    ),
    _plain("module", "Accelboard", "board", TEXT),
]
ROW_OF_PROP = {(k, name): row for row in ROWS for k in row.kinds.split() for name in row.props}
ROW_OF_KEY = {(k, key): row for row in ROWS for k in row.kinds.split() for key in row.keys}
FIELDS = ("role", "input_depth", "output_depth", "position", "size")
"""The keys that are fields of an element, not tags."""
UNENFORCED = ("NeuronSourceExcludeList", "ConnectionSourceClass", "ConnectionTargetClass")
"""Props that steer NERD's evolution and have no counterpart."""
