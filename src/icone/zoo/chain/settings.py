"""How the closed chain's experiments search, by default and with `preset=thesis`."""

from typing import Any

from icone.evolution import Change, Tournament

ROLLING_FITNESS = 300
"""A ring that rolls about a metre in a trial of 1,500 steps has this."""
WHOLE_TRACK_STEPS = 6000

# Short trials tell which ring rolls at all, but only long ones reach the last hurdles.
_DEFAULT = {
    "trials": 1,
    "validation_trials": 3,
    "stagnation": None,
    "opening": {**Tournament().opening, "steps": 300},
    "schedule": [
        Change(
            generation=10,
            fitness=ROLLING_FITNESS,
            set={"steps": WHOLE_TRACK_STEPS, "validation_steps": WHOLE_TRACK_STEPS},
            comment="the whole track",
        )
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
