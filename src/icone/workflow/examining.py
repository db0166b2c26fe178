"""Profiling and exhibiting the champions of many runs, one on each core."""

import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from icone.analysis.probing import FreshTrials
from icone.analysis.variants import DESCRIPTORS, Descriptor, Profile, profile_network
from icone.analysis.variants.profile import TRIALS
from icone.errors import IconeError
from icone.evolution.workers import open_workers
from icone.runs import Run
from icone.runs.helper_modules import keeping_code
from icone.workflow.champions import task_and_champion
from icone.worlds import Goal

if TYPE_CHECKING:
    from icone.analysis.variants.exhibit import Exhibit

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Examiner:
    """The terms on which champions are compared."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    descriptors: Mapping[str, Descriptor] = field(default_factory=lambda: DESCRIPTORS)
    require: Sequence[Goal] = ()
    trials: int = TRIALS
    seed: int = 0
    workers: int | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        FreshTrials(self.seed, self.trials)
        for name, descriptor in self.descriptors.items():
            if not isinstance(descriptor, Descriptor):
                raise IconeError(f"{name} must be a Descriptor(measure, resolution)")

    def profiles(self, runs: Sequence[Path]) -> list[Profile]:
        return self._each(_profile, runs, "champions examined")

    def exhibits(self, profiles: Sequence[Profile]) -> list["Exhibit"]:
        return self._each(_exhibit, profiles, "variants pruned and filmed")

    def _each(
        self, job: Callable[["Examiner", Item], Result], items: Sequence[Item], what: str
    ) -> list[Result]:
        workers = 1 if len(items) < 2 and self.workers is None else self.workers
        with open_workers(workers, None, ()) as pool:
            terms: Examiner | bytes = self
            if pool.count > 1:
                import cloudpickle  # A descriptor may be a lambda.

                terms = cloudpickle.dumps(self)
            waiting = [pool.start(_serve, (job, terms), [item]) for item in items]
            results: list[Result] = []
            for done, finish in enumerate(waiting, 1):
                results += finish()
                if self.progress and (done % 10 == 0 or done == len(items)):
                    print(f"{done}/{len(items)} {what}", file=sys.stderr)
        return results


@keeping_code()
def _serve(work: tuple[Callable[[Examiner, Any], Any], Examiner | bytes], item: Any) -> Any:
    job, terms = work
    return job(pickle.loads(terms) if isinstance(terms, bytes) else terms, item)


def _profile(terms: Examiner, folder: Path) -> Profile:
    task, net = task_and_champion(run := Run(folder), terms.settings)
    profile = profile_network(
        task,
        net,
        str(folder),
        descriptors=terms.descriptors,
        require=terms.require or task.least_goals,
        trials=terms.trials,
        seed=terms.seed,
    )
    return profile._replace(experiment=run.name)


def _exhibit(terms: Examiner, profile: Profile) -> "Exhibit":
    from icone.analysis.variants.exhibit import exhibit

    task, net = task_and_champion(Run(profile.name), terms.settings)
    return exhibit(task, net, profile, terms.trials, terms.seed)
