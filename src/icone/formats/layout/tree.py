"""Laying out the tree of modules, in which a copy takes its master's arrangement."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from icone.constraints import Mirror
from icone.formats.layout.automatic import arrange
from icone.formats.layout.blocks import Block, Place, column, row, wrapped
from icone.formats.layout.stored import arrange_stored
from icone.network.elements import TOP
from icone.network.families import families
from icone.network.genome import Genome

GAP = 90.0
FULL_SIZE_COPIES = 2
"""A master with more copies beside it has them drawn small."""


Memory = dict[int, tuple[object, Block]]
"""Module → all that its arrangement depends on, and that arrangement."""


def layout(net: Genome, memory: Memory | None = None) -> Block:
    """Every neuron's and module's place. Stored positions may lie outside the block.

    With the `memory` of an earlier call, modules that have not changed cost little.
    """
    return _Tree(net, {} if memory is None else memory).inside(TOP)


class Likeness(NamedTuple):
    master: int
    twins: Mapping[int, int]
    reversal: str


def likenesses(net: Genome) -> dict[int, Likeness]:
    """For each module that is a copy, the module that it is drawn like."""
    found: dict[int, Likeness] = {}
    for id, symmetry in families(net).symmetries.items():
        constraint = net.constraints[id].constraint
        reversal = constraint.layout if isinstance(constraint, Mirror) else ""
        for copy, master in symmetry.twins.items():
            if copy in net.modules and master in net.modules:
                found.setdefault(copy, Likeness(master, symmetry.twins, reversal))
    return found


class _Tree:
    def __init__(self, net: Genome, memory: Memory) -> None:
        self.net, self.memory = net, memory
        self.related = families(net)
        self.done: dict[int, Block] = {}
        self.likeness = likenesses(net)

    def inside(self, module: int) -> Block:
        if module not in self.done:
            # Marked first, for masters that are copies of their own copies.
            self.done[module] = Block()
            self.done[module] = self._recalled(module)
        return self.done[module]

    def _recalled(self, module: int) -> Block:
        net, box = self.net, self.net.modules.get(module)
        if box is None or box.modules:
            return self._arranged(module)
        wiring = [(net.neurons[id], *net.incoming(id), 0, *net.outgoing(id)) for id in box.neurons]
        like = self.likeness.get(module)
        basis = box, net.label(net.parent(module)), wiring, like, like and self.inside(like.master)
        if module not in self.memory or self.memory[module][0] != basis:
            self.memory[module] = basis, self._arranged(module)
        return self.memory[module][1]

    def _arranged(self, module: int) -> Block:
        net, size = self.net, self.net.modules[module].size if module else None
        neurons, modules = (
            (net.modules[module].neurons, net.modules[module].modules)
            if module
            else (
                [id for id in table if not net.parent(id)] for table in (net.neurons, net.modules)
            )
        )
        stored = [net.neurons[id].position for id in neurons]
        if any(stored + [net.modules[id].position for id in modules]):
            return arrange_stored(net, neurons, {id: self._boxed(id) for id in modules}, size)
        block = self._copied(module) or arrange(net, module, neurons, self._packed(modules))
        if size is None or min(size) <= 0:
            return block
        block = block.scaled(min(1.0, size[0] / block.width, size[1] / block.height))
        return Block(*size, block.at((complex(*size) - block.size) / 2))

    def _copied(self, module: int) -> Block | None:
        if module not in self.likeness:
            return None
        master, twins, reversal = self.likeness[module]
        original = self.inside(master).flipped(
            horizontal=reversal in ("horizontal", "both"), vertical=reversal in ("vertical", "both")
        )
        members = [*self.net.members(module), *self.net.submodules(module)]
        if not original.width or any(twins.get(id) not in original.places for id in members):
            return None
        return original._replace(places={id: original.places[twins[id]] for id in members})

    def _boxed(self, module: int) -> Block:
        block = self.inside(module)
        return block._replace(places={module: Place(block.size / 2, block.size), **block.places})

    def _packed(self, modules: Sequence[int]) -> Block:
        kin: dict[int, list[int]] = {}
        for module in modules:
            kin.setdefault(self.related.twins.root(module)[0], []).append(module)
        blocks = [self._family(head, members) for head, members in kin.items()]
        area = sum((block.width + GAP) * (block.height + GAP) for block in blocks)
        return wrapped(blocks, max(1000.0, math.sqrt(2 * area)), GAP)

    def _family(self, head: int, members: list[int]) -> Block:
        """A master and the copies beside it. In a ring, they arch over the master."""
        master, *copies = sorted(members, key=lambda module: module != head)
        large = self._boxed(master)
        if len(copies) <= FULL_SIZE_COPIES:
            blocks = [large, *map(self._boxed, copies)]
            reversals = {self.likeness[c].reversal for c in copies if c in self.likeness}
            return (row if reversals & {"horizontal", "both"} else column)(blocks, GAP)
        feeders = {
            module
            for neuron in self.net.members(master)
            for source in self.net.incoming(neuron)
            for module in self.net.ancestors(source)
        }
        near = [copy for copy in reversed(copies) if copy in feeders]
        far = [copy for copy in copies if copy not in feeders]
        if not near:
            return column([large, self._shrunk(far, large.width, 0.4)], 0.6 * GAP)
        rows = self._shrunk(far[::-1], large.width, 0.25), self._shrunk(near, large.width, 0.48)
        return column([column(rows, 0.5 * GAP), large], max(1.2 * GAP, large.width / 6))

    def _shrunk(self, modules: Sequence[int], width: float, most: float) -> Block:
        """Modules in rows of up to eight, each row about as wide as their master."""
        if not modules:
            return Block()
        abreast = math.ceil(len(modules) / math.ceil(len(modules) / 8))
        width, gap = max(1.2 * width, 110.0 * abreast), GAP / 4
        blocks = list(map(self._boxed, modules))
        room = (width - gap * (abreast - 1)) / abreast
        factor = min(most, room / max(block.width for block in blocks))
        return wrapped((block.scaled(factor) for block in blocks), width + 1, gap)
