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
        return "protect_value" in effective_tags(self.net, id)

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
    """A constraint in a few words, such as `Clone of plate0`."""
    master = getattr(attachment.constraint, "master", None)
    of = f" of {net.label(master)}" if isinstance(master, int) else ""
    return class_name(attachment.constraint) + of
