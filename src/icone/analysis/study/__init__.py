"""Many runs, compared."""

from icone.analysis.study.results import Arm, Attainment, Rate, RunResult, Study

__all__ = ["Arm", "Attainment", "Rate", "RunResult", "Study"]
