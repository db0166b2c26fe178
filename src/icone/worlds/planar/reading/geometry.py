"""A model's geoms as shapes, and which of them can touch."""

import mujoco
import numpy as np

from icone.worlds.arrays import Floats, Integers, Mask
from icone.worlds.mjcf import geom_types
from icone.worlds.planar.reading.parameters import Parameters
from icone.worlds.planar.reading.side_view import BOX, CAPSULE, CYLINDER, ENDLESS, PLANE, SideView
from icone.worlds.planar.reading.skeleton import Skeleton
from icone.worlds.planar.reading.softness import softness
from icone.worlds.planar.reading.support import changed_flags
from icone.worlds.planar.vectors.memory import Fields

_ALIKE = ("bodyid", "type", "condim", "priority", "solref", "solimp", "margin")


class Geometry:
    """The shapes in families, the moving ones first, and the pairs that MuJoCo would test."""

    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton, model = skeleton, skeleton.model
        self._links = links = skeleton.of_body[model.geom_bodyid]
        self._allowed = _allowed(model)
        self._standard = outlines = SideView(Parameters(model, 1), "geom_")
        self._check(outlines)
        self._meeting = self._meet(outlines.spans[0])
        self._prisms = outlines.prisms[0]
        families: dict[object, list[int]] = {}
        solid = np.flatnonzero(self._meeting.any(axis=1)).tolist()
        for geom in sorted(solid, key=lambda geom: not links[geom]):
            traits = [getattr(model, f"geom_{name}")[geom].tobytes() for name in _ALIKE]
            traits += [self._meeting[geom].tobytes(), self._prisms[geom]]
            families.setdefault(geom if links[geom] else tuple(traits), []).append(geom)
        self._geoms = np.array([geom for family in families.values() for geom in family], int)
        counts = np.array([len(family) for family in families.values()], int)
        firsts = np.cumsum(counts) - counts
        leaders = self._geoms[firsts]
        self.families: Fields = {
            "first": firsts,
            "count": counts,
            "bounded": model.geom_type[leaders] != PLANE,
            "near": counts,
        }
        self.pairs = self._pairs(leaders)
        self.most_contacts = 2 * int(counts[self.pairs["family"]].sum())

    def shapes(self, skeleton: Skeleton) -> Fields:
        """With the parameters of this skeleton, which may differ from the first one's."""
        given, model, geoms = skeleton.parameters, skeleton.model, self._geoms
        outlines = SideView(given, "geom_")
        self._check(outlines)
        for spans in outlines.spans[(outlines.spans != self._standard.spans).any(axis=(1, 2))]:
            changed = (self._meet(spans) != self._meeting).any(axis=1)
            given.refuse("geom", changed, "what it overlaps in y differs from the model's")
        headings, halves, radii = (
            values[:, geoms] for values in (outlines.headings, outlines.halves, outlines.radii)
        )
        slant, links = np.abs(headings), self._links[geoms]
        extents = radii[..., None] + slant * halves[..., :1] + slant[..., ::-1] * halves[..., 1:]
        return {
            "link": links,
            "centre": skeleton.from_anchor(outlines.centres[:, geoms], links),
            "heading": headings,
            "half": halves,
            "radius": radii,
            "extent": np.where((model.geom_type[geoms] == PLANE)[:, None], ENDLESS, extents),
            "friction": given["geom_friction"][:, geoms, 0],
            "mobility": given["body_invweight0"][:, model.geom_bodyid[geoms], 0],
        }

    def _check(self, outlines: SideView) -> None:
        given, model = self._skeleton.parameters, self._skeleton.model
        solid = self._allowed.any(axis=1)
        given.refuse("geom", solid & (model.geom_condim == 6), "it has rolling friction")
        wrong = solid & ~outlines.possible
        if wrong.any():
            kind = geom_types(model)[np.nonzero(wrong)[1][0]]
            given.refuse("geom", wrong, f"this {kind} has no simple outline in the x-z plane")

    def _meet(self, spans: Floats) -> Mask:
        """Which geoms can touch which."""
        begun = spans[:, :1] < spans[:, 1]
        meeting: Mask = begun & begun.T & self._allowed
        return meeting

    def _pairs(self, leaders: Integers) -> Fields:
        given, model = self._skeleton.parameters, self._skeleton.model
        shapes, families = np.nonzero(np.triu(self._meeting[np.ix_(leaders, leaders)]))
        joined = self._links[leaders[shapes]] * model.nv * 2 + self._links[leaders[families]]
        order = np.argsort(joined, kind="stable")
        shapes, families, joined = shapes[order], families[order], joined[order]
        a, b = both = leaders[np.stack([shapes, families])]

        # MuJoCo's mixing rules: the geom of higher priority decides alone.
        shares = model.geom_priority[both] >= model.geom_priority[both[::-1]]
        weights = (shares / shares.sum(axis=0))[..., None]
        solrefs = model.geom_solref[both]
        direct = shares.all(axis=0) & (solrefs[..., 0] <= 0).any(axis=0)
        solref = np.where(direct[:, None], solrefs.min(axis=0), (weights * solrefs).sum(axis=0))
        solimp = (weights * model.geom_solimp[both]).sum(axis=0)
        dimensions = (model.geom_condim[both] * shares).max(axis=0)
        # Where two prisms meet, MuJoCo finds a contact at either end of the line.
        kinds = model.geom_type[both]
        lone = (kinds == CAPSULE).any(axis=0) & (kinds == CYLINDER).any(axis=0)
        copies = 1 + (self._prisms[both].all(axis=0) & ~lone)
        edges = copies * (dimensions > 1) * model.opt.impratio / 2
        return {
            "shape": shapes,
            "family": families,
            "rounded": (kinds != BOX).any(axis=0),
            "last": joined != np.append(joined[1:], -1),
            "softness": softness(given, solref, solimp, model.geom_margin[both].sum(axis=0)),
            "body": model.geom_bodyid[a],
            "other_body": model.geom_bodyid[b],
            "friction_share": shares[0],
            "other_friction_share": shares[1],
            "edge_scale": edges,
            "normal_scale": edges * 2 * (dimensions - 2),
            "frictionless_scale": copies * (dimensions == 1),
        }


def _allowed(model: mujoco.MjModel) -> Mask:
    """MuJoCo's contact filter, for every two geoms."""
    flags, bodies = changed_flags(model), model.geom_bodyid
    welds = model.body_weldid[bodies]
    moving = model.body_dofnum[welds] > 0
    allowed = (model.geom_contype[:, None] & model.geom_conaffinity) != 0
    barred = (welds[:, None] == welds) | ~(moving[:, None] | moving)
    barred |= np.isin((bodies[:, None] << 16) + bodies, model.exclude_signature)
    if "filterparent" not in flags:
        barred |= (model.body_weldid[model.body_parentid[welds]][:, None] == welds) & (welds > 0)
    result: Mask = (allowed | allowed.T) & ~(barred | barred.T) & ("contact" not in flags)
    return result
