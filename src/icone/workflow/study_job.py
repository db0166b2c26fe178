"""One run of a study, from where it stands to its judgement, within one worker."""

import json
import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from icone.analysis.study.judging import judge_run
from icone.analysis.study.results import RESULT, RunResult, read_record
from icone.declared import Declared, from_data, keeping_classes, to_data
from icone.errors import IconeError
from icone.evolution.loop import Evolution
from icone.evolution.workers import Workers
from icone.formats.files import write_whole
from icone.runs import Run, database
from icone.runs.evolving import advance, locked
from icone.workflow.judge import conclude
from icone.worlds import Goal


class Job(NamedTuple):
    folder: Path
    goals: Sequence[Goal]
    classes: bytes | Sequence[type[Declared]]
    """The experiment's own, packed if they travel. Two experiments may use one name."""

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


@keeping_classes()
def carry_out(_: None, job: Job) -> str | None:
    """Leaves the result in the folder, or says why there is none. One failure ends no study."""
    for cls in pickle.loads(job.classes) if isinstance(job.classes, bytes) else job.classes:
        cls.register_type()
    try:
        with locked(job.folder):
            run = Run(job.folder)
            experiment = from_data(run.fact("experiment"), job.folder)
            evolution = Evolution(experiment, run.seed, Workers(), run.checkpoint())
            advance(run, evolution, lambda generation: None)
            conclude(run, None, evolution.workers)
            result = judge_run(run, evolution.experiment, job.goals)
            result.terms = job.terms
            write_whole(job.folder / RESULT, result.model_dump_json())
    except IconeError as error:
        return f"{job.folder}: {error}"
    return None
