"""The motors of each plate hear only an oscillator, which the sensors must bring into step.

Experiment 8 of the thesis (8.4.1).
"""

import icone
from icone.constraints import Clone, RingSymmetry
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain(plates=10, sensors=["angle", "acceleration"]), engine="planar")
net = icone.Network.for_task(task)

# New neurons go into the parts of a plate, not between them.
plates = [net.add_module(f"plate{i}", f"plate{i}/*", max_neurons=0) for i in range(10)]
sensors = net.add_module("plate0/sensors", ["plate0/angle", "plate0/acceleration_?"], outputs=1)
motors = net.add_module("plate0/motors", ["plate0/target", "plate0/torque"])
net.set(["plate0/angle", "plate0/acceleration_?"], output_depth=1)
net.set(["plate0/target", "plate0/torque"], input_depth=1)
net.protect("plate0/acceleration_z")

# The library's oscillator has an input for its pace. A second one pushes its state.
oscillator = net.insert(icone.Library()["adjustable_oscillator"], "plate0/oscillator")
net.add_neuron("plate0/oscillator/push", input_depth=1)
net.connect("plate0/oscillator/push", "plate0/oscillator/cosine", 0.5, range=(0.0, 1.0))
net.set(["plate0/oscillator/slowest", "plate0/oscillator/fastest"], change_probability="200%")

# A part on each side sends to that neighbour and hears from it.
sides = [net.add_module(f"plate0/{side}", inputs=1, outputs=1) for side in ("previous", "next")]
net.set("plate0/*/in0", input_depth=2, output_depth=1)
net.set(["plate0/previous/out0", "plate0/next/out0"], input_depth=1, output_depth=2)

net.constrain(plates[1:], Clone(plates[0]))
net.constrain(plates, RingSymmetry(reach=1))
net.connect("plate0/next/out0", "plate1/previous/in0", protect_existence=True)
net.connect("plate1/previous/out0", "plate0/next/in0", protect_existence=True)

# Every signal has to pass the oscillator on its way to the motors.
for source in sensors, *sides:
    for target in oscillator, *sides:
        net.allow(source, target)
net.allow(oscillator, motors)

# The first generation wires the master's neurons as it would wire new ones.
net.set(net.find("plate0/*", "neuron"), new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
