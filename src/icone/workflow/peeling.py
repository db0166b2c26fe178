"""Onion-skin evolution (thesis 9.4.2): exclude what dominates, and evolve again."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from icone.analysis.variants import DESCRIPTORS, Descriptor, Profile, Variant, classify
from icone.analysis.variants.classes import novel
from icone.analysis.variants.exclusion import exclude, in_words, suspects
from icone.errors import IconeError
from icone.evolution import Experiment
from icone.evolution.executing import stop_if_loading
from icone.formats import save
from icone.formats.files import write_whole
from icone.workflow.champions import Source, find_runs
from icone.workflow.examining import Examiner
from icone.workflow.experiments import load_experiment
from icone.workflow.sorting import Variants
from icone.workflow.studies import study
from icone.worlds.goal import Goals, as_goals

MAX_SKINS = 1000


class Skin(NamedTuple):
    excluded: tuple[str, ...]
    """The uses that its mask rules out, beyond the experiment's own mask."""
    experiment: Experiment
    profiles: list[Profile]
    classes: list[Variant]
    """Among its own champions, the dominant one first."""

    @property
    def name(self) -> str:
        return _name(self.excluded)

    def sentences(self) -> list[str]:
        rules = list(map(in_words, self.excluded)) or ["The experiment's own mask."]
        working = f"{sum(len(v.members) for v in self.classes)} of {len(self.profiles)} runs work"
        if not self.classes:
            return [*rules, f"{working}."]
        size, needs = len(self.classes[0].members), self.classes[0].describe()
        return [*rules, f"{working}. The dominant class holds {size}, and needs {needs}."]


class Onion(NamedTuple):
    path: Path
    skins: list[Skin]
    """The first is the unchanged experiment."""
    variants: Variants
    """Of all skins together."""
    novel: list[Variant]
    """The classes whose every member differs from every champion of the unchanged experiment."""

    def describe(self) -> str:
        new = f"Classes that the unchanged experiment never gave: {len(self.novel)}"
        return f"{_in_words(self.skins)}\n{new}"


def onion(
    experiment: Experiment | str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    skins: int = 4,
    seeds: int = 5,
    start: Source | Sequence[Source] | list[Profile] | None = None,
    settings: Mapping[str, Any] | None = None,
    examine: Mapping[str, Any] | None = None,
    descriptors: Mapping[str, Descriptor] | None = None,
    require: Goals = (),
    workers: int | None = None,
    progress: bool = True,
) -> Onion:
    """Evolve, exclude what the dominant class needs, and repeat under up to `skins` derived masks.

    `out` becomes a study with `seeds` runs for each mask; the same call continues it. `start`
    names finished runs of the unchanged experiment, or their profiles, to use in place of new ones.
    `settings` hold for evolution, and `examine` changes the task in which champions are compared.
    """
    stop_if_loading(None)
    if not 1 <= skins <= MAX_SKINS:
        raise IconeError(f"the number of skins cannot be {skins}: valid: 1 to {MAX_SKINS:,}")
    if isinstance(experiment, Experiment):
        experiment = experiment.with_settings(settings or {})
    else:
        experiment = load_experiment(experiment, settings)
    experiment.changed(examine or {})
    folder, traits = Path(out), {**DESCRIPTORS, **(descriptors or {})}
    examiner = Examiner(
        examine or {}, traits, as_goals(require), workers=workers, progress=progress
    )

    def evolved(excluded: tuple[str, ...], masked: Experiment) -> list[Profile]:
        name = _name(excluded)
        found = study({name: masked}, folder, seeds=seeds, workers=workers, progress=progress)
        home = next(arm.folder for arm in found.arms if arm.experiment == name)
        for number, net in enumerate(masked.networks):
            save(net, home / f"mask{f'-{number + 1}' * bool(number)}.json")
        return examiner.profiles([home / f"seed-{seed}" for seed in range(1, seeds + 1)])

    grown: list[Skin] = []

    def add(excluded: tuple[str, ...], masked: Experiment, profiles: list[Profile]) -> None:
        grown.append(skin := Skin(excluded, masked, profiles, classify(profiles, traits)))
        if excluded or start is None:  # Only then has a study claimed the folder.
            write_whole(folder / "skins.txt", _in_words(grown))
        if progress:
            print(f"{skin.name}: {skin.sentences()[-1]}", file=sys.stderr)

    add((), experiment, evolved((), experiment) if start is None else _known(start, examiner))
    while len(grown) <= skins and (narrower := next(_narrower(grown), None)):
        add(*narrower, evolved(*narrower))
    if start is not None and len(grown) == 1:
        raise IconeError(f"the given runs leave nothing to exclude: {grown[0].sentences()[-1]}")
    together = Variants([profile for skin in grown for profile in skin.profiles], examiner)
    return Onion(folder, grown, together, novel(together.classes, grown[0].profiles, traits))


def _known(start: Any, examiner: Examiner) -> list[Profile]:
    if isinstance(start, list) and start and all(isinstance(each, Profile) for each in start):
        return start
    return examiner.profiles(find_runs(start))


def _narrower(grown: Sequence[Skin]) -> Iterator[tuple[tuple[str, ...], Experiment]]:
    """The masks to try next. Where nothing evolved, the skin before has its next need excluded."""
    tried = [set(skin.excluded) for skin in grown]
    barren = [set(skin.excluded) for skin in grown if not skin.classes]
    for skin in reversed(grown):
        for use in suspects(skin.classes[0]) if skin.classes else ():
            uses, parent = {*skin.excluded, use}, skin.experiment
            if uses in tried or any(hopeless <= uses for hopeless in barren):
                continue
            try:
                narrower = parent.but(
                    networks=[exclude(parent.task, n, use) for n in parent.networks]
                )
                narrower.verify()
            except IconeError:
                continue
            yield (*skin.excluded, use), narrower


def _name(excluded: Sequence[str]) -> str:
    return "without " + ", ".join(excluded) if excluded else "unchanged"


def _in_words(skins: Sequence[Skin]) -> str:
    blocks = ["\n  ".join([f"Skin {n}: {s.name}", *s.sentences()]) for n, s in enumerate(skins)]
    return "\n\n".join(blocks) + "\n"
