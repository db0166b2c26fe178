"""Plates that may use only their neighbours' sensors roll over the hurdle track.

Experiment 3 of the thesis (8.2.3), with its four variants.
"""

import math

import icone
from icone.constraints import Clone, EnforcePath, RingSymmetry
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

variant = icone.setting(
    "variant",
    3,
    "What is fixed: 1 the torque; 2, 3 or 4 the target, as straight, inwards or outwards.",
    choices=(1, 2, 3, 4),
)

task = Rolling(ClosedChain(plates=10, sensors=["angle"]), engine="planar")
net = icone.Network.for_task(task)

# One module for each plate. Only the first evolves; the others are its clones.
plates = [net.add_module(f"plate{i}", f"plate{i}/*", inputs=4, outputs=4) for i in range(10)]
net.constrain(plates[1:], Clone(plates[0]))

# Two synapses run to each neighbour. Their weights evolve, and no others join the plates.
net.constrain(plates, RingSymmetry(reach=1))
for port, neighbour in enumerate(["plate1", "plate1", "plate9", "plate9"]):
    net.connect(f"plate0/out{port}", f"{neighbour}/in{port}", protect_existence=True)
net.forbid(plates, plates)

# Every path from a sensor to a motor crosses a module border.
motors = "*/target", "*/torque"
net.constrain("*/angle", EnforcePath(motors, require="none", every_path=True, min_crossings=1))

if variant == 1:
    # Only the target is controlled. The torque has a positive bias, which evolves.
    net.set("plate0/torque", bias=1.0, range=(0.0, 10.0))
    net.protect("plate0/torque", "incoming", "outgoing", "bias_existence")
else:
    # Each joint always aims at one angle, so only its torque is controlled.
    inwards, outwards = task.world.inward_limit, task.world.outward_limit
    straight = math.atanh((inwards - outwards) / (inwards + outwards))
    net.set("plate0/target", bias={2: straight, 3: -10.0, 4: 10.0}[variant])
    net.protect("plate0/target")

# The first generation wires the master's neurons as it would wire new ones.
net.set("plate0/*", new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
