"""Twelve plates that hear only their second neighbours form two separate circuits.

Experiment 4 of the thesis (8.2.4).
"""

import icone
from icone.constraints import Clone, RingSymmetry
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain(plates=12, sensors=["angle"]), engine="planar")
net = icone.Network.for_task(task)

# One module for each plate. Only the first evolves; the others are its clones.
plates = [net.add_module(f"plate{i}", f"plate{i}/*", inputs=4, outputs=4) for i in range(12)]
net.constrain(plates[1:], Clone(plates[0]))

# Two synapses skip a plate in each direction, so even and odd plates never meet.
net.constrain(plates, RingSymmetry(min_reach=2, reach=2))
for port, partner in enumerate(["plate2", "plate2", "plate10", "plate10"]):
    net.connect(f"plate0/out{port}", f"{partner}/in{port}", protect_existence=True)
net.forbid(plates, plates)

# The first generation wires the master's neurons as it would wire new ones.
net.set("plate0/*", new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
