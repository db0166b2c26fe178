"""The closed chain with no mask, for comparison: any neuron may feed any other.

Section 8.1.1 of the thesis.
"""

import icone
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain(plates=10, sensors=["angle"]), engine="planar")
net = icone.Network.for_task(task)

# The first generation wires all neurons as it would wire new ones.
net.set("plate*", new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
