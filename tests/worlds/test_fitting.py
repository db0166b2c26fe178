"""What is repaired in a robot's file, and the pose in which it rests."""

import numpy as np
import pytest
from worlds.small_worlds import HOPPER, constant, seeds, trials_after
from worlds.urdfs import CROUCH, DOG, dog

from icone import IconeError, Robot, Task
from icone.worlds import Objective, record

TETRAHEDRON = "v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


class Nothing(Objective):
    def step(self, trials):
        pass


def held(robot, motor=0.0, steps=50):
    task = Task(robot, Nothing(), rate=50)
    return trials_after(steps, task, constant(*[motor] * len(task.motors)))


def repairs(robot):
    return " ".join(robot.fitted().repairs)


def with_meshes(*names):
    shapes = (f"<collision><geometry><mesh filename='{n}'/></geometry></collision>" for n in names)
    return dog(dict(zip(("link[1]", "link[2]"), shapes, strict=False)))


def test_a_plain_urdf_gets_all_that_it_needs_to_stand():
    robot = Robot(DOG)
    for repair in "fixed links", "floating base", "8 position servos", "floor", "Found a rest pose":
        assert repair in repairs(robot)
    assert robot.model().actuator_forcerange.tolist() == [[-6, 6]] * 8
    trials, links = held(robot), [robot.model().body(index).name for index in range(1, 14)]
    touching = [name for name in links if trials.body(name).touching[0]]
    assert touching == ["fl_paw", "fr_paw", "hl_paw", "hr_paw"]
    assert np.abs(trials.sensors).max() < 0.2


@pytest.mark.parametrize("motor", [-1, 0, 1])
def test_a_servo_swings_about_the_rest_pose(motor):
    trials = held(Robot(DOG, pose=CROUCH, reach=0.3, floating=False), motor)
    angles = trials.physics.engine.joint_positions[0]
    assert angles == pytest.approx(np.tile([0.7, -1.4], 4) + 0.3 * motor, abs=0.03)
    assert trials.sensor("fl_knee/angle")[0] == pytest.approx(motor, abs=0.1)


@pytest.mark.parametrize(
    ("changes", "repair"),
    [
        ({"link[1]/inertial/inertia": {"izz": "9"}}, "impossible inertia of body"),
        ({"link[1]/inertial/inertia": {"ixx": "0"}}, "impossible inertia of body"),
        ({"link[2]/inertial/mass": {"value": "0"}}, "without mass: fl_thigh"),
        ({"joint[1]/limit": {"effort": "0"}}, "effort by the robot's weight for fl_hip"),
        ({"joint[1]": {"type": "continuous"}, "joint[1]/limit": None}, "range of fl_hip"),
        ({"link[1]/collision/geometry/box": {"size": ".4 .3 .2"}}, "pass: body with fl_shin"),
    ],
)
def test_a_flaw_is_mended_and_named(changes, repair):
    robot = Robot(dog(changes), pose=CROUCH)
    assert repair in repairs(robot)
    assert repair not in repairs(Robot(DOG, pose=CROUCH))
    body = held(robot).body("body")
    assert body.position[0, 2] == pytest.approx(0.21, abs=0.02)
    assert not body.touching[0]


def test_a_robot_that_lies_along_other_axes_is_turned():
    mount = "<joint name='m' type='fixed'><parent link='base'/><child link='body'/>{}</joint>"
    turned = mount.format("<origin rpy='-1.5708 -1.5708 0'/>") + "<link name='base'/></robot>"
    robot = Robot(dog({}).replace("</robot>", turned), pose=CROUCH, forward="z")
    assert "z as forward and its y as up" in repairs(robot)
    assert held(robot).body("fl_paw").position[0] == pytest.approx([0.17, 0.1, 0.02], abs=0.05)


def test_a_link_named_world_keeps_the_base_fixed():
    mount = "<joint name='m' type='fixed'><parent link='world'/><child link='body'/></joint>"
    robot = Robot(dog({}).replace("</robot>", f"<link name='world'/>{mount}</robot>"))
    assert robot.model().nv == 8
    assert "base is fixed" in repairs(robot)


