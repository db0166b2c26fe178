"""Tokens that travel around the ring give the rhythm, with no sensor at all.

Experiment 9 of the thesis (8.4.2).
"""

import icone
from icone.constraints import Clone, Equations, RingSymmetry, WeightRange
from icone.network.models import Ramp
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain(plates=10, sensors=[]), engine="planar")
net = icone.Network.for_task(task)
plates = [net.add_module(f"plate{i}", f"plate{i}/*") for i in range(10)]

# Each plate has a relay: a token that holds itself, and an output that sums up its input.
relay = net.add_module("plate0/relay")
net.add_neuron("plate0/relay/token", bias=-0.9, transfer=Ramp(0, 1), input_depth=2)
net.add_neuron("plate0/relay/output", transfer=Ramp(0, 1), output_depth=1)
net.connect("plate0/relay/token", "plate0/relay/token", 5.0)
net.connect("plate0/relay/output", "plate0/relay/output", 1.0)
net.connect("plate0/relay/output", "plate0/relay/token", 1.0)
net.constrain(plates[1:], Clone(plates[0]))
net.constrain(plates, RingSymmetry(reach=1))

# A token drains its own output and fills the next, whose token then takes over and ends it.
net.connect("plate1/relay/token", "plate0/relay/token", -10.0, protected=True)
net.connect("plate0/relay/token", "plate0/relay/output", equation="-speed")
speed = net.connect("plate9/relay/token", "plate0/relay/output", 0.05, variable="speed")
net.constrain(plates, Equations())

# Of all that, only the speed evolves.
net.protect(relay)
net.set(speed, range=(0.005, 0.2), protect_existence=True)

# A spike at the start makes the first tokens. Evolution chooses how many, and where.
spike = net.insert(icone.Library()["start_spike"], "spike", protected=True)
net.protect("spike/duration")
net.constrain(spike, WeightRange(0, 10, directions=("outgoing",)))
net.allow(spike, "*/relay/token")
net.allow(relay, plates[0])

# The first generation wires these neurons as it would wire new ones.
net.set(["spike/out", "plate0/relay/output", "plate0/target", "plate0/torque"], new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
