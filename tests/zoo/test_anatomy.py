"""What a derived mask finds in a body, and the code that it writes."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest
from small_experiments import Echo
from zoo.bodies import LIZARD, claimed_mirror, members, robot, walking

import icone
from icone.constraints import Clone
from icone.network import may_connect
from icone.worlds import Command, Reading
from icone.zoo.anatomy import Axis, Quantity, derive_mask, mask_of_model, pair_in_order


def derived(world, oscillators=None):
    return derive_mask(walking(world), oscillators)


def edited(legs, edit):
    """A walker whose XML went through `edit`."""
    root = ET.fromstring(robot(legs).source())
    edit(root)
    return icone.Robot(ET.tostring(root, encoding="unicode"), trunk_sensors=True)


def joints(net, module):
    return [name.removesuffix("/angle") for name in members(net, module) if name.endswith("/angle")]


def flipped(net):
    return {n.name.rpartition("/")[0] for n in net.neurons.values() if "flip" in n.tags}


@pytest.mark.parametrize(
    ("name", "found", "limbs"),
    [
        ("ant", "4 legs, all alike", {"left_leg1": "hip_2", "right_leg0": "hip_4"}),
        ("humanoid", "2 legs and 2 other limbs", {"left_limb": "left_shoulder1"}),
        ("walker2d", "2 legs", {"left_leg": "thigh_left_joint", "right_leg": "thigh_joint"}),
        ("a1", "4 legs, all alike", {"left_leg0": "FL_hip_joint", "right_leg1": "RR_hip_joint"}),
        *[(n, f"{n} legs, all alike", {"right_leg1": "right1/swing"}) for n in (4, 6, 8, 20)],
    ],
)
def test_the_limbs_and_the_mirror_are_found(name, found, limbs):
    mask = derived(robot(name))
    assert mask.remarks[:2] == [f"Found {found}.", "Left mirrors right, in the plane of x and z."]
    assert not any("no mirror image" in remark for remark in mask.remarks)
    assert {module: joints(mask.network(), module)[0] for module in limbs} == limbs


def test_what_lies_on_the_plane_keeps_or_changes_its_sign():
    net = derived(robot("lizard")).network()
    assert joints(net, "trunk") == ["bend"]
    assert joints(net, "reversing") == ["twist", "wag"]
    assert {"trunk/pitch", "gyro_x", "felt_y", "up_x"} <= set(members(net, "trunk"))
    assert {"trunk/roll", "heading", "gyro_y", "felt_x"} <= set(members(net, "reversing"))
    assert (members(net, "left_side"), members(net, "right_side")) == (["eye0"], ["eye1"])


def test_a_turned_leg_is_flipped_so_that_it_moves_like_the_first():
    # The ant's hind ankles bend down for negative angles, and its right hips swing the other way.
    assert flipped(derived(robot("ant")).network()) == {"ankle_2", "ankle_3", "hip_3", "hip_4"}


def test_flips_follow_the_axes_and_nothing_follows_the_names():
    random, reversed_joints, alias = np.random.default_rng(1), set(), {}

    def scramble(root):
        trunk = root.find(".//body")
        trunk[2:] = [trunk[2:][place] for place in random.permutation(8)]
        for joint in trunk.iter("joint"):
            name = alias[joint.get("name")] = f"j{random.integers(10**6)}"
            if not joint.get("name").startswith("left0") and random.random() < 0.5:
                reversed_joints.add(name)
                joint.set("axis", joint.get("axis").replace("1", "-1"))
            joint.set("name", name)
        for servo in root.find("actuator"):
            servo.set("joint", alias[servo.get("joint")])

    net, plain = derived(edited(8, scramble)).network(), derived(robot(8)).network()
    assert flipped(net) == {alias[name] for name in flipped(plain)} ^ reversed_joints
    assert joints(net, "right_leg2") == [alias["right2/swing"], alias["right2/lift"]]


def test_small_differences_are_matched_and_reported():
    def bend(root):
        root.find(".//body[@name='right0']").set("pos", ".11 -.07 .004")
        root.find(".//body[@name='right1/foot']/geom").set("mass", ".05")

    mask = derived(edited(4, bend))
    assert mask.code == derived(robot(4)).code
    assert "The two sides differ in shape: 4.0 mm at left0 and right0." in mask.remarks
    assert "The two sides differ in mass: 0.12 and 0.15 at left1 and right1." in mask.remarks


def test_a_limb_without_an_image_gets_a_module_of_its_own():
    def amputate(root):
        root.find(".//body").remove(root.find(".//body[@name='right1']"))
        del root.find("actuator")[8:10]

    mask = derived(edited(6, amputate), "antiphase")
    assert joints(mask.network(), "leg") == ["left1/swing", "left1/lift"]
    assert joints(mask.network(), "right_leg1")[0] == "right2/swing"
    assert any(remark.startswith("These have no mirror image") for remark in mask.remarks)


def test_a_robot_without_symmetry_gets_modules_only_and_is_told_so():
    mask = derived(robot("half_cheetah"))
    assert mask.remarks[-1] == "The robot has no symmetry, so the mask has modules only."
    assert joints(mask.network(), "leg0") == ["fthigh", "fshin", "ffoot"]
    assert not mask.network().constraints


def test_a_joint_that_bends_to_one_side_only_does_not_reverse():
    lopsided = LIZARD.replace('name="wag"', 'name="wag" range="0 80"')
    mask = derived(icone.Robot(lopsided))
    assert "These have no mirror image, and break the symmetry: wag/angle." in mask.remarks


def test_pathways_join_neighbours_only():
    net = derived(robot(8), "in_phase").network()

    def is_open(source, target):
        verdict = may_connect(net, net.neuron(source).id, net.neuron(f"{target}/lift/motor").id)
        return not isinstance(verdict, str)

    legs = [f"{side}{pair}" for side in ("left", "right") for pair in range(4)]
    assert [leg for leg in legs if is_open("right2/lift/angle", leg)] == ["left2", *legs[5:]]
    assert [leg for leg in legs if is_open("left_leg1/oscillator/sine", leg)] == ["left1"]
    assert all(is_open("trunk/roll", leg) for leg in legs)


@pytest.mark.parametrize(("oscillators", "late"), [("in_phase", 1), ("antiphase", -1)])
def test_oscillators_run_in_step_or_alternate_across_and_along(oscillators, late):
    net = derived(robot(6), oscillators).network()
    controller = icone.Controller(net)
    controller.run(np.zeros((17, len(controller.sensors))))
    ids = [
        net.neuron(f"{s}_leg{n}/oscillator/sine").id for s in ("left", "right") for n in range(3)
    ]
    phases = np.array([controller.outputs[id] for id in ids])
    assert phases / phases[0] == pytest.approx([1, late] * 3)


def test_the_code_is_short_and_keeps_names_as_text():
    lines = derived(robot(20), "antiphase").code.splitlines()
    assert len(lines) < 85
    assert max(map(len, lines)) <= 100

    hostile = {
        "left0/swing": '")\nraise SystemExit #',
        "left0/lift": "trunk",
        "right1/lift": "a*\\",
    }

    def rename(root):
        for element in (*root.iter("joint"), *root.iter("position")):
            for key in {"name", "joint"} & set(element.attrib):
                element.set(key, hostile.get(element.get(key), element.get(key)))

    net = derived(edited(4, rename), "antiphase").network()
    assert joints(net, "left_leg0") == [hostile["left0/swing"], "trunk"]
    assert joints(net, "right_leg1") == ["right1/swing", "a*\\"]


def test_any_model_is_described_by_its_entries_and_by_quantities():
    world = robot(4)
    model, names = world.model(), [*"xyz", *(f"q{part}" for part in "wxyz")]
    sensors = [Reading(name, "joint_positions", 0, -1, 1, part) for part, name in enumerate(names)]
    for leg in "left0", "left1", "right0", "right1":
        for axis, vector in zip("xyz", np.eye(3), strict=True):
            about = (Axis(vector, axial=True, turns=False),)
            sensors.append(Quantity(f"{leg}/torque_{axis}", "torque", model.body(leg).id, about))
    motors = [Command(f"m{id}", id, -1, 1) for id in range(model.nu)]
    net = mask_of_model(model, world.rest_positions(), sensors, motors).network()
    assert members(net, "reversing") == ["y", "qx", "qz"]
    torques = ["left1/torque_x", "left1/torque_y", "right1/torque_x", "right1/torque_y"]
    assert np.diag(claimed_mirror(net, torques), 2).tolist() == [-1, 1]


def test_mistakes_are_named():
    with pytest.raises(icone.IconeError, match=r"unknown kind of oscillators 'on'.*antiphase"):
        derived(robot(4), "on")
    with pytest.raises(icone.IconeError, match="has none"):
        derive_mask(Echo())
    net = derived(robot(4)).network()
    with pytest.raises(icone.IconeError, match="trunk and left_leg0 must list equally many"):
        net.constrain("trunk", Clone("left_leg0", pairs=pair_in_order(net, "trunk", "left_leg0")))
