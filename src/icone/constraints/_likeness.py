"""The settings that cloning, mirroring and connection symmetry share."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, field_validator

from icone.network.constraint import Constraint, Counterparts, GroupRef, OptionalGroupRef, bound
from icone.network.genome import Genome
from icone.network.symmetry import Likeness, Offset, Pairing


class CopiesWeights(Constraint):
    local = True

    weights: Likeness = "same"
    """How the weight of a copy relates to its original's."""
    max_offset: float | None = Field(default=None, ge=0)
    """With an offset, how far a copy may stray from its original."""
    max_offset_share: float | None = Field(default=None, ge=0)
    """The same, as a share of the original's magnitude. Given both, the two add up."""

    @property
    def offset(self) -> Offset:
        if self.max_offset is None and self.max_offset_share is None:
            return Offset()
        return Offset(self.max_offset or 0.0, self.max_offset_share or 0.0)


class FollowsMaster(CopiesWeights):
    depends_on = "neurons"

    master: GroupRef = Field(kw_only=False)
    """The module or group that is copied."""
    incoming: Likeness | None = None
    """Copies synapses from outside into the master, from the same source. None leaves them free."""
    outgoing: Likeness | None = None
    """Copies synapses from the master to the outside, to the same target."""
    mutual: Likeness | None = None
    """Mirrors synapses between the two sides. The one that ends in the master is the original."""
    shared: OptionalGroupRef = None
    """Neurons outside whose synapses to and from the master are copied with the same weight."""
    reversing: OptionalGroupRef = None
    """Those whose synapses are copied with the opposite weight, as a roll sensor's in a mirror."""
    pairs: Counterparts = ()
    """Copy and master, for neurons whose names do not pair them. The constraint adds the rest."""

    @field_validator("pairs", mode="before")
    @classmethod
    def _from_mapping(cls, pairs: Any) -> Any:
        return tuple(pairs.items()) if isinstance(pairs, Mapping) else pairs

    def living_pairs(self, net: Genome) -> dict[int, int]:
        return {
            bound(c): bound(m) for c, m in self.pairs if net.get(bound(c)) and net.get(bound(m))
        }

    def pairing(self, net: Genome, *, owns_copies: bool) -> Pairing:
        outsiders: dict[int, Likeness] = {}
        if self.shared is not None:
            outsiders |= dict.fromkeys(net.members(bound(self.shared)), "same")
        if self.reversing is not None:
            outsiders |= dict.fromkeys(net.members(bound(self.reversing)), "opposite")
        return Pairing(
            self.living_pairs(net),
            internal=self.weights,
            incoming=self.incoming,
            outgoing=self.outgoing,
            mutual=self.mutual,
            outsiders=outsiders,
            offset=self.offset,
            owns_copies=owns_copies,
        )
