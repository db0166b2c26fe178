"""One gyroscope in each triplet of plates must drive all three joints.

Experiment 7 of the thesis (8.3.2).
"""

import icone
from icone.constraints import Clone, EnforcePath, RingSymmetry
from icone.zoo.chain import ClosedChain, Rolling
from icone.zoo.chain.settings import CHAIN_SETTINGS

task = Rolling(ClosedChain.mixed(sensors=["angle"]), engine="planar")
net = icone.Network.for_task(task)

# The first triplet evolves. Each other plate is a clone of the one of its kind.
plates = [net.add_module(f"plate{i}", f"plate{i}/*", inputs=2, outputs=2) for i in range(15)]
for kind in range(3):
    net.constrain(plates[kind + 3 :: 3], Clone(plates[kind]))

# One synapse runs each way between neighbours: six weights, which repeat every three plates.
net.constrain(plates, RingSymmetry(reach=1, period=3))
for i in range(3):
    net.connect(f"plate{i}/out0", f"plate{i + 1}/in0", protect_existence=True)
    net.connect(f"plate{i + 1}/out1", f"plate{i}/in1", protect_existence=True)
net.forbid(plates, plates)

# All sensors are switched off but one, which must reach its own motors and its neighbours'.
net.protect(["*/angle", "*/force", "*/acceleration_?", "*/gyroscope_y", "*/gyroscope_z"])
motors = tuple(f"plate{i}/{motor}" for i in (1, 2, 3) for motor in ("target", "torque"))
net.constrain("plate2/gyroscope_x", EnforcePath(motors, require="each_target"))

# The first generation wires the masters' neurons as it would wire new ones.
net.set(["plate0/*", "plate1/*", "plate2/*"], new=1.0)

experiment = icone.Experiment(task, net, **CHAIN_SETTINGS)
