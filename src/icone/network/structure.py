"""What networks that differ only in weights and biases have in common."""

import os
from collections import OrderedDict
from typing import Any

from icone.network.index import Index

REMEMBERED = 128


class Structure:
    """The index and other derived data of one structure, shared by a network and its copies.

    Only the token is pickled. A process that has seen the token finds its data again, so a
    worker does not analyse a parent's mask anew in each generation.
    """

    __slots__ = ("derived", "index", "token")

    def __init__(self, index: Index | None = None, token: bytes | None = None) -> None:
        self.index = index
        self.derived: dict[object, Any] = {}
        self.token = token

    def __reduce__(self) -> tuple[Any, ...]:
        # The token is a cache key and never influences a result.
        self.token = self.token or os.urandom(12)
        _remember(self.token, self)
        return _recall, (self.token,)


_recent: OrderedDict[bytes, Structure] = OrderedDict()


def _remember(token: bytes, structure: Structure) -> Structure:
    _recent.pop(token, None)
    _recent[token] = structure
    while len(_recent) > REMEMBERED:
        _recent.popitem(last=False)
    return structure


def _recall(token: bytes) -> Structure:
    return _remember(token, _recent.get(token) or Structure(token=token))
