"""The classes as one page that loads nothing from outside."""

import base64
import gzip
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from string import Template

from icone.analysis.animation.player import player_assets
from icone.analysis.variants.classes import Descriptors, Variant, headline
from icone.analysis.variants.exhibit import Exhibit
from icone.analysis.variants.profile import Profile
from icone.formats.svg.markup import element, escape


def origins(variant: Variant) -> str:
    """The experiments from which its members come."""
    counts = Counter(member.experiment for member in variant.members).most_common()
    return ", ".join(f"{count} × {name}" for name, count in counts)


def traits_in_words(profile: Profile, descriptors: Descriptors) -> dict[str, str]:
    return {n: f"{v:.2f} {descriptors[n].unit}".strip() for n, v in profile.traits.items()}


def render_gallery(
    variants: Sequence[Variant],
    exhibits: Sequence[Exhibit],
    failures: Sequence[Profile],
    descriptors: Descriptors,
) -> str:
    numbered = enumerate(zip(variants, exhibits, strict=True), 1)
    cards = [_card(number, variant, shown, descriptors) for number, (variant, shown) in numbered]
    failed = [f"{profile.name} {profile.failure}" for profile in failures]
    champions = len(failures) + sum(len(variant.members) for variant in variants)
    return Template(files(__package__).joinpath("gallery.html").read_text("utf-8")).substitute(
        title=headline(len(variants), champions),
        assets=player_assets(),
        cards="\n".join(cards),
        failures=_folded(f"{len(failed)} that fail, and form no variant", failed) * bool(failed),
    )


def _card(number: int, variant: Variant, shown: Exhibit, descriptors: Descriptors) -> str:
    # As markup, fifty networks would be most of the page and slow all of it down.
    drawing = base64.b64encode(gzip.compress(shown.drawing.encode(), mtime=0)).decode()
    about = escape(f"Variant {number}, {variant.typical.name}. {shown.pruning}")
    members = [f"{member.name}: fitness {member.fitness:.4g}" for member in variant.members]
    return element(
        "article",
        "",
        element("h2", "", f"{number} ", element("span", "", escape(origins(variant)))),
        element("div", "stage", shown.player),
        _pairs("needs", variant.needs_in_words()),
        _pairs("traits", traits_in_words(variant.typical, descriptors)),
        element("button", "network", "Pruned network", data_about=about, data_drawing=drawing),
        _folded(f"{len(members)} run{'s' * (len(members) > 1)}", members),
    )


def _pairs(style: str, pairs: Mapping[str, str]) -> str:
    rows = [
        element("div", "", element("dt", "", escape(name)), element("dd", "", escape(value)))
        for name, value in pairs.items()
    ]
    return element("dl", style, "", *rows)


def _folded(summary: str, lines: Sequence[str]) -> str:
    items = element("ul", "", "", *(element("li", "", escape(line)) for line in lines))
    return element("details", "", element("summary", "", summary), items)
