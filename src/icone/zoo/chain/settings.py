"""How the closed chain's experiments search, by default and with `preset=thesis`."""

from typing import Any

from icone.evolution import Change, Hybrid, Tournament

WHOLE_TRACK_STEPS = 6000
_TUNING = {
    "population": 32,
    "stall_steps": 300,
    "strategy.tune": True,
    "strategy.scales": ("coarse", "bold"),
    "strategy.restart_after": 15,
    "strategy.widening": 3,
}
_POLISHING = {"trials": 3, "validation_trials": 8, "strategy.restart_after": None}


def _turn(steps: int) -> float:
    """More than a ring earns by toppling over four plates and lying still."""
    return 0.22 * steps


def _longer(steps: int, fitness: float, comment: str) -> Change:
    lengths = {"steps": steps, "validation_steps": steps, "strategy.tune_from": _turn(steps)}
    return Change(generation=8, fitness=fitness, set=lengths, comment=comment)


# Most rings lie still, which is cheap to find out. So many bold offspring are tried until one
# rolls. CMA-ES then makes it fast, and its trials grow as it earns the speed to use them.
_DEFAULT = {
    "strategy": Hybrid(
        scales=("bold",),
        elites=2,
        tune=False,
        tune_from=250,
        patience=2,
        tuning_patience=12,
        complete_up_to=400,
    ),
    "population": 96,
    "trials": 1,
    "validation_trials": 4,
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
        _longer(WHOLE_TRACK_STEPS, fitness=7000, comment="it can reach the last hurdles"),
        Change(generation=12, fitness=27_000, set=_POLISHING, comment="it is over the last hurdle"),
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
