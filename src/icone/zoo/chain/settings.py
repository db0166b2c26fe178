"""The settings of the thesis's unsupervised runs on the closed chain (table 8.2)."""

from typing import Any

from icone.evolution import Change, Tournament

# The table's first two columns are icone's defaults; only the short first trials are not.
THESIS_SETTINGS: dict[str, Any] = {
    "generations": 200,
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
    "score_steps": 6000,
}
