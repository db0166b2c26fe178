"""Checking that a run is what its experiment, seed and log make it."""

from typing import NamedTuple

from icone.evolution.executing import stop_if_loading
from icone.evolution.user_code import user_classes
from icone.evolution.workers import ClusterAddress, open_workers
from icone.runs import Run
from icone.runs.helper_modules import keeping_code
from icone.runs.replaying import Mismatch, recomputed
from icone.runs.run import Location, as_run
from icone.runs.source_edits import warn_of_edits
from icone.versions import changed_versions, library_versions
from icone.workflow.progress import progress_display


class Replay(NamedTuple):
    generations: int
    """So many came out as they are stored."""
    difference: Mismatch | None
    versions: dict[str, tuple[str, str]]
    """The libraries that have changed since the run began: their versions then and now."""
    edited: list[str]
    """The files of its source that have been edited since."""

    @property
    def same(self) -> bool:
        return self.difference is None

    def __bool__(self) -> bool:
        return self.same

    def __str__(self) -> str:
        if self.same:
            return f"All {self.generations:,} generations are the same, bit for bit."
        changed = [f"{name} was {old} and is {new}" for name, (old, new) in self.versions.items()]
        changed = [*(f"{name} was edited" for name in self.edited), *changed]
        causes = ", ".join(changed) or "another type of CPU, or code with random numbers of its own"
        return f"The replay is not the same: {self.difference}.\nA likely cause: {causes}."


@keeping_code()
def replay(
    run: Run | Location,
    *,
    workers: int | None = None,
    cluster: ClusterAddress | None = None,
    progress: bool = True,
) -> Replay:
    """Compute a run again, up to its first difference. Its code is executed; nothing is written."""
    stop_if_loading(None)
    run = as_run(run)
    total, versions = len(run.history), changed_versions(run.fact("versions"), library_versions())
    edited, experiment = warn_of_edits(run), run.experiment()
    with (
        open_workers(workers, cluster, user_classes(experiment)) as pool,
        progress_display(0, total, shown=progress) as display,
    ):
        for generation, mismatch in recomputed(run, experiment, pool, 0, total):
            if mismatch:
                return Replay(generation.number, mismatch, versions, edited)
            display.show(generation)
    return Replay(total, None, versions, edited)
