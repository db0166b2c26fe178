"""How the closed chain's experiments search, by default and with `preset=thesis`."""

from typing import Any

from icone.evolution import Change, Hybrid, Tournament

WHOLE_TRACK_STEPS = 6000
_TUNING = {
    "population": 32,
    "stall_steps": 300,
    "strategy.tune": True,
    "strategy.scales": ("coarse", "bold"),
}


def _longer(steps: int, fitness: float, comment: str) -> Change:
    lengths = {"steps": steps, "validation_steps": steps}
    return Change(generation=8, fitness=fitness, set=lengths, comment=comment)


# Most rings lie still, which is cheap to find out. So many bold offspring are tried until one
# rolls. CMA-ES then makes it fast, and its trials grow as it earns the speed to use them.
_DEFAULT = {
    "strategy": Hybrid(
        scales=("bold",), elites=2, tune=False, patience=2, tuning_patience=12, complete_up_to=2000
    ),
    "population": 96,
    "trials": 1,
    "validation_trials": 3,
    "stagnation": None,
    "stall_metric": "distance",
    "stall_gain": 0.03,
    "stall_steps": 150,
    "opening": {
        **Tournament().opening,
        "population": 160,
        "steps": 300,
        "variation.add_bias.probability": 0.3,
    },
    "schedule": [
        # 500 is 1.3 m in 1,500 steps. 250 is four plates' turn, which CMA-ES can build on.
        Change(fitness=500, set=_TUNING, comment="the ring rolls"),
        Change(generation=12, fitness=250, set=_TUNING, comment="the ring turns"),
        _longer(4000, fitness=800, comment="it can reach the ramps"),
        _longer(WHOLE_TRACK_STEPS, fitness=7500, comment="it can reach the last hurdles"),
    ],
}

# Table 8.2. Its first two columns are the preset's; only the short first trials are not.
_THESIS = {
    "opening": {**Tournament().opening, "steps": 500},
    "schedule": [
        Change(
            generation=150,
            set={
                "population": 40,
                "steps": 3000,
                "trials": 6,
                "add_synapse.tries": 1,
                "add_bias.tries": 1,
                "change_weight.deviation": 0.05,
            },
            comment="the long-run settings",
        )
    ],
}

CHAIN_SETTINGS: dict[str, Any] = {
    "generations": 200,
    "score_steps": WHOLE_TRACK_STEPS,
    "presets": {"default": _DEFAULT, "thesis": _THESIS},
}
"""For `Experiment`."""
