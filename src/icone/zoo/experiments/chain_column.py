"""A column of excitation runs from each plate's sensors to its motors; neighbours inhibit it.

Experiment 10 of the thesis (8.4.3).
"""

from collections.abc import Sequence
from itertools import pairwise

import icone
from icone.constraints import Clone, FeedForward, RingSymmetry, SyncTags, WeightRange
from icone.network.models import Sigmoid
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain(plates=10, sensors=["acceleration"]), engine="planar")
# No output is negative, so a weight's sign says whether it excites or inhibits.
net = icone.Network.for_task(task, transfer=Sigmoid(steepness=10, shift=5))
plates = [net.add_module(f"plate{i}", f"plate{i}/*", max_neurons=0) for i in range(10)]


def part(name: str, size: int = 0, members: Sequence[str] = ()) -> int:
    """A part of the master with a fixed number of neurons, each an input and an output."""
    module = net.add_module(f"plate0/{name}", members, max_neurons=0)
    for number in range(size):
        net.add_neuron(f"plate0/{name}/n{number}", protect_existence=True)
    net.constrain(module, SyncTags({"input_depth": 1, "output_depth": 1}))
    return module


sensors = part("sensors", members=["plate0/acceleration_?"])
column = [part(name, 4) for name in ("input", "controller", "output")]
motors = part("motors", members=["plate0/target", "plate0/torque"])
senders = [part(name, 2) for name in ("to_previous", "to_next")]
hearers = [part(name, 2) for name in ("from_previous", "from_next")]
controller = column[1]
net.set(controller, max_neurons=None)
net.protect("plate0/acceleration_z")

# Signals run down the column, and sideways into the neighbours' controllers.
for source, target in pairwise([sensors, *column, motors]):
    net.allow(source, target)
net.allow(sensors, senders)
net.allow(hearers, controller)

# The column and each side part excite within themselves. What the neighbours send inhibits.
net.constrain(controller, FeedForward())
net.constrain(column, WeightRange(0, 10))
for side in *senders, *hearers:
    net.constrain(side, WeightRange(0, 10))
net.constrain(hearers, WeightRange(-10, 0, directions=("outgoing",), partners=controller))

# The other plates are clones, with two fixed synapses to each neighbour.
net.constrain(plates[1:], Clone(plates[0]))
net.constrain(plates, RingSymmetry(reach=1))
for n in "n0", "n1":
    net.connect(f"plate0/to_next/{n}", f"plate1/from_previous/{n}", protect_existence=True)
    net.connect(f"plate1/to_previous/{n}", f"plate0/from_next/{n}", protect_existence=True)

# The first generation wires the master's neurons as it would wire new ones.
net.set(net.find("plate0/*", "neuron"), new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
