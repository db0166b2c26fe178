"""The closed-chain robot, its hurdle track and the task of rolling along it."""

from icone.zoo.chain.objective import PlateAfterPlate
from icone.zoo.chain.robot import ClosedChain
from icone.zoo.chain.rolling import Rolling
from icone.zoo.chain.track import Track

__all__ = ["ClosedChain", "PlateAfterPlate", "Rolling", "Track"]
