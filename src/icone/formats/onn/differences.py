"""The rare masks that both programs can state but resolve differently."""

from icone.constraints import Clone, Equations
from icone.formats.onn.context import Remarks
from icone.network import Scope
from icone.network.constraint import bound
from icone.network.genome import Genome
from icone.network.graft import contents


def remark_on_differences(net: Genome, remarks: Remarks) -> None:
    gated = {net.receiver(s.target) for s in net.synapses.values() if s.target in net.synapses}
    for id, owner, rule, _, _ in net.constraints.values():
        if isinstance(rule, Clone) and gated & {bound(n) for pair in rule.pairs for n in pair}:
            remark = "icone's clones copy synapses on synapses, and NERD's delete them"
            remarks.add(remark, net.label(owner))
        if isinstance(rule, Clone) and net.get(master := bound(rule.master)):
            paired = {id for pair in rule.living_pairs(net).items() for id in pair}
            if all(contents(net, side).keys() - paired for side in (owner, master)):
                remark = "icone pairs by name what References leaves out, and NERD copies it anew"
                remarks.add(remark, net.label(owner))
        if isinstance(rule, Equations):
            synapses = Scope(net, id).synapses(["internal", "incoming", "outgoing"])
            names = {n for each in (*net.members(owner), *synapses) for n in net.element(each).tags}
            if "equation" in names and "variable" not in names:
                remark = (
                    "icone computes equations that have no variable in scope, and NERD does not"
                )
                remarks.add(remark, net.label(owner))
