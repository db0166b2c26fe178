"""The A-Series humanoid of chapter 7 of Rempis's thesis, and its tasks."""

from icone.zoo.humanoid.arena import Arena
from icone.zoo.humanoid.robot import ASeries
from icone.zoo.humanoid.servo import Servo, servo_models

__all__ = ["ASeries", "Arena", "Servo", "servo_models"]
