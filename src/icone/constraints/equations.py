"""Network equations (thesis 4.5)."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Literal

from icone.constraints._expression import CONSTANTS, Expression, expression
from icone.errors import IconeError, unknown
from icone.network import Constraint, Rules, Scope
from icone.network.genome import Genome
from icone.network.scope import Direction


class Equations(Constraint):
    """Computes each weight or bias tagged `equation` from those tagged `variable`."""

    local = True

    submodules: Literal["all", "without_equations", "none"] = "without_equations"
    """Which submodules are in scope. By default, those that have no `Equations` of their own."""
    border: bool = False
    """Whether synapses that enter or leave the scope belong to it."""

    def declare(self, scope: Scope, rules: Rules) -> None:
        net, neurons = scope.net, self._neurons(scope)
        directions: list[Direction] = ["internal", "incoming", "outgoing"]
        ids = [*neurons, *scope.synapses(directions if self.border else directions[:1], neurons)]
        tagged = {id: tags for id in ids if (tags := net.element(id).tags)}
        variables: dict[str, int] = {}
        for id, tags in tagged.items():
            if "variable" in tags and (first := variables.setdefault(tags["variable"], id)) != id:
                both = f"{net.label(first)} and {net.label(id)}"
                raise scope.conflict(f"{both} are both the variable {tags['variable']}", first, id)
        for id, tags in tagged.items():
            if "equation" in tags:
                try:
                    self._declare_one(net, rules, id, expression(tags["equation"]), variables)
                except IconeError as error:
                    raise scope.conflict(f"at {net.label(id)}, {error}", id) from None

    def _declare_one(
        self, net: Genome, rules: Rules, id: int, formula: Expression, variables: Mapping[str, int]
    ) -> None:
        for name in formula.names:
            if name not in variables and name not in CONSTANTS:
                raise unknown("variable", name, variables)
        used = [name for name in formula.names if name in variables]
        inputs = [variables[name] for name in used]
        rules.compute(id, inputs, partial(_evaluate, formula, used), identity=formula.text)
        for source in inputs:
            synapse = net.synapses.get(source)
            for needed in (source, *(synapse[1:3] if synapse else ())):
                rules.hold(needed)

    def _neurons(self, scope: Scope) -> Collection[int]:
        net = scope.net
        if self.submodules != "without_equations":
            return scope.members(scope.owner, nested=self.submodules == "all")
        around = {scope.owner, *net.ancestors(scope.owner)}
        taken = {
            neuron
            for _, owner, constraint, _, _ in net.constraints.values()
            if isinstance(constraint, Equations) and owner in net.modules and owner not in around
            for neuron in scope.members(owner)
        }
        return {neuron: None for neuron in scope.neurons if neuron not in taken}


def _evaluate(formula: Expression, used: list[str], *values: float) -> float:
    known = CONSTANTS | dict(zip(used, values, strict=True))
    return formula(*(known[name] for name in formula.names))
