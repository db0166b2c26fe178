"""Where the links are, and the forces on them that are not constraints."""

from icone.worlds.planar.kernels.records import Actuator, Link, place_of
from icone.worlds.planar.kernels.scene import Node, Scene
from icone.worlds.planar.vectors.algebra import (
    across,
    clip,
    dot,
    heading_of,
    join,
    rotate,
    velocity_at,
    where,
    wrench_of,
)
from icone.worlds.planar.vectors.memory import Spatial, Vector
from icone.worlds.planar.vectors.tracing import formula, routine


@routine
def move_links(scene: Scene) -> None:
    links, nodes, actuators = scene.links, scene.nodes, scene.actuators
    links[0].anchor -= links[scene.home].anchor
    for index in range(1, len(links)):
        _move(links[index], links[links[index].parent], nodes[index])
    for index in range(len(actuators)):
        _actuate(scene, actuators[index], links[actuators[index].link])


def acceleration_at(twist: Spatial, change: Spatial, point: Vector) -> Vector:
    return velocity_at(change, point) + twist.turn * across(velocity_at(twist, point))


@formula
def _move(link: Link, parent: Link, node: Node) -> None:
    travel, carried = link.position - link.rest, parent.twist
    slide = rotate(parent.heading, link.slide)
    link.angle = parent.angle + link.turn * travel
    link.heading = heading_of(link.angle)
    link.anchor = place_of(parent, link.offset) + slide * travel
    node.axis = axis = join(slide - link.turn * across(link.anchor), link.turn)
    link.twist = carried + axis * link.speed
    swing = across(carried.turn * axis.xz - axis.turn * carried.xz)
    link.bias = join(parent.bias.xz + swing * link.speed, 0)

    mass, centre = link.mass, place_of(link, link.centre)
    lever = mass * across(centre)
    node.inertia = join(mass, 0, mass, lever, link.moment + mass * dot(centre, centre))
    link.load = wrench_of(mass * acceleration_at(link.twist, link.bias, centre), centre)
    link.force = link.stiffness * (link.spring_rest - link.position) - link.damping * link.speed
    link.drag = link.damping


@formula
def _actuate(scene: Scene, actuator: Actuator, link: Link) -> None:
    gear = actuator.gear
    constant, by_length, by_speed = actuator.bias.split()
    command = clip(actuator.command, actuator.command_low, actuator.command_high)
    wanted = constant + actuator.gain * command
    wanted += gear * (by_length * link.position + by_speed * link.speed)
    actuator.force = clip(wanted, actuator.low, actuator.high)
    link.force += gear * actuator.force
    unsaturated = (wanted > actuator.low) & (wanted < actuator.high)
    link.drag -= where(unsaturated, scene.implicit_actuators * by_speed * gear * gear, 0)
