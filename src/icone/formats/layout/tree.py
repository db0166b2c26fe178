"""Laying out the tree of modules, in which a copy takes its master's arrangement."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from icone.formats.layout.automatic import arrange
from icone.formats.layout.blocks import Block, Place, column, row, wrapped
from icone.formats.layout.masters import likenesses
from icone.formats.layout.stored import arrange_stored
from icone.network.elements import TOP, Point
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
        net = self.net
        neurons, modules = (
            (net.modules[module].neurons, net.modules[module].modules)
            if module
            else (
                [id for id in table if not net.parent(id)] for table in (net.neurons, net.modules)
            )
        )
        size = net.modules[module].size if module else None
        stored = [net.neurons[id].position for id in neurons]
        stored += [net.modules[id].position for id in modules]
        if any(stored):
            wishes = self._wishes(module, [id for id in neurons if not net.neurons[id].position])
            return self._kept(
                module,
                (neurons, modules, size, stored, wishes, list(map(self.inside, modules))),
                lambda: arrange_stored(
                    net, neurons, {id: self._boxed(id) for id in modules}, size, wishes
                ),
            )
        automatic = partial(self._automatic, module, neurons, modules, size)
        if modules or not module:
            return automatic()
        wiring = [(net.neurons[id], *net.incoming(id), 0, *net.outgoing(id)) for id in neurons]
        like, around = self.likeness.get(module), net.label(net.parent(module))
        basis = net.modules[module], around, wiring, like, like and self.inside(like.master)
        return self._kept(module, basis, automatic)

    def _kept(self, module: int, basis: object, arranged: Callable[[], Block]) -> Block:
        if module not in self.memory or self.memory[module][0] != basis:
            self.memory[module] = basis, arranged()
        return self.memory[module][1]

    def _automatic(
        self, module: int, neurons: Sequence[int], modules: Sequence[int], size: Point | None
    ) -> Block:
        block = self._copied(module) or arrange(self.net, module, neurons, self._packed(modules))
        if size is None or min(size) <= 0:
            return block
        block = block.scaled(min(1.0, size[0] / block.width, size[1] / block.height))
        return Block(*size, block.at((complex(*size) - block.size) / 2))

    def _copied(self, module: int) -> Block | None:
        members = [*self.net.members(module), *self.net.submodules(module)] if module else []
        block = self._like_master(module, members)
        return block if block.width and len(block.places) == len(members) else None

    def _wishes(self, module: int, neurons: Sequence[int]) -> dict[int, Place]:
        """In a copy that is laid out by hand, a new neuron stands where its master does."""
        size = self.net.modules[module].size if module and neurons else None
        if not size or not (block := self._like_master(module, neurons)).width * block.height:
            return {}
        across, down = size[0] / block.width, size[1] / block.height
        return {
            id: p._replace(centre=complex(p.centre.real * across, p.centre.imag * down))
            for id, p in block.places.items()
        }

    def _like_master(self, module: int, members: Sequence[int]) -> Block:
        """Those of a copy's members that have a twin, in its place."""
        if module not in self.likeness:
            return Block()
        master, twins, reversal = self.likeness[module]
        width, height, known = self.inside(master)
        places = {id: known[twins[id]] for id in members if twins.get(id) in known}
        return Block(width, height, places).flipped(
            horizontal=reversal in ("horizontal", "both"), vertical=reversal in ("vertical", "both")
        )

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
