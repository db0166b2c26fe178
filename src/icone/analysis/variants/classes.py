"""Sorting profiles into classes, in each of which no two differ."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from icone.analysis.variants.descriptors import DESCRIPTORS, NEEDED, Descriptor
from icone.analysis.variants.kinds import ANY_SENSOR, MOTOR, PATHWAY, SENSOR
from icone.analysis.variants.profile import Profile
from icone.worlds import Floats

Descriptors = Mapping[str, Descriptor]


class Variant(NamedTuple):
    """A class of champions."""

    members: list[Profile]
    """The most typical comes first, and stands for the class."""

    @property
    def typical(self) -> Profile:
        return self.members[0]

    @property
    def uses(self) -> dict[str, float]:
        """The members' medians."""
        names = dict.fromkeys(use for member in self.members for use in member.uses)
        return {use: float(np.median([m.uses.get(use, 0) for m in self.members])) for use in names}

    def needs(self, role: str) -> list[str]:
        """The kinds of `"sensor"`, `"pathway"` or `"motor"` that it needs."""
        needed = [use.partition(" ") for use, share in self.uses.items() if share >= NEEDED]
        return [kind for first, _, kind in needed if first == role]

    def needs_in_words(self) -> dict[str, str]:
        sensing = "no single kind" if self.uses.get(ANY_SENSOR, 0) >= NEEDED else "none"
        otherwise = {SENSOR: sensing, PATHWAY: "none", MOTOR: "no single kind"}
        return {f"{role}s": ", ".join(self.needs(role)) or otherwise[role] for role in otherwise}

    def describe(self) -> str:
        return "; ".join(f"{role}: {kinds}" for role, kinds in self.needs_in_words().items())


def classify(profiles: Sequence[Profile], descriptors: Descriptors = DESCRIPTORS) -> list[Variant]:
    """The classes of those that work, the largest first, and of equally large ones the fittest.

    The two closest classes merge as long as no two of their members differ (complete linkage).
    """
    working = sorted((p for p in profiles if not p.failure), key=lambda p: (-p.fitness, p.name))
    if not working:
        return []
    apart = np.zeros((len(working), len(working)))
    for _, gap in _gaps(working, descriptors):
        np.maximum(apart, gap, out=apart)
    groups = [[number] for number in range(len(working))]
    links = apart + np.diag(np.full(len(working), np.inf))
    while links.min() <= 1:
        kept, merged = divmod(int(links.argmin()), len(working))
        groups[kept], groups[merged] = sorted(groups[kept] + groups[merged]), []
        links[kept] = links[:, kept] = np.maximum(links[kept], links[merged])
        links[merged] = links[:, merged] = np.inf
    variants = []
    for group in sorted(filter(None, groups), key=lambda group: -len(group)):
        central = np.argsort(apart[np.ix_(group, group)].sum(axis=1), kind="stable")
        variants.append(Variant([working[group[place]] for place in central]))
    return variants


def differences(one: Profile, other: Profile, descriptors: Descriptors = DESCRIPTORS) -> list[str]:
    """The traits and uses that keep two controllers out of one class."""
    return [name for name, gap in _gaps([one, other], descriptors) if gap[0, 1] > 1]


def novel(
    variants: Sequence[Variant], known: Sequence[Profile], descriptors: Descriptors = DESCRIPTORS
) -> list[Variant]:
    """The classes whose every member differs from every known controller that works."""
    known = [profile for profile in known if not profile.failure]
    return [
        variant
        for variant in variants
        if all(differences(new, old, descriptors) for new in variant.members for old in known)
    ]


def headline(classes: int, champions: int) -> str:
    counted = {"variant": classes, "champion": champions}
    return " among ".join(f"{count} {what}{'s' * (count != 1)}" for what, count in counted.items())


def _gaps(profiles: Sequence[Profile], descriptors: Descriptors) -> Iterator[tuple[str, Floats]]:
    """For each trait and use, how many resolutions lie between each two profiles."""
    for name, descriptor in descriptors.items():
        values = np.array([descriptor.scaled(p.traits.get(name, np.nan)) for p in profiles])
        absent = np.isnan(values)
        gap = np.nan_to_num(abs(values[:, None] - values))
        yield name, np.where(absent[:, None] != absent, np.inf, gap)
    for name in dict.fromkeys(use for profile in profiles for use in profile.uses):
        values = np.array([profile.uses.get(name, 0.0) for profile in profiles]) / NEEDED
        yield name, abs(values[:, None] - values)
