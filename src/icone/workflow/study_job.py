"""One run of a study, from where it stands to its judgement, within one worker."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from icone.analysis.study.judging import judge_run
from icone.analysis.study.results import RESULT, RunResult, read_record
from icone.declared import to_data
from icone.errors import IconeError
from icone.evolution import Generation
from icone.evolution.loop import Evolution
from icone.evolution.workers import Workers
from icone.formats.files import write_whole
from icone.runs import Run, database
from icone.runs.evolving import advance
from icone.runs.locking import locked
from icone.workflow.judge import conclude
from icone.worlds import Goal


class StudyJob(NamedTuple):
    folder: Path
    goals: Sequence[Goal]

    def is_done(self) -> bool:
        """Whether the run, as it now stands, has been judged by these goals."""
        if not all((self.folder / name).exists() for name in (RESULT, database.FILE_NAME)):
            return False
        result = self.result()
        return (result.terms, result.generations) == (self.terms, len(Run(self.folder).history))

    def result(self) -> RunResult:
        return read_record(RunResult, self.folder / RESULT)

    @property
    def terms(self) -> str:
        return json.dumps(to_data(list(self.goals)))


def carry_out(
    terms: str, job: StudyJob, on_generation: Callable[[Generation], None] = lambda generation: None
) -> None:
    """Leaves the result in the folder. The `terms` name files as the study's own machine does."""
    with locked(job.folder):
        run = Run(job.folder)
        evolution = Evolution(run.stored_experiment(), run.seed, Workers(), run.checkpoint())
        if not advance(run, evolution, on_generation):
            raise IconeError("it was told to stop")
        conclude(run, None, evolution.workers)
        result = judge_run(run, evolution.experiment, job.goals)
        result.terms = terms
        write_whole(job.folder / RESULT, result.model_dump_json())
