"""The built-in library modules. This catalogue imports nothing, so listing them is instant."""

CATALOGUE = {
    "oscillator": ("rhythms:oscillator", "Two sine waves, a quarter of a period apart (SO(2))."),
    "adjustable_oscillator": (
        "rhythms:adjustable_oscillator",
        "An oscillator whose input sets its frequency.",
    ),
    "start_spike": ("rhythms:start_spike", "1 for the first steps of a trial, then 0."),
    "and": ("logic:and_gate", "True while both inputs are."),
    "or": ("logic:or_gate", "True while at least one input is."),
    "not": ("logic:not_gate", "True while the input is not."),
    "xor": ("logic:xor_gate", "True while exactly one input is."),
    "hysteresis": (
        "memories:hysteresis",
        "Switches on above a threshold, and off below its negative.",
    ),
    "flip_flop": ("memories:flip_flop", "Remembers whether set or reset was last true."),
    "neural_field": (
        "memories:neural_field",
        "A ring of cells that holds a bump where it was excited.",
    ),
    "low_pass": ("filters:low_pass", "Smooths its input."),
    "rate_limiter": ("filters:rate_limiter", "Follows its input at a limited speed."),
    "differentiator": ("filters:differentiator", "The change of its input since the last step."),
    "integrator": ("filters:integrator", "The sum of its input over time."),
    "pid": ("filters:pid", "A PID controller that drives a measured value to a target."),
}
"""Each module's name → the function that builds it, and what it does."""
