"""The MJCF of a closed chain."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from icone.worlds import Floats

if TYPE_CHECKING:
    from icone.zoo.chain.robot import ClosedChain

_COLOURS = (".2 .45 .75 1", ".45 .65 .88 1")
_FIRST_COLOUR = ".9 .45 .15 1"  # shows how the ring turns


def ring_mjcf(chain: "ClosedChain", lengths: Sequence[float]) -> str:
    """The ring on its track.

    A plate's frame lies at its centre, with x towards the next plate, y sideways and z inwards.
    Its joint ties it to the previous plate. A tree cannot close a loop, so plate 0's joint sits
    on a tiny last body that is welded to plate 0.
    """
    plates = chain.plate_names()
    servos = "".join(f'<position name="{name}" joint="{name}"/>' for name in plates)
    accelerometers = "".join(
        f'<accelerometer name="{name}" site="{name}"/>' for name in chain.carriers("acceleration")
    )
    return f"""
    <mujoco model="closed chain">
      <option timestep="{chain.timestep}" integrator="implicitfast">
        <flag island="disable"/>
      </option>
      <default>
        <geom friction="{chain.friction}"/>
        <position kp="{chain.servo_gain}" forcerange="{-chain.max_torque} {chain.max_torque}"/>
      </default>
      <worldbody>{chain.track.scenery(chain.plate_width)}{_bodies(chain, lengths)}</worldbody>
      <contact><exclude body1="{plates[0]}" body2="{plates[-1]}"/></contact>
      <equality>
        <weld body1="{plates[0]}" body2="clasp" solref="{2 * chain.timestep} 1" solimp=".99 .999"/>
      </equality>
      <actuator>{servos}</actuator>
      <sensor>{accelerometers}</sensor>
    </mujoco>"""


def _tilts(lengths: Sequence[float]) -> Floats:
    """How far each plate turns from its direction in a polygon with equal angles, to close it.

    A Möbius map shifts the directions round the circle until the plates' vectors sum to zero.
    It keeps their order, so the polygon is convex. Lengths that repeat need no tilt.
    """
    even = directions = np.exp(2j * np.pi * np.arange(len(lengths)) / len(lengths))
    while abs(gap := np.average(directions, weights=lengths)) > 1e-12:
        directions = (directions - gap) / (1 - np.conj(gap) * directions)
    tilts: Floats = np.unwrap(np.angle(directions) - np.angle(even))
    return tilts - tilts.item(0)


def _bodies(chain: "ClosedChain", lengths: Sequence[float]) -> str:
    """The plates, each inside the one before, as a closed polygon."""
    names, count = chain.plate_names(), chain.plates
    bend, tilts = 2 * math.pi / count, _tilts(lengths)
    extra = (tilts - np.roll(tilts, 1)).tolist()
    degrees = [360 / count + math.degrees(angle) for angle in extra]

    def joint(index: int, x: float) -> str:
        return (
            f'<joint name="{names[index]}" pos="{x} 0 0" axis="0 1 0" ref="{-degrees[index]}" '
            f'range="{-chain.inward_limit} {chain.outward_limit}" '
            f'damping="{chain.damping}" armature="{chain.armature}"/>'
        )

    def after(index: int, reach: float) -> str:
        angle = bend + extra[index]
        x, z = lengths[index - 1] / 2 + reach * math.cos(angle), reach * math.sin(angle)
        return f'pos="{x} 0 {z}" euler="0 {-degrees[index]} 0"'

    corners = np.cumsum(lengths * np.cos(bend * np.arange(count) + tilts)) - lengths[0] / 2
    text = f'<body name="{names[0]}" pos="{-corners.mean()} 0 {chain.plate_thickness / 2}">'
    text += "<freejoint/>" + _plate(chain, 0, lengths[0])
    for index, length in enumerate(lengths[1:], start=1):
        text += f'<body name="{names[index]}" {after(index, length / 2)}>'
        text += joint(index, -length / 2) + _plate(chain, index, length)
    text += f'<body name="clasp" {after(0, 0)}>{joint(0, 0)}'
    text += '<inertial pos="0 0 0" mass="1e-4" diaginertia="1e-8 1e-8 1e-8"/>'
    return text + "</body>" * (count + 1)


def _plate(chain: "ClosedChain", index: int, length: float) -> str:
    name = chain.plate_names()[index]
    size = f"{length / 2} {chain.plate_width / 2} {chain.plate_thickness / 2}"
    colour = _COLOURS[index % 2] if index else _FIRST_COLOUR
    mass = chain.mass_per_metre * length
    geom = f'<geom name="{name}" type="box" size="{size}" mass="{mass}" rgba="{colour}"/>'
    site = f'<site name="{name}" xyaxes="1 0 0 0 0 1"/>'
    return geom + site if name in chain.carriers("acceleration") else geom
