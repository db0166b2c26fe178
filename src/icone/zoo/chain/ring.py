"""The MJCF of a closed chain."""

import math
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from icone.zoo.chain.robot import ClosedChain

_COLOURS = (".2 .45 .75 1", ".45 .65 .88 1")
_FIRST_COLOUR = ".9 .45 .15 1"  # shows how the ring turns


def ring_mjcf(chain: "ClosedChain") -> str:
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
      <worldbody>{chain.track.scenery(chain.plate_width)}{_bodies(chain)}</worldbody>
      <contact><exclude body1="{plates[0]}" body2="{plates[-1]}"/></contact>
      <equality>
        <weld body1="{plates[0]}" body2="clasp" solref="{2 * chain.timestep} 1" solimp=".99 .999"/>
      </equality>
      <actuator>{servos}</actuator>
      <sensor>{accelerometers}</sensor>
    </mujoco>"""


def _bodies(chain: "ClosedChain") -> str:
    """The plates, each inside the one before, as a polygon with equal angles."""
    names, count = chain.plate_names(), chain.plates
    lengths = [chain.plate_lengths[index % len(chain.plate_lengths)] for index in range(count)]
    bend = 2 * math.pi / count

    def joint(index: int, x: float) -> str:
        return (
            f'<joint name="{names[index]}" pos="{x} 0 0" axis="0 1 0" ref="{-360 / count}" '
            f'range="{-chain.inward_limit} {chain.outward_limit}" '
            f'damping="{chain.damping}" armature="{chain.armature}"/>'
        )

    def after(previous: float, reach: float) -> str:
        x, z = previous / 2 + reach * math.cos(bend), reach * math.sin(bend)
        return f'pos="{x} 0 {z}" euler="0 {-360 / count} 0"'

    corners = np.cumsum(lengths * np.cos(bend * np.arange(count))) - lengths[0] / 2
    text = f'<body name="{names[0]}" pos="{-corners.mean()} 0 {chain.plate_thickness / 2}">'
    text += "<freejoint/>" + _plate(chain, 0, lengths[0])
    for index, length in enumerate(lengths[1:], start=1):
        text += f'<body name="{names[index]}" {after(lengths[index - 1], length / 2)}>'
        text += joint(index, -length / 2) + _plate(chain, index, length)
    text += f'<body name="clasp" {after(lengths[-1], 0)}>{joint(0, 0)}'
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
