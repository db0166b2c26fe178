"""A model's geoms as outlines in the plane, and which of them can touch."""

import mujoco
import numpy as np

from icone.worlds.arrays import Floats, Mask
from icone.worlds.mjcf import geom_types
from icone.worlds.planar.blocks import Fields
from icone.worlds.planar.parameters import SLACK, XZ, Parameters
from icone.worlds.planar.skeleton import Skeleton
from icone.worlds.planar.softness import softness
from icone.worlds.planar.support import changed_flags

_Geom = mujoco.mjtGeom
_PLANE, _BOX = int(_Geom.mjGEOM_PLANE), int(_Geom.mjGEOM_BOX)
_SPHERE, _CAPSULE = int(_Geom.mjGEOM_SPHERE), int(_Geom.mjGEOM_CAPSULE)
_CYLINDER = int(_Geom.mjGEOM_CYLINDER)
_ALIKE = ("bodyid", "type", "condim", "priority", "solref", "solimp", "margin")
_ENDLESS = 1e6


class Outlines:
    """Geoms or sites seen from the side, as rectangles with a rim. Arrays are [trials, n, ...]."""

    def __init__(self, parameters: Parameters, prefix: str) -> None:
        model = parameters.model
        kinds, sizes = getattr(model, f"{prefix}type"), parameters[f"{prefix}size"]
        self.centres, axes = parameters.frames(prefix, getattr(model, f"{prefix}bodyid"))
        box, plane, sphere = kinds == _BOX, kinds == _PLANE, kinds == _SPHERE
        rod = (kinds == _CAPSULE) | (kinds == _CYLINDER)
        sideways = np.abs(axes[..., 1, :])
        wheel, flat = sideways[..., 2] > 1 - SLACK, sideways[..., 2] < SLACK

        # Of a box, the two axes that lie in the plane; of the others, z.
        first = np.where(box, np.where(sideways[..., 0] > 0.5, 1, 0), 2)
        second = np.where(wheel, 1, 2)
        along = (axes[..., XZ, :] * (first[..., None, None] == np.arange(3))).sum(axis=-1)
        along = np.where(plane[:, None], along[..., ::-1] * [1, -1], along)
        self.headings: Floats = np.where(((wheel | sphere) & ~box)[..., None], [1, 0], along)
        sides = [
            (sizes * (axis[..., None] == np.arange(3))).sum(axis=-1) for axis in (first, second)
        ]
        halves = np.stack([sides[0] * box + sizes[..., 1] * rod * ~wheel, sides[1] * box], axis=-1)
        self.halves: Floats = halves
        self.radii: Floats = sizes[..., 0] * (rod | sphere)
        self.widths: Floats = np.where(
            box,
            (sizes * sideways).sum(axis=-1),
            np.where(
                plane, _ENDLESS, self.radii * (kinds != _CYLINDER) + sizes[..., 1] * rod * wheel
            ),
        )
        """Half of their extent in y."""
        self.side_walls: Mask = plane & wheel
        self.prisms: Mask = box | plane | (rod & wheel)
        """Whether they touch along a line across the plane."""
        self.possible: Mask = (
            sphere
            | (box & (sideways.max(axis=-1) > 1 - SLACK))
            | ((rod | plane) & wheel)
            | (((kinds == _CAPSULE) | plane) & flat)
        )


class Geometry:
    """The shapes in families, the moving ones first, and the pairs that MuJoCo would test."""

    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton, model = skeleton, skeleton.model
        self._links = links = skeleton.of_body[model.geom_bodyid]
        self._allowed = _allowed(model)
        outlines = Outlines(Parameters(model, 1), "geom_")
        self._meeting = self._meet(outlines)[0]
        self._prisms = outlines.prisms[0]
        families: dict[object, list[int]] = {}
        for geom in sorted(np.flatnonzero(self._meeting.any(axis=1)), key=lambda g: not links[g]):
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
            "bounded": model.geom_type[leaders] != _PLANE,
            "near": counts,
        }
        self.pairs = self._pairs(leaders)
        self.most_contacts = 2 * int(counts[self.pairs["family"]].sum())

    def shapes(self, skeleton: Skeleton) -> Fields:
        """With the parameters of this skeleton, which may differ from the first one's."""
        given, model, geoms = skeleton.parameters, skeleton.model, self._geoms
        outlines = Outlines(given, "geom_")
        changed = (self._meet(outlines) != self._meeting).any(axis=1)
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
            "extent": np.where((model.geom_type[geoms] == _PLANE)[:, None], _ENDLESS, extents),
            "friction": given["geom_friction"][:, geoms, 0],
            "mobility": given["body_invweight0"][:, model.geom_bodyid[geoms], 0],
        }

    def _meet(self, outlines: Outlines) -> Mask:
        """Which geoms can touch which, in each trial."""
        given, model = self._skeleton.parameters, self._skeleton.model
        solid = self._allowed.any(axis=1)
        given.refuse("geom", solid & (model.geom_condim == 6), "it has rolling friction")
        wrong = solid & ~outlines.possible
        if wrong.any():
            kind = geom_types(model)[np.nonzero(wrong)[1][0]]
            given.refuse("geom", wrong, f"this {kind} has no simple outline in the x-z plane")
        y, widths = (
            outlines.centres[..., 1],
            np.where(outlines.side_walls, -np.inf, outlines.widths),
        )
        overlap = np.abs(y[:, :, None] - y[:, None]) < widths[:, :, None] + widths[:, None]
        meeting: Mask = overlap & self._allowed
        return meeting

    def _pairs(self, leaders: np.ndarray) -> Fields:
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
        copies = 1 + self._prisms[both].all(axis=0)
        edges = copies * (dimensions > 1) * model.opt.impratio / 2
        return {
            "shape": shapes,
            "family": families,
            "rounded": (model.geom_type[both] != _BOX).any(axis=0),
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
