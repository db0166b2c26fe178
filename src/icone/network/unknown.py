"""Stand-ins for classes that a file names and no code at hand defines. They hold data."""

from collections.abc import Sequence
from typing import Any, NoReturn

from icone.declared import USER_PREFIX, Declared, undefined
from icone.network.constraint import Constraint
from icone.network.models import Activation, SynapseModel, Transfer


class Unknown(Declared):
    data: dict[str, Any]

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def name(self) -> str:
        return " ".join(str(self.data["type"]).removeprefix(USER_PREFIX).split())

    def refuse(self) -> NoReturn:
        raise undefined(str(self.data["type"]))


class UnknownConstraint(Unknown, Constraint):
    pass


class UnknownTransfer(Unknown, Transfer):
    @property
    def bounds(self) -> tuple[float, float]:
        self.refuse()


class UnknownActivation(Unknown, Activation):
    def initial_memory(self, transfer: Transfer, activation: float) -> Sequence[float]:
        self.refuse()


class UnknownSynapseModel(Unknown, SynapseModel):
    def initial_memory(self) -> Sequence[float]:
        self.refuse()


STAND_INS: dict[type[Declared], type[Unknown]] = {
    Constraint: UnknownConstraint,
    Transfer: UnknownTransfer,
    Activation: UnknownActivation,
    SynapseModel: UnknownSynapseModel,
}
