"""The hexapod turns to a commanded heading, left or right, and walks along it."""

import icone
from icone.zoo.anatomy import derive_mask
from icone.zoo.locomotion import WalkHeading
from icone.zoo.walker import WALKER_SETTINGS, walker

# The heading is relative, so it needs no sense of its own direction.
task = icone.Task(walker(legs=6, without="trunk/yaw"), WalkHeading(), steps=500, rate=50)

# The mask follows from the body. `print(mask.code)` gives the calls, to paste here and edit.
mask = derive_mask(task, oscillators="antiphase")

# Each trial has another heading, so it takes more of them to judge a controller.
settings = WALKER_SETTINGS | {"trials": 3, "validation_trials": 8, "generations": 150}
experiment = icone.Experiment(task, mask.network(), **settings)
