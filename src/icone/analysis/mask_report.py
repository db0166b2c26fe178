"""What `icone check` finds out about a mask."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from icone.errors import listing
from icone.evolution.cycle_collector import seldom_collecting
from icone.network import MaskViolation, Network, resolve
from icone.network.freedom import freedom
from icone.network.limits import MAX_SYNAPSES
from icone.variation import Variation
from icone.variation.mask_test import (
    SearchSpace,
    StressReport,
    maximal_space,
    search_space,
    stress,
    unmasked_maximum,
    unreachable_motors,
)


class MaskReport(NamedTuple):
    now: SearchSpace
    maximal: SearchSpace | None
    """None if it is too large to be counted."""
    unmasked: SearchSpace
    stress: StressReport
    unreachable_motors: list[str]
    idle_equations: list[str]
    """Elements whose `equation` tag no constraint reads."""
    unmet: str | None
    """A passive constraint that the network does not meet yet."""

    @property
    def conflict(self) -> str | None:
        if self.stress.lost < self.stress.offspring:
            return None
        reasons = (self.stress.reasons[name] for name in self.stress.rejections)
        return f"the mask gave no valid offspring: {next(reasons, self.unmet)}"

    def data(self) -> dict[str, Any]:
        counted = "synapses", "free_biases", "free_weights"
        return {
            "ok": self.conflict is None,
            **self.now._asdict(),
            **{f"max_{name}": getattr(self.maximal, name, None) for name in counted},
            **{f"unmasked_{name}": getattr(self.unmasked, name) for name in counted},
            "conflict": self.conflict,
            **{name: getattr(self, name) for name in self._fields[3:]},
        }

    def rows(self) -> list[list[str]]:
        spaces = self.now, self.maximal, self.unmasked
        return [["", "now", "maximal", "unmasked"]] + [
            [name.replace("_", " "), *(f"{getattr(s, name):,}" if s else "?" for s in spaces)]
            for name in SearchSpace._fields
        ]

    def remarks(self) -> Iterator[str]:
        if self.maximal is None:
            yield f"The maximal network is not counted: it may have over {MAX_SYNAPSES:,} synapses."
        test = self.stress
        sizes = (
            f"{s.neurons} neurons and {s.synapses} synapses" for s in (test.largest, test.smallest)
        )
        yield "Under heavy mutation it grew to {}, then shrank to {}.".format(*sizes)
        for name, count in test.rejections.items():
            reason = test.reasons[name].removeprefix(f"{name}: ")
            share = f"{count / test.attempts:.0%} of {test.attempts} attempts"
            yield f"  {name} rejected {share}: {reason}"
        if not test.rejections:
            yield f"None of {test.attempts} attempts was rejected."
        if self.unmet and not self.conflict:
            yield f"The network itself is not valid yet, but its offspring are. {self.unmet}."
        if self.unreachable_motors:
            yield f"No sensor or bias can ever reach {listing(self.unreachable_motors)}."
        if self.idle_equations:
            yield f"No Equations constraint computes {listing(self.idle_equations, 4)}."


@seldom_collecting()
def check_mask(net: Network, variation: Variation) -> MaskReport:
    """Test a network's mask. A conflict between constraints is raised."""
    net, unmet = net.copy(), None
    try:
        resolve(net)
    except MaskViolation as violation:
        unmet = str(violation)
    free = freedom(net)
    idle = [
        net.label(element.id)
        for element in net.elements()
        if "equation" in element.tags and free.is_free(element.id)
    ]
    return MaskReport(
        now=search_space(net),
        maximal=maximal_space(net),
        unmasked=unmasked_maximum(net),
        stress=stress(net, variation),
        unreachable_motors=list(map(net.label, unreachable_motors(net))),
        idle_equations=idle,
        unmet=unmet,
    )
