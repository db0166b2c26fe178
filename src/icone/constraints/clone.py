"""Cloning (thesis 4.1), with offset symmetry (4.4)."""

from typing import Literal

from icone.constraints._likeness import FollowsMaster
from icone.errors import IconeError, listing
from icone.network import Rules, Scope
from icone.network.constraint import bound
from icone.network.elements import Module, Neuron
from icone.network.genome import Genome
from icone.network.graft import contents
from icone.network.growth import refuse_growth
from icone.network.limits import MAX_NESTING
from icone.network.naming import local_name, module_by_module, pair_by_name
from icone.network.symmetry import Likeness, Symmetry
from icone.network.tags import cloned_tags


class Clone(FollowsMaster):
    """The owner is a copy of the master: its neurons, submodules, synapses and values."""

    per_module = True

    biases: Literal["same", "opposite", "offset", "opposite_offset", "structure"] | None = None
    """How biases are copied. By default with the same sign, as loosely as the weights."""
    sensors: bool = True
    """Whether sensors, too, take their master's bias and models."""
    tags: Literal["functional", "essential"] = "functional"
    """Whether interfaces and the tags that affect function are copied, or only essential tags."""

    def attach(self, scope: Scope) -> None:
        net, master = scope.net, bound(self.master)
        copies, masters = contents(net, scope.owner), contents(net, master)
        if master in (scope.owner, *copies) or scope.owner in masters or copies.keys() & masters:
            raise IconeError(
                f"{scope.label}: a clone cannot overlap its master {net.label(master)}"
            )
        for copy, original in self.living_pairs(net).items():
            if copy not in copies or original not in masters:
                pair = f"{net.label(copy)} and {net.label(original)}"
                raise IconeError(f"{scope.label}: {pair} are not in the owner and the master")
        pairs = self._pairs(scope, copies, masters)
        paired = {*pairs, *pairs.values()}
        alone = [n for n in (*copies, *masters) if n not in paired and _is_robots(net, n)]
        if alone:
            names = listing(map(net.label, alone), 6)
            raise IconeError(f"{scope.label}: no partner by name for {names}; give them in pairs=")
        if _has_other_master(scope, scope.owner) and not _has_other_master(scope, master):
            # The owner has a master already, and that first one leads both.
            scope.update(master=scope.owner, pairs=tuple((m, c) for c, m in pairs.items()))
            net.edit(scope.id, owner=master)

    def repair(self, scope: Scope) -> None:
        net = scope.net
        copies, masters = contents(net, scope.owner), contents(net, bound(self.master))
        if self.master in (scope.owner, *copies) or scope.owner in masters:
            raise scope.conflict("a clone cannot overlap its master", scope.owner)
        pairs = self._pairs(scope, copies, masters)
        copy_of = {master: copy for copy, master in pairs.items()}
        refuse_growth(net, [scope.id], neurons=len(masters) - len(copy_of))
        for master in masters:
            if master not in copy_of:
                copy_of[master] = self._new_copy(scope, master, copy_of)
            self._align(scope, copy_of[master], master, copy_of)
        if (scope.owner in net.modules) == (self.master in net.modules):
            self._align(scope, scope.owner, bound(self.master), {})
        # Last and innermost first, so that nothing paired goes with a surplus module.
        for surplus in reversed([id for id in copies if id not in pairs]):
            if not _is_robots(net, surplus):
                net.delete(surplus)
            elif scope.owner in net.index.groups.get(surplus, ()):
                net.leave(surplus, scope.owner)
            else:
                net.move(surplus, net.parent(scope.owner))
        if dict(self.pairs) != (pairs := {copy: master for master, copy in copy_of.items()}):
            scope.update(pairs=tuple(pairs.items()))

    def symmetry(self, net: Genome, owner: int) -> Symmetry:
        pairing = self.pairing(net, owns_copies=True)
        pairing.twins = {**pairing.twins, owner: bound(self.master)}
        return pairing

    def declare(self, scope: Scope, rules: Rules) -> None:
        neurons, likeness, offset = scope.net.neurons, self._bias_likeness, self.offset
        for copy, master in self.pairs:
            if copy in neurons and master in neurons and self._follows(neurons[copy]):
                rules.liken(copy, master, likeness, offset)

    @property
    def _bias_likeness(self) -> Likeness:
        if self.biases is not None:
            return self.biases
        if self.weights == "structure":
            return "structure"
        return "offset" if self.weights.endswith("offset") else "same"

    def _follows(self, copy: Neuron) -> bool:
        return self.sensors or copy.role != "sensor"

    def _pairs(
        self, scope: Scope, copies: dict[int, None], masters: dict[int, None]
    ) -> dict[int, int]:
        pairs = {bound(c): bound(m) for c, m in self.pairs if c in copies and m in masters}
        if len(pairs) == min(len(copies), len(masters)):
            return pairs
        net, sides = scope.net, (scope.owner, bound(self.master))
        if not pairs:
            pairs = module_by_module(net, *sides)
        for copy, master in [*(pair for pair in pairs.items() if pair[0] in net.modules), sides]:
            taken = set(pairs.values())
            unpaired = [id for id in contents(net, copy) if id not in pairs]
            spare = [id for id in contents(net, master) if id not in taken]
            pairs |= pair_by_name(net, unpaired, spare, (copy, master))
        return pairs

    def _new_copy(self, scope: Scope, master: int, copy_of: dict[int, int]) -> int:
        net, original = scope.net, scope.net.element(master)
        home = self._home(scope, master, copy_of)
        if home is None:
            siblings = (m for m in copy_of if net.parent(m) == net.parent(master))
            home = net.parent(copy_of.get(next(siblings, master), master))
        if net.parent(master) in copy_of:
            name = f"{net.label(home)}/{local_name(net, master, net.parent(master))}"
        else:
            name = f"{net.label(scope.owner)}/{local_name(net, master, bound(self.master))}"
        id, tags = net.new_id(), cloned_tags(original.tags, {})
        if isinstance(original, Neuron):
            net.put(original._replace(id=id, name=name, role="hidden", position=None, tags=tags))
        else:
            if len(net.ancestors(home)) + 1 >= MAX_NESTING:
                raise scope.conflict(f"its modules would nest more than {MAX_NESTING} deep")
            net.put(Module(id, name, tags=tags))
        net.move(id, home)
        if scope.owner not in net.holders(id):
            net.join(id, scope.owner)
        return id

    def _home(self, scope: Scope, master: int, copy_of: dict[int, int]) -> int | None:
        """The module in which the copy of `master` belongs, if the pairs say."""
        parent = scope.net.parent(master)
        if parent == self.master and scope.owner in scope.net.modules:
            return scope.owner
        return copy_of.get(parent)

    def _align(self, scope: Scope, id: int, master: int, copy_of: dict[int, int]) -> None:
        net, only_essential = scope.net, self.tags == "essential"
        copy, original = net.element(id), net.element(master)
        if (home := self._home(scope, master, copy_of)) is not None:
            net.move(id, home)
        tags = cloned_tags(original.tags, copy.tags, only_essential=only_essential)
        if tags == copy.tags and (not isinstance(copy, Neuron) or copy[4:8] == original[4:8]):
            return
        fields = {"tags": tags}
        if isinstance(copy, Neuron):
            shared = [] if only_essential else ["input_depth", "output_depth"]
            if self._follows(copy) and self.weights != "structure":
                shared += ["transfer", "activation"]
            fields |= {name: getattr(original, name) for name in shared}
        net.edit(id, **fields)


def _is_robots(net: Genome, id: int) -> bool:
    return id in net.neurons and net.neurons[id].role != "hidden"


def _has_other_master(scope: Scope, container: int) -> bool:
    held = (scope.net.constraints[id] for id in scope.net.index.attached.get(container, ()))
    return any(each.id != scope.id and isinstance(each.constraint, Clone) for each in held)
