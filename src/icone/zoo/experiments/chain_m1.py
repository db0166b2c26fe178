"""The least mask for equal plates: clones with all sensors, and links that repeat.

M1 of Rempis and Pasemann's paper on controller variants.
"""

import icone
from icone.constraints import Clone, RingSymmetry
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

ring = ClosedChain(plates=10, sensors=["angle", "force", "acceleration", "gyroscope"])
task = Rolling(ring, engine="planar")
net = icone.Network.for_task(task)

# One module for each plate. Only the first evolves; the others are its clones.
plates = [net.add_module(f"plate{i}", f"plate{i}/*", inputs=4, outputs=4) for i in range(10)]
net.constrain(plates[1:], Clone(plates[0]))

# Mutation may link any two plates, and each link repeats all around the ring.
net.constrain(plates, RingSymmetry())

# The first generation wires the master's neurons as it would wire new ones.
net.set("plate0/*", new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
