"""Turns the C beside a model's function into a C function, and calls it.

Each `self.x`, `neuron.x` and `synapse.x` that the body mentions becomes a parameter, so a
network pays only for what its models use.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from icone.declared import Declared
from icone.errors import IconeError, unknown
from icone.formats.c import text
from icone.formats.c.arithmetic import Arithmetic, count
from icone.network.unknown import Unknown

_MENTION = re.compile(
    r"/\*.*?\*/|//[^\n]*|\b(len\([\w.]+\)|wide\(self\.\w+\)|(?:self|neuron|synapse)\.\w+|\w+)", re.S
)
_RESERVED = re.compile(
    r"asm|auto|bool|break|case|char|chance|const|continue|default|do|double|else|enum|errno|extern|false"
    r"|float|for|goto|if|inline|int|linux|long|math_errhandling|number|register|restrict|return"
    r"|short|signed|sizeof|static|struct|switch|true|typedef|typeof|union|unix|unsigned|void"
    r"|volatile|while|\d.*|.*_t|"
)


class Argument(NamedTuple):
    type: str
    value: str


Offers = Mapping[str, Callable[[], Argument]]
"""What a body may mention. An argument is worked out only if it does."""


class _Function(NamedTuple):
    name: str
    body: str
    parameters: dict[str, str]
    """Mention → the parameter's name."""


class Functions:
    """The functions of one file."""

    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic
        self._known: dict[tuple[type, Any], _Function] = {}
        self._definitions: dict[str, str] = {}

    def call(self, model: Declared | None, kernel: Any, offers: Offers, used: int = 0) -> str:
        """A call of the C for `kernel`, which is a method of `model` or a plain function."""
        key = type(model), kernel
        if key not in self._known:
            self._known[key] = self._read(model, kernel, offers)
        name, body, parameters = self._known[key]
        arguments = [offers[m]() if m in offers else self._setting(model, m) for m in parameters]
        if name not in self._definitions:
            pairs = zip(arguments, parameters.values(), strict=True)
            declared = [f"{given.type} {own}".replace("* ", "*") for given, own in pairs]
            head = f"static {'number' if model else 'void'} {name}"
            self._definitions[name] = text.function(text.call(head, declared or ["void"]), [body])
        labels = ["" if m in offers else f"/* {own} */ " for m, own in parameters.items()]
        values = [label + given.value for label, given in zip(labels, arguments, strict=True)]
        return text.call(name, values, used)

    def needed_by(self, code: str) -> list[str]:
        """The definitions that this code calls, and those that they call."""
        used, needed = text.identifiers(code), list[str]()
        for definition in reversed([*self.arithmetic.support(), *self._definitions.values()]):
            if re.findall(r"^static .*?(\w+)\(", definition, re.M)[0] in used:
                needed.insert(0, definition)
                used |= set(re.findall(r"(\w+)\s*\(", _MENTION.sub(_uncommented, definition)))
        return needed

    def _read(self, model: Declared | None, kernel: Any, offers: Offers) -> _Function:
        if isinstance(model, Unknown):
            raise IconeError(
                f"the model {model.name} is not defined; import the code that defines it, "
                "or name that file with --experiment"
            )
        what = f"{type(model).__name__}.{kernel.__name__}" if model else kernel.__qualname__
        if not hasattr(kernel, "c_code"):
            raise IconeError(f"{what} has no C; give it some with @in_c")
        if (body := self.arithmetic.body(kernel.c_code)) is None:
            raise IconeError(f"{what} has no C for fixed point; valid numbers: float, double")
        # A random number costs several 64-bit products, so it is drawn only where it is read.
        body = re.sub(r"\b((?:neuron|synapse)\.random)\[([^]]+)]", r"draw(\1, \2)", body)
        words = [found for found in _MENTION.findall(body) if found]
        mentions = [w for w in dict.fromkeys(words) if w in offers or not re.fullmatch(r"\w+", w)]
        taken, parameters = set(words) - set(mentions), {}
        # Signals before settings, each in a fixed order, make calls easy to compare.
        order = {m: k for k, m in enumerate(offers)}
        for mention in sorted(mentions, key=lambda m: (order.get(m, len(order)), m)):
            if mention not in offers and not (model and "self." in mention):
                raise unknown(f"value in the C of {what}:", mention, offers)
            name = text.word(re.findall(r"\w+", mention)[-1]) + "_count" * ("len(" in mention)
            name = f"own_{name}" if _RESERVED.fullmatch(name) or name in taken else name
            parameters[mention] = name = _free(name, taken)
            taken.add(name)
        body = _MENTION.sub(lambda found: parameters.get(found[0], found[0]), body)
        stem = f"{model.key()}_{kernel.__name__}" if model else f"{kernel.__name__}_rule"
        stem = re.sub(r"^(?=\d)", "model_", text.word(stem))
        return _Function(_free(stem, {f.name for f in self._known.values()}), body, parameters)

    def _setting(self, model: Any, mention: str) -> Argument:
        field = re.findall(r"\w+", mention)[-1]
        kinds = {name: info.annotation for name, info in type(model).model_fields.items()}
        valid = [name for name, kind in kinds.items() if kind in (float, int, bool)]
        if field not in valid:
            raise unknown(f"setting in the C of {type(model).__name__}:", field, valid)
        value = getattr(model, field)
        if mention.startswith("wide("):
            return Argument(*self.arithmetic.wide(value))
        if kinds[field] is float:
            if (constant := self.arithmetic.constant(value)) == "0" and value:
                raise IconeError(f"{type(model).__name__}.{field} is too small for fixed point")
            return Argument("number", constant)
        return Argument("int" if kinds[field] is bool else "int32_t", count(int(value)))


def _uncommented(found: re.Match[str]) -> str:
    return found[1] or " "


def _free(name: str, taken: set[str]) -> str:
    return next(
        n for k in range(len(taken) + 1) if (n := name + f"_{k + 1}" * (k > 0)) not in taken
    )
