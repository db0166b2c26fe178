"""What the mask says about each element, as style classes and as words."""

from icone.errors import IconeError, listing
from icone.network.elements import Attachment
from icone.network.families import families
from icone.network.freedom import Freedom, freedom
from icone.network.genome import Genome
from icone.network.inheritance import effective_tags
from icone.network.tags import write_tags
from icone.network.unknown import Unknown


class Status:
    def __init__(self, net: Genome) -> None:
        self.net = net
        self.twins = families(net).twins
        self.freedom: Freedom | None = None
        self.problem = ""
        """Why free values cannot be told from dependent ones."""
        try:
            self.freedom = freedom(net)
        except IconeError as error:
            self.problem = str(error)

    def is_copy(self, id: int) -> bool:
        return id in self.twins.source

    def is_dependent(self, id: int) -> bool:
        """Whether the mask derives this weight or bias, or a constraint fixes it."""
        causes = self.freedom.causes(id) if self.freedom else []
        return any(cause in self.net.constraints for cause in causes)

    def is_hidden(self, id: int) -> bool:
        return "hidden" in effective_tags(self.net, id)

    def is_protected(self, id: int) -> bool:
        """Hiding also protects a value, but has a look of its own."""
        tags = effective_tags(self.net, id)
        return "protect_value" in tags and tags.keys().isdisjoint(["hidden", "hidden_bias"])

    def notes(self, id: int) -> list[str]:
        """Lines for a tooltip."""
        net, notes = self.net, []
        if self.is_copy(id):
            notes.append(f"copy of {net.label(self.twins.root(id)[0])}")
        if self.freedom and (
            causes := [c for c in self.freedom.causes(id) if c in net.constraints]
        ):
            notes.append(f"value set by {listing(map(net.label, causes))}")
        if groups := net.index.groups.get(id):
            notes.append(f"in {listing(map(net.label, groups), 4)}")
        tags = write_tags(net.element(id).tags)
        return notes + [
            name if value is True else f"{name}: {value}" for name, value in tags.items()
        ]


def class_name(declared: object) -> str:
    return declared.name if isinstance(declared, Unknown) else type(declared).__name__


def caption(net: Genome, attachment: Attachment) -> str:
    """A constraint with its simple settings, such as `Clone(plate0, weights=opposite)`."""
    constraint, settings = attachment.constraint, []
    references = constraint.reference_fields()
    fields = type(constraint).model_fields
    for name in dict.fromkeys([*constraint.positional, *fields]):
        value = getattr(constraint, name)
        if value != fields[name].default and isinstance(value, str | int | float):
            if name in references and isinstance(value, int):
                value = net.label(value)
            written = f"{value:g}" if isinstance(value, float) else str(value)
            settings.append(written if name in constraint.positional else f"{name}={written}")
    return class_name(constraint) + f"({', '.join(settings)})" * bool(settings)
