"""A ring of cloned plates that hear their neighbours rolls on flat ground.

Experiment 2 of the thesis (8.2.2).
"""

import icone
from icone.constraints import Clone, RingSymmetry
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain(plates=10, sensors=["angle"]), hurdles=False, engine="planar")
net = icone.Network.for_task(task)

# One module for each plate. Only the first evolves; the others are its clones.
plates = [net.add_module(f"plate{i}", f"plate{i}/*", inputs=4, outputs=4) for i in range(10)]
net.constrain(plates[1:], Clone(plates[0]))

# Two synapses run to each neighbour. Their weights evolve, and no others join the plates.
net.constrain(plates, RingSymmetry(reach=1))
for port, neighbour in enumerate(["plate1", "plate1", "plate9", "plate9"]):
    net.connect(f"plate0/out{port}", f"{neighbour}/in{port}", protect_existence=True)
net.forbid(plates, plates)

# The first generation wires the master's neurons as it would wire new ones.
net.set("plate0/*", new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
