"""The walking A-Series is hardened: the worst of five servo models gives its fitness.

Section 7.4 of the thesis. It starts from the shipped walker, or with `--from` from yours.
"""

import icone
from icone import variation as vary
from icone.evolution.carrying import carried
from icone.zoo.humanoid import (
    ARMS,
    FORWARDS,
    WalkAhead,
    Walking,
    champion,
    humanoid_mask,
    servo_models,
)

# Speed is not the aim now. A narrow lane shows within a short trial which walker veers.
robot = WalkAhead().world
robot = robot.but(arena=robot.arena.but(beside=0.25))
task = WalkAhead(robot, Walking(enough=0.6), steps=1000, models=servo_models(5, seed=1))
mask = humanoid_mask(task, FORWARDS + ARMS, clones="structure")
walker = carried(champion("walker"), mask)

# Table 7.3: small changes of values, and none of the structure.
variation = vary.Variation(
    crossover=vary.Crossover(probability=0),
    add_neuron=vary.AddNeuron(probability=0),
    add_synapse=vary.AddSynapse(probability=0),
    add_bias=vary.AddBias(probability=0),
    remove_neuron=vary.RemoveNeuron(probability=0),
    remove_synapse=vary.RemoveSynapse(probability=0),
    remove_bias=vary.RemoveBias(probability=0),
    change_bias=vary.ChangeBias(probability=0.01, deviation=0.005),
    change_weight=vary.ChangeWeight(probability=0.01, deviation=0.005),
)
presets = {
    "default": {"strategy": icone.CMAES(complete=False, deviation=0.1), "population": 12},
    "thesis": {
        "strategy": icone.Tournament(size=5),
        "population": 200,
        "schedule": [icone.Change(set={"steps": 3000, "enough": None})],
    },
}
experiment = icone.Experiment(
    task,
    [mask, walker],  # `--from` fills the first, so it must hold nothing of this walker
    trials=10,
    combine="min",
    opening={"combine": "mean"},  # or one bad model could make all of them score 0
    validation_trials=10,
    validation_steps=3000,
    score_steps=3000,
    generations=15,
    variation=variation,
    presets=presets,
)
