"""Scoring a run's champion, and writing the run's report."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from icone.analysis.run_summary import write_report
from icone.analysis.score import Score, record_trials, score_network, scoring_task, start_scoring
from icone.declared import UndefinedType
from icone.errors import IconeError
from icone.evolution import Experiment
from icone.evolution.settings import full_paths
from icone.evolution.workers import Workers
from icone.formats import save
from icone.network import Network
from icone.runs import Run, database
from icone.runs.contents import CHAMPION
from icone.runs.helper_modules import keeping_code
from icone.runs.run import Location, as_run
from icone.runs.source_edits import warn_of_edits
from icone.worlds import AnyTask, Recording


@keeping_code()
def score(
    run: Run | Location,
    *,
    trials: int | None = None,
    steps: int | None = None,
    seed: int | None = None,
    settings: Mapping[str, Any] | None = None,
    record: Location | None = None,
    video: Location | None = None,
) -> Score:
    """Judge a run's champion on trials that evolution never saw.

    `record` saves all trials as an .npz file, and `video` the first as .gif, .webp or .mp4.
    If the experiment has classes of its own, the run's copy of their source is executed.
    """
    run = as_run(run)
    warn_of_edits(run)
    run.check_changeable(settings or {}, experiment := run.experiment_at())
    values = full_paths(experiment, settings or {})
    # Here the trials and steps that are meant are those of the scoring.
    for path, given in ("trials", trials), ("task.steps", steps):
        if (value := values.pop(path, None) if given is None else given) is not None:
            values[f"score_{path.removeprefix('task.')}"] = value
    experiment = experiment.changed(values)
    _check_outputs(record, video)
    task, net, seed = scoring_task(experiment), run.champion, run.seed if seed is None else seed
    if seed < 0:
        raise IconeError(f"the seed cannot be {seed}: it should be a whole number from 0 on")
    if record or video:
        recording = record_trials(task, net, experiment.score_trials if record else 1, seed)
        if record:
            recording.save(Path(record))
        if video:
            from icone.analysis.video import save_video

            save_video(recording, Path(video))
    return score_network(task, net, experiment.score_trials, seed, Workers())


def conclude(run: Run, experiment: Experiment | None, workers: Workers) -> None:
    """Leave the champion in the folder, and given the experiment, the report too."""
    save(run.champion, run.path / CHAMPION)
    if experiment is not None:
        sentences = _judge_and_report(run, experiment, workers).sentences()
        with database.connect(run.path) as db:
            database.note(db, "verdicts", [len(run.history), sentences])


def verdicts(run: Run) -> list[str]:
    """What the scoring at the end of the run found, unless it has gone on since."""
    generations, sentences = run.fact("verdicts") or (None, [])
    return list(sentences) if generations == len(run.history) else []


def refresh_report(run: Run) -> None:
    """Write the report of a run that has none of its last generation. None of its code is run."""
    if not run.history or (verdicts(run) and run.report.exists()):
        return
    try:
        _judge_and_report(run, run.experiment_at(run_code=False), Workers())
    except UndefinedType:
        write_report(run, None, None)


def _judge_and_report(run: Run, experiment: Experiment, workers: Workers) -> Score:
    task, net = scoring_task(experiment), run.champion
    recording = workers.start(_record_first_trial, task, [(net, run.seed)])
    scoring = start_scoring(task, net, experiment.score_trials, run.seed, workers)
    import icone.analysis.report  # noqa: F401  # Matplotlib loads while the workers are busy.

    write_report(run, result := scoring(), recording()[0])
    return result


def _record_first_trial(task: AnyTask, entry: tuple[Network, int]) -> Recording:
    return record_trials(task, entry[0], 1, entry[1])


def _check_outputs(record: Any, video: Any) -> None:
    if record and Path(record).suffix.lower() != ".npz":
        raise IconeError(f"a recording is an .npz file, not {record}")
    if video:
        from icone.analysis.video import check_video_path

        check_video_path(Path(video))
    for path in filter(None, (record, video)):
        if not Path(path).parent.is_dir():
            raise IconeError(f"cannot write {path}: there is no folder {Path(path).parent}")
