"""Bringing a network from outside, or from an earlier generation, under a run's present mask."""

from collections.abc import Sequence

from icone.control import compile_network
from icone.errors import IconeError, listing
from icone.evolution.change import Change
from icone.evolution.experiment import Experiment
from icone.network import Network, resolve
from icone.network.naming import find


def admitted(net: Network, experiment: Experiment, log: Sequence[Change]) -> Network:
    """A resolved copy that has been through the logged changes of the mask too."""
    net, log = net.copy(), [change for change in log if change.edits_mask]
    masks = [experiment.networks[0]]
    for change in log:
        masks.append(_fitted(change, masks[-1]).edited(masks[-1], checked=False))
    # Its constraints tell how many of the changes it has seen. Tags leave no such trace.
    seen = min(reversed(range(len(masks))), key=lambda n: len(_labels(masks[n]) ^ _labels(net)))
    try:
        with net.editing():
            for change, mask in zip(log[:seen], masks[1:], strict=False):
                has_pathways = len(net.tags.get("pathways", ())) >= len(
                    mask.tags.get("pathways", ())
                )
                allow = () if has_pathways else change.allow
                _fitted(change, net).but(drop=(), constrain=(), allow=allow).apply(net)
        for change in log[seen:]:
            _fitted(change, net).apply(net)
        _check(net, masks[-1], experiment)
    except IconeError as error:
        raise IconeError(f"the network cannot join the run: {error}") from None
    return net


def _check(net: Network, mask: Network, experiment: Experiment) -> None:
    # Evolution may replace a module without sensors and motors, and its constraints with it.
    if missing := _labels(mask, without_loose=True) - _labels(net):
        advice = "edit one of the run's networks, or drop that from the run's mask too"
        raise IconeError(f"it lacks {listing(sorted(missing), 3)}; {advice}")
    resolve(net, full=True)
    compile_network(net, experiment.task.sensors, experiment.task.motors)
    if not any(neuron.role == "motor" for neuron in net.neurons.values()):
        raise IconeError("it has no motor neuron")


def _labels(net: Network, *, without_loose: bool = False) -> set[str]:
    hidden = {id for id, neuron in net.neurons.items() if neuron.role == "hidden"}
    loose = {id for id in net.modules if without_loose and hidden.issuperset(net.members(id))}
    return {
        net.label(id)
        for id, each in net.constraints.items()
        if loose.isdisjoint([each.owner, *net.ancestors(each.owner)])
    }


def _fitted(change: Change, net: Network) -> Change:
    """The edits of the mask that name something in this network. Its values stay its own."""

    def constraints(name: str) -> list[int]:
        return find(net, name, ["constraint"])

    return change.but(
        drop=list(filter(constraints, change.drop)),
        relax={name: fields for name, fields in change.relax.items() if constraints(name)},
        edit={
            name: {key: value for key, value in fields.items() if key not in ("weight", "bias")}
            for name, fields in change.edit.items()
            if net.find(name)
        },
        open=list(filter(net.find, change.open)),
        protect=list(filter(net.find, change.protect)),
    )