def test_meshes_of_packages_are_found_and_bundled_or_else_all_listed(tmp_path):
    mesh, file = tmp_path / "kennel/meshes/a.obj", tmp_path / "kennel/urdf/dog.urdf"
    for path, text in (mesh, TETRAHEDRON), (file, with_meshes("package://renamed/meshes/a.obj")):
        path.parent.mkdir(parents=True)
        path.write_text(text)
    robot = Robot(file, pose=CROUCH)
    assert "Found 1 meshes of packages" in repairs(robot)
    bundled = robot.bundled(tmp_path / "copy")
    mesh.unlink()
    assert bundled.model().nmesh == 1
    with pytest.raises(IconeError, match=r"missing meshes: package://p/b\.obj, c\.stl"):
        Robot(with_meshes("package://p/b.obj", "c.stl")).model()


def test_a_mesh_is_recorded_as_the_box_around_it(tmp_path):
    (tmp_path / "a.obj").write_text(TETRAHEDRON)
    robot = Robot(with_meshes(tmp_path / "a.obj"), pose=CROUCH)
    film = record(Task(robot, Nothing(), steps=1), constant(*[0] * 8), seeds(0))[1]
    at = film.geom_types.index("mesh")
    corners = film.body_positions[0, 0, 1] + np.vstack([np.zeros(3), 0.1 * np.eye(3)])
    inside = (corners - film.geom_positions[0, 0, at]) @ film.geom_rotations[0, 0, at]
    assert inside.max(axis=0) == pytest.approx(film.geom_sizes[0, at], abs=1e-5)
    assert inside.min(axis=0) == pytest.approx(-film.geom_sizes[0, at], abs=1e-5)


@pytest.mark.parametrize("name", ["robot.mjcf", "ROBOT.XML"])
def test_mjcf_and_its_includes_are_read_under_other_extensions(tmp_path, name):
    (tmp_path / "hopper.xml").write_text(HOPPER)
    (tmp_path / name).write_text("<mujoco><include file='hopper.xml'/></mujoco>")
    assert Robot(tmp_path / name).bundled(tmp_path / "copy").model().nu == 1


def test_a_searched_pose_puts_trailing_feet_below_their_hips():
    trials = held(Robot(dog({"joint[@type='fixed']/origin": {"xyz": "-.08 0 -.13"}})), steps=0)
    assert trials.body("fl_paw").position[0, 0] == pytest.approx(0.17, abs=0.01)


@pytest.mark.parametrize(
    ("keys", "pose", "hip"),
    [
        ("<size nkey='2'/>", None, 0),
        ("<keyframe><key name='a' {}.1'/><key name='home' {}.2'/></keyframe>", None, 0.2),
        ("<keyframe><key name='a' {}.1'/><key name='home' {}.2'/></keyframe>", "a", 0.1),
        ("<keyframe><key {}.3'/></keyframe>", None, 0.3),
    ],
)
def test_a_keyframe_gives_the_rest_pose_unless_it_is_blank(keys, pose, hip):
    keys = keys.replace("{}", "qpos='0 0 .5 1 0 0 0 ")
    robot = Robot(HOPPER.replace("</mujoco>", f"{keys}</mujoco>"), pose=pose, start_noise=0)
    assert held(robot, steps=0).physics.engine.joint_positions[0, 7] == hip
    assert ("Took the keyframe" in repairs(robot)) == (hip > 0 and pose is None)


@pytest.mark.parametrize(
    ("changes", "settings", "message"),
    [
        ({}, {"pose": {"elbow": 1}}, "unknown joint 'elbow'; valid: .*fl_hip"),
        ({}, {"pose": {"*_knee": 1}}, "fl_knee cannot rest at 1; valid: -2.6 to -0.3"),
        ({}, {"pose": "sit"}, "unknown keyframe 'sit'; valid: search"),
        ({}, {"forward": "z"}, "forward cannot be z when up is z"),
        ({"joint": {"type": "fixed"}}, {}, "no movable joint"),
        ({"joint[1]/origin": {"xyz": "${x} 0 0"}}, {}, r"run xacro on it, to expand \$\{x\}"),
        ({"joint[1]/child": {"link": "tail"}}, {}, "cannot load"),
    ],
)
def test_what_cannot_be_mended_is_named(changes, settings, message):
    with pytest.raises(IconeError, match=message):
        Robot(dog(changes), **settings).motor_neurons()
