"""The least mask for unequal plates: cloned triplets with all sensors, and links that repeat.

M2 of Rempis and Pasemann's paper on controller variants.
"""

import icone
from icone.constraints import Clone, RingSymmetry
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

ring = ClosedChain.mixed(sensors=["angle", "force", "acceleration", "gyroscope"])
task = Rolling(ring, engine="planar")
net = icone.Network.for_task(task)

# The first triplet evolves. Each other plate is a clone of the one of its kind.
plates = [net.add_module(f"plate{i}", f"plate{i}/*", inputs=4, outputs=4) for i in range(15)]
for kind in range(3):
    net.constrain(plates[kind + 3 :: 3], Clone(plates[kind]))

# Mutation may link any two plates, and each link repeats every three plates.
net.constrain(plates, RingSymmetry(period=3))

# The first generation wires the masters' neurons as it would wire new ones.
net.set(["plate0/*", "plate1/*", "plate2/*"], new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
