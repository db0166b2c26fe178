"""Making changes to the mask and the population: from whom the next generation is bred."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from icone.errors import IconeError, listing
from icone.evolution.admitting import admitted
from icone.evolution.change import Change, Who, who_label
from icone.evolution.experiment import Experiment
from icone.evolution.generation import Checkpoint, MadeChange, Past
from icone.evolution.inheritance import heir
from icone.evolution.work import Parent
from icone.network import Network
from icone.network.resolver import repair


@dataclass
class Stock:
    parents: dict[int, Parent]
    """By their numbers in the last generation. The newcomers are -1, -2 and so on."""
    changes: list[MadeChange] = field(default_factory=list)
    """With the number of parents that each has cost."""
    newcomers: int = 0
    favoured: list[int] = field(default_factory=list)
    new_mask: bool = False
    afresh: bool = False
    """What the strategy has learnt no longer holds."""
    deposed: bool = False
    """The champion has lost its title."""


def stock_after(experiment: Experiment, at: Checkpoint, changes: Sequence[MadeChange]) -> Stock:
    parents = {n: Parent(each.net, each.acquired) for n, each in enumerate(at.individuals)}
    if not at.generations:
        parents = {n: Parent(net, {}) for n, net in enumerate(origins(experiment, ()))}
    stock = Stock(parents)
    for change, place, _ in changes:
        before = list(stock.parents)
        if change.edits_mask:
            stock.parents = _edited(change, place, stock.parents, bool(at.generations))
            # A champion from before need not obey the new mask.
            stock.new_mask = stock.afresh = stock.deposed = True
        if change.remove:
            _remove(stock, change.remove, at)
        log = [made.change for made in (*at.changes, *stock.changes)]
        _admit(stock, change, experiment, [*log, change], at)
        if not stock.parents:
            who = listing(map(who_label, change.remove))
            raise IconeError(f"no individual would be left, since all descend from {who}")
        dropped = sum(number not in stock.parents for number in before)
        stock.changes.append(MadeChange(change, place, dropped))
    return stock


def origins(experiment: Experiment, log: Sequence[Change]) -> list[Network]:
    """The initial networks after these changes, less those that a change does not fit."""
    found = []
    for given in experiment.networks:
        repair(net := given.copy())
        with suppress(IconeError):
            for change in (change for change in log if change.edits_mask):
                net = change.edited(net, checked=False)
            found.append(net)
    return found


def _edited(
    change: Change, scheduled: int | None, parents: dict[int, Parent], checked: bool
) -> dict[int, Parent]:
    left, reason = {}, ""
    for number, parent in parents.items():
        try:
            left[number] = Parent(change.edited(heir(*parent), checked=checked), {})
        except IconeError as error:
            reason = str(error)
    if not left:
        # The answer to a steered change names it already.
        which = f"no individual survives the change {change.describe()}: "
        raise IconeError(reason if scheduled is None else which + reason)
    return left


def _remove(stock: Stock, unwanted: Sequence[Who], at: Checkpoint) -> None:
    past, champion = _past(at), at.champion
    networks = [past.network(*who) for who in unwanted]
    assert champion is not None
    living = [(at.generations - 1, number) for number in range(len(at.individuals))]
    holder = champion.generation, champion.number
    gone = past.descendants(unwanted, [*living, holder])
    if champion.net in networks:  # An elite is a copy.
        gone.add(holder)
    if not gone:
        who = listing(map(who_label, unwanted))
        raise IconeError(f"the line of {who} has died out already, so there is nothing to remove")
    last = at.generations - 1
    stock.parents = {n: parent for n, parent in stock.parents.items() if (last, n) not in gone}
    stock.afresh, stock.deposed = True, stock.deposed or holder in gone


def _admit(
    stock: Stock, change: Change, experiment: Experiment, log: Sequence[Change], at: Checkpoint
) -> None:
    networks = [*(_past(at).network(*who) for who in change.favour), *change.insert]
    if change.alone:
        if not networks:
            raise IconeError("alone needs networks to insert, or individuals to favour")
        stock.parents, stock.deposed = {}, True
    stock.afresh |= change.alone or bool(change.favour)
    for place, net in enumerate(networks):
        stock.newcomers += 1
        stock.parents[-stock.newcomers] = Parent(admitted(net, experiment, log), {})
        stock.favoured += [-stock.newcomers] * (place < len(change.favour))


def _past(at: Checkpoint) -> Past:
    if at.past is None:
        raise IconeError("only a stored run has individuals to favour or remove")
    return at.past
