"""The A-Series humanoid of chapter 7 of Rempis's thesis, its tasks and its mask."""

from icone.zoo.humanoid.arena import Arena
from icone.zoo.humanoid.mask import ARMS, DRIVES, FORWARDS, humanoid_mask
from icone.zoo.humanoid.objective import Marching, Walking
from icone.zoo.humanoid.robot import ASeries
from icone.zoo.humanoid.servo import Servo, servo_models
from icone.zoo.humanoid.shipped import champion
from icone.zoo.humanoid.tasks import March, WalkAhead

__all__ = [
    "ARMS",
    "DRIVES",
    "FORWARDS",
    "ASeries",
    "Arena",
    "March",
    "Marching",
    "Servo",
    "WalkAhead",
    "Walking",
    "champion",
    "humanoid_mask",
    "servo_models",
]
