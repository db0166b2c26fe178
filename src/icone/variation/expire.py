"""Constraints that expire in one individual at a time (thesis 6.4)."""

from pydantic import Field

from icone.network.naming import find
from icone.variation.operator import Mutation, Operator


class Expire(Operator):
    """Drops constraints at random, the more readily the further a threshold has been passed.

    Selection then decides whether the freer networks prevail. To drop a constraint in all
    networks at once, schedule a `Change`.
    """

    constraints: str = Field(kw_only=False)
    """The constraints, by name or pattern, such as `"Clone on leg*"`."""
    generation: int | None = Field(default=None, ge=0)
    """The generation after which they may go."""
    fitness: float | None = None
    """The champion's fitness above which they may go."""
    rate: float = Field(default=0.01, ge=0)
    """The probability for each, per generation or unit of fitness beyond the threshold."""

    def apply(self, mutation: Mutation) -> None:
        passed = (mutation.generation, self.generation), (mutation.champion_fitness, self.fitness)
        excess = max((now - start for now, start in passed if start is not None), default=1.0)
        for id in find(mutation.net, self.constraints, ["constraint"]) if excess > 0 else ():
            if mutation.random.random() < self.rate * excess:
                mutation.net.delete(id)
