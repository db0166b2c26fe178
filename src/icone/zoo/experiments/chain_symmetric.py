"""Plates that feel only acceleration may link to any other, all in the same way.

Experiment 5 of the thesis (8.2.5).
"""

import icone
from icone.constraints import Clone, RingSymmetry
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain(plates=10, sensors=["angle", "acceleration"]), engine="planar")
net = icone.Network.for_task(task)

# One module for each plate. Only the first evolves; the others are its clones.
plates = [net.add_module(f"plate{i}", f"plate{i}/*", inputs=4, outputs=4) for i in range(10)]
net.constrain(plates[1:], Clone(plates[0]))

# Mutation may link any two plates, and each link repeats all around the ring.
net.constrain(plates, RingSymmetry())

# A protected sensor gets no synapses. The ring cannot act on a sideways acceleration.
net.protect(["plate0/angle", "plate0/acceleration_z"])

# The first generation wires the master's neurons as it would wire new ones.
net.set("plate0/*", new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
