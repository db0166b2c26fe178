"""Sorting the champions of runs into variants, and showing them."""

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from icone.analysis.variants import DESCRIPTORS, Descriptor, Profile, classify
from icone.analysis.variants.classes import headline
from icone.analysis.variants.profile import TRIALS
from icone.errors import IconeError, unknown
from icone.formats.files import write_whole
from icone.workflow.champions import Source, find_runs
from icone.workflow.examining import Examiner
from icone.worlds.goal import Goals, as_goals

if TYPE_CHECKING:
    from icone.analysis.variants.exhibit import Exhibit


class Variants:
    """Champions in classes."""

    def __init__(self, profiles: Sequence[Profile], examiner: Examiner) -> None:
        self.profiles, self._examiner = list(profiles), examiner
        self.classes = classify(profiles, examiner.descriptors)
        """The largest first."""
        self.failures = [profile for profile in profiles if profile.failure]

    def __repr__(self) -> str:
        return f"<{self.title}>"

    @property
    def title(self) -> str:
        return headline(len(self.classes), len(self.profiles))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the gallery as .html, or a still picture of it as .png."""
        from icone.analysis.variants.gallery import render_gallery
        from icone.analysis.variants.picture import gallery_picture

        if (suffix := Path(path).suffix.lower()) not in (".html", ".png"):
            raise unknown("gallery extension", suffix or path, [".html", ".png"])
        if suffix == ".html":
            descriptors = self._examiner.descriptors
            page = render_gallery(self.classes, self._exhibits, self.failures, descriptors)
            return write_whole(Path(path), page)
        picture = gallery_picture(self.title, self.classes, self._exhibits)
        picture.save(png := io.BytesIO(), "png", optimize=True)
        try:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(png.getvalue())
        except OSError as error:
            raise IconeError(f"cannot write {path}: {error.strerror}") from None

    def data(self) -> dict[str, Any]:
        classes = [
            {"needs": variant.needs_in_words(), "uses": variant.uses, "members": variant.members}
            for variant in self.classes
        ]
        return {"classes": classes, "failures": self.failures}

    @cached_property
    def _exhibits(self) -> list["Exhibit"]:
        return self._examiner.exhibits([variant.typical for variant in self.classes])


def variants(
    runs: Source | Iterable[Source],
    *,
    descriptors: Mapping[str, Descriptor] | None = None,
    require: Goals = (),
    trials: int = TRIALS,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Variants:
    """Sort the champions of runs and studies into classes, by behaviour and by what they use.

    `descriptors` add to the built-in ones, or replace those of the same name. A champion that
    misses what is `require`d, such as `"distance >= 3"`, forms no variant. `settings` change
    each task. If an experiment has classes of its own, the run's copy of their source is executed.
    """
    traits = {**DESCRIPTORS, **(descriptors or {})}
    examiner = Examiner(settings or {}, traits, as_goals(require), trials, seed, workers, progress)
    return Variants(examiner.profiles(find_runs(runs)), examiner)
