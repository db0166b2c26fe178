"""The walker with 8 legs, and no more free parameters than with 6."""

import icone
from icone.zoo.anatomy import derive_mask
from icone.zoo.locomotion import Walk
from icone.zoo.walker import WALKER_SETTINGS, walker

task = icone.Task(walker(legs=8), Walk(), steps=500, rate=50)

# The mask follows from the body. `print(mask.code)` gives the calls, to paste here and edit.
mask = derive_mask(task, oscillators="antiphase")

experiment = icone.Experiment(task, mask.network(), **WALKER_SETTINGS)
