"""Enforcing directed paths (thesis 4.7)."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from pydantic import Field

from icone.errors import IconeError
from icone.network import Constraint, GroupRef, Hint, Scope
from icone.network.constraint import NeuronPairs, bound
from icone.network.genome import Genome
from icone.network.paths import Trail, path_to, search


class _Measure(NamedTuple):
    count_borders: bool
    least: int
    most: int | None


class EnforcePath(Constraint):
    """Demands paths from the owner's neurons to the targets, or rules out those that are short.

    Two neurons are as far apart as their shortest path. The constraint repairs nothing; its
    hints lead the next mutations to add or remove the synapses that it needs.
    """

    depends_on = "synapses"

    targets: GroupRef = Field(kw_only=False)
    """The neurons at which the paths end."""
    require: Literal["each_source", "each_target", "each_pair", "any", "none"] = "each_source"
    """Who needs a path within the bounds."""
    pairs: NeuronPairs = ()
    """Sources and targets that need one. Given these, `require` does not apply."""
    every_path: bool = False
    """Whether the bounds hold wherever a source reaches a target, not only where required."""
    min_length: int = Field(default=0, ge=0)
    """The fewest synapses on a path."""
    max_length: int | None = Field(default=None, ge=1)
    """The most synapses on the shortest path."""
    min_crossings: int = Field(default=0, ge=0)
    """The fewest synapses on a path that cross a module border."""
    max_crossings: int | None = Field(default=None, ge=0)
    """The most of those, on the path that has the fewest."""

    def attach(self, scope: Scope) -> None:
        if any(most is not None and least > most for _, least, most in self._measures()):
            raise IconeError(f"{scope.label}: a minimum is above its maximum")

    def check(self, scope: Scope) -> None:
        net, targets = scope.net, scope.members(bound(self.targets))
        sources = dict.fromkeys([*scope.neurons, *(bound(source) for source, _ in self.pairs)])
        needs = list(self._needs(scope.neurons, targets))
        if not needs and self.max_length is None and self.max_crossings is None:
            for measure in self._measures() if self.every_path else ():
                trail = self._near(scope, measure.count_borders, False)
                for target in (end for end in targets if end in trail):
                    self._misfit(scope, measure, trail, target)
            return
        measures = self._measures()
        trails = {s: [search(net, [s], count_borders=m[0]) for m in measures] for s in sources}

        def misfits(source: int, target: int) -> list[tuple[_Measure, Trail]]:
            found = zip(measures, trails[source], strict=True)
            return [(m, trail) for m, trail in found if not _fits(m, trail[target][0])]

        for starts, ends in needs:
            joined = [(s, t) for s in starts for t in ends if t in trails[s][0] and s != t]
            if not joined:
                reason = f"no path leads from {_name(scope, starts)} to {_name(scope, ends)}"
                length = self.min_length, self.max_length
                crossings = self.min_crossings, self.max_crossings
                hint = Hint(starts, ends, path=True, length=length, crossings=crossings)
                scope.violated(reason, *starts, hints=[hint])
            elif all(misfits(*pair) for pair in joined) and not self.every_path:
                self._misfit(scope, *misfits(*joined[0])[0], joined[0][1])
        for source in scope.neurons if self.every_path else ():
            for target in (end for end in targets if end in trails[source][0]):
                for measure, trail in misfits(source, target):
                    self._misfit(scope, measure, trail, target)

    def guarded(self, net: Genome, owner: int) -> Iterable[int]:
        return net.neurons if self.every_path else ()

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        parent = scope.net.index.parent
        crosses = parent.get(source) != parent.get(target)
        for count_borders, least, cost in (
            (False, self.min_length, 1),
            (True, self.min_crossings, crosses),
        ):
            if cost < least and source in (before := self._near(scope, count_borders, False)):
                after = self._near(scope, count_borders, True)
                if target in after and before[source][0] + cost + after[target][0] < least:
                    return False
        return True

    def _measures(self) -> list[_Measure]:
        length = _Measure(False, self.min_length, self.max_length)
        crossings = _Measure(True, self.min_crossings, self.max_crossings)
        return [length, crossings] if crossings[1:] != (0, None) else [length]

    def _needs(
        self, sources: Collection[int], targets: Collection[int]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Sets of sources and targets, each of which needs one path."""
        if self.pairs:
            yield from (([bound(source)], [bound(target)]) for source, target in self.pairs)
        elif self.require != "none":
            by_source = self.require in ("each_source", "each_pair")
            by_target = self.require in ("each_target", "each_pair")
            for starts in [[s] for s in sources] if by_source else [list(sources)]:
                for ends in [[t] for t in targets] if by_target else [list(targets)]:
                    if starts != ends:
                        yield starts, ends

    def _near(self, scope: Scope, count_borders: bool, to_targets: bool) -> Trail:
        """What is nearer than the lower bound to the sources, or to the targets."""
        known, key = scope.net.derived(_surroundings), (scope.id, count_borders, to_targets)
        if key not in known:
            starts = scope.members(bound(self.targets)) if to_targets else scope.neurons
            below = self.min_crossings if count_borders else self.min_length
            known[key] = search(
                scope.net, starts, count_borders=count_borders, backwards=to_targets, below=below
            )
        return known[key]

    def _misfit(self, scope: Scope, measure: _Measure, trail: Trail, target: int) -> None:
        net, distance = scope.net, trail[target][0]
        if not (path := path_to(net, trail, target)):
            return
        source, too_near = net.synapses[path[-1]].source, distance < measure.least
        size = (
            f"crosses {distance} borders" if measure.count_borders else f"has {distance} synapses"
        )
        bound_text = f"at least {measure.least}" if too_near else f"at most {measure.most}"
        reason = f"a path from {net.label(source)} to {net.label(target)} {size}, not {bound_text}"
        scope.violated(reason, *path, hints=[Hint(remove=path)])


def _fits(measure: _Measure, distance: int) -> bool:
    return measure.least <= distance and (measure.most is None or distance <= measure.most)


def _name(scope: Scope, neurons: list[int]) -> str:
    first = scope.net.label(neurons[0]) if neurons else "nothing"
    return first if len(neurons) < 2 else f"{first} or its like"


def _surroundings(net: Genome) -> dict[tuple[int, bool, bool], Trail]:
    return {}
