"""What translating one element needs to know about the rest of its network."""

import warnings
from collections.abc import Mapping
from functools import cached_property

from icone.errors import IconeError, listing
from icone.formats.onn.values import Texts, read_id
from icone.network.elements import TOP, Point
from icone.network.genome import Genome

DEFAULT_GROUP = "Default"


class Remarks:
    """All that a translation could not carry over, for a single warning."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def add(self, remark: str, place: str) -> None:
        self._places.setdefault(remark, {})[place] = None

    def warn(self, heading: str) -> None:
        if self._places:
            lines = [f"{remark} (at {listing(at, 4)})" for remark, at in self._places.items()]
            warnings.warn(f"{heading}: {'; '.join(lines)}", UserWarning, stacklevel=4)


class FileIds:
    """The ids that a file uses, which need not be unique, except among neurons."""

    def __init__(self) -> None:
        self.changed: dict[int, int] = {}
        """The network's id → the file's, where they differ."""
        self._known: dict[tuple[str, int], list[int]] = {}

    def add(self, kind: str, id: int, file_id: int) -> None:
        self._known.setdefault((_family(kind), file_id), []).append(id)
        if id != file_id:
            self.changed[id] = file_id

    def of(self, id: int) -> int:
        return self.changed.get(id, id)

    def all(self, kind: str, file_id: int) -> list[int]:
        return self._known.get((_family(kind), file_id), [])

    def one(self, kind: str, text: str) -> int:
        """The element of this kind that a file refers to. Groups and modules share their ids."""
        found = self.all(kind, read_id(text))
        if len(found) != 1:
            count = "more than one" if found else "no"
            raise IconeError(f"there is {count} {kind} with the id {text.strip()}")
        return found[0]


def _family(kind: str) -> str:
    return "group" if kind == "module" else kind


class Context:
    def __init__(self, net: Genome, ids: FileIds, remarks: Remarks) -> None:
        self.net = net
        self.ids = ids
        self.remarks = remarks
        self.net_props: Texts = {}
        """The file's own props, to which an override such as `$rate` refers."""
        self.positions: dict[int, Point | None] = {m.id: m.position for m in net.modules.values()}
        self.partners: Mapping[int, list[int]] = {}
        """The `References` of all symmetries, pooled, in both directions."""
        self.cloned: set[int] = set()
        """The elements that belong to the dependent side of a clone."""

    def corner_around(self, id: int) -> Point:
        """The absolute place from which the position of a neuron or module counts."""
        x = y = 0.0
        for module in self.net.ancestors(id):
            offset = self.positions[module] or (0.0, 0.0)
            x, y = x + offset[0], y + offset[1]
        return x, y

    @cached_property
    def everything(self) -> int | None:
        """The group that stands for NERD's `Default`."""
        return next(iter(self.net.index.groups.get(TOP, ())), None)

    @cached_property
    def variables(self) -> frozenset[str]:
        tagged = (element.tags for element in self.net.elements())
        return frozenset(tags["variable"] for tags in tagged if "variable" in tags)
