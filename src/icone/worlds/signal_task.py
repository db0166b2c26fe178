"""A task without a robot."""

from collections.abc import Sequence
from typing import Any, ClassVar

from icone.errors import IconeError
from icone.worlds.any_task import AnyTask, BodyParameters, check_neurons


class SignalTask(AnyTask):
    """Your own equations or signals, in NumPy over all trials at once.

    List `sensors` and `motors`, and write `step` and perhaps `reset`. Fields are settings; what
    changes goes in `trials.state`. Where the names depend on a setting, make them a property.
    """

    sensors: ClassVar[Sequence[str]] = ()
    motors: ClassVar[Sequence[str]] = ()
    body_parameters: ClassVar[BodyParameters] = {}

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        for role in ("sensors", "motors"):
            if isinstance(names := getattr(cls, role, ()), list):
                setattr(cls, role, tuple(names))

    def model_post_init(self, context: Any, /) -> None:
        for role, names in (("sensors", self.sensors), ("motors", self.motors)):
            if isinstance(names, str):
                raise IconeError(f"{role} is a list of names, such as [{names!r}], not {names!r}")
        if not self.motors:
            raise IconeError('there are no motors; list their names, as in motors = ["out"]')
        check_neurons(self)
