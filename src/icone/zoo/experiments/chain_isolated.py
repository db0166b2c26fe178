"""Cloned plates with no synapse between them roll on flat ground.

Experiment 1 of the thesis (8.2.1).
"""

import icone
from icone.constraints import Clone
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain(plates=10, sensors=["angle"]), hurdles=False, engine="planar")
net = icone.Network.for_task(task)

# Modules without inputs and outputs cannot be joined: the plates talk only through the body.
plates = [net.add_module(f"plate{i}", f"plate{i}/*") for i in range(10)]
net.constrain(plates[1:], Clone(plates[0]))

# The first generation wires the master's neurons as it would wire new ones.
net.set("plate0/*", new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
