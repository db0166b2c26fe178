"""Data derived from a network, shared with the copies for which it still holds."""

import os
from collections import OrderedDict
from typing import Any

from icone.network.index import Index

REMEMBERED = 128


class Memo:
    """A cache of which only a token is pickled.

    A process that has seen the token finds the data again, so a worker does not analyse a
    parent's mask anew in each generation.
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


_recent: OrderedDict[bytes, Memo] = OrderedDict()


def _remember(token: bytes, memo: Memo) -> Memo:
    _recent.pop(token, None)
    _recent[token] = memo
    while len(_recent) > REMEMBERED:
        _recent.popitem(last=False)
    return memo


def _recall(token: bytes) -> Memo:
    return _remember(token, _recent.get(token) or Memo(token=token))
