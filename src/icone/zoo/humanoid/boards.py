"""What the hardware demands of any network, and the mirror between the robot's two sides."""

from icone.constraints import Mirror, NeuronCount, ReadLimit
from icone.network import Network
from icone.zoo.humanoid.parts import BOARDS

MOST_NEURONS = 20
"""On a board, its sensors and motors included."""
LEFT, RIGHT = ("ABAL", "ABHL", "ABFL"), ("ABAR", "ABHR", "ABFR")
# Sensors that the real robot lacks.
_EXTRAS = {"ABFL": "/Left/Foot/", "ABFR": "/Right/Foot/", "ABML": "/Gyroscope/"}


def add_boards(net: Network) -> None:
    """A module for each board, within its memory and its share of the bus."""
    names = [neuron.name for neuron in net.neurons.values()]
    for board in BOARDS:
        owners = [f"/{name}/" for name in (board.name, *board.joints)]
        owners += [_EXTRAS[board.name]] if board.name in _EXTRAS else []
        members = [name for name in names if name.startswith(tuple(owners))]
        net.add_module(board.name, members, board=board.name, max_neurons=0)
        net.constrain(board.name, NeuronCount(max=MOST_NEURONS, adapt=False))
        net.constrain(board.name, ReadLimit(7 if board.name == "ABML" else 4))


def mirror_sides(net: Network) -> None:
    """The right side copies the left, and hears the trunk with the opposite sign."""
    net.set(
        ["/Right/*/JointAngle", "/Right/*/DesiredAngle", *(f"/{b}/AccelAxis2" for b in RIGHT)],
        flip=True,
    )
    pairs = dict(zip(RIGHT, LEFT, strict=True))
    for right, left in zip(RIGHT, LEFT, strict=True):
        pairs |= {f"/{right}/AccelAxis{axis}": f"/{left}/AccelAxis{axis}" for axis in (1, 2)}
    pairs |= {name: name.replace("Right", "Left") for name in map(net.label, net.find("/Right/*"))}
    net.add_group("Left", LEFT)
    net.add_group("Right", RIGHT)
    mirror = Mirror(
        "Left", pairs=tuple(pairs.items()), incoming="opposite", outgoing="opposite", mutual="same"
    )
    net.constrain("Right", mirror)
