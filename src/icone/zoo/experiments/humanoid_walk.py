"""The marching A-Series learns to walk, over obstacles that stop a dragged foot.

Section 7.3 of the thesis. It starts from the shipped marcher, or with `--from` from yours.
"""

import icone
from icone.evolution.carrying import carried
from icone.zoo.humanoid import ARMS, FORWARDS, WalkAhead, champion, humanoid_mask

task = WalkAhead(steps=600)
mask = humanoid_mask(task, FORWARDS + ARMS)
marcher = carried(champion("marcher"), mask)
marcher.protect(list(marcher.synapses), "existence")

# Short trials tell which network gets ahead at all, and long ones which stays on its feet.
longer = {"steps": 1000, "trials": 2, "validation_steps": 3000, "validation_trials": 5}
experiment = icone.Experiment(
    task,
    [mask, marcher],  # `--from` fills the first, so it must hold nothing of this marcher
    strategy=icone.CMAES(deviation=0.25),
    population=24,
    trials=1,
    validation_trials=1,
    generations=60,
    score_steps=3000,
    schedule=[icone.Change(fitness=2.5, set=longer, comment="the whole way")],
)
