"""A derived mirror is the body's: in physics, and in every network that can evolve under it."""

import copy

import mujoco
import numpy as np
import pytest
from zoo.bodies import claimed_mirror, robot, walking

import icone
from icone.testing import heavy_variation
from icone.variation.mask_test import maximal_network
from icone.worlds.fitting.ground import lifted
from icone.zoo.anatomy import derive_mask

MIRRORED = ["ant", "humanoid", "walker2d", "swimmer", "a1", "lizard", 4, 6, 8, 20]


def made_symmetric(world, joint_images):
    """Each rigid part's inertia, and each joint's springs, averaged with those of its image."""
    model = copy.copy(world.model())
    data = mujoco.MjData(model)
    data.qpos[:] = world.rest_positions()
    mujoco.mj_forward(model, data)
    plane = np.array([0, data.xpos[world.stance().trunk, 1], 0])
    # Mass and its first and second moments, about a point of the plane.
    moments = np.zeros((model.nbody, 4, 4))
    for body in range(1, model.nbody):
        point, axes = np.append(data.xipos[body] - plane, 1), data.ximat[body].reshape(3, 3)
        spread = model.body_inertia[body].sum() / 2 - model.body_inertia[body]
        moments[model.body_weldid[body]] += model.body_mass[body] * np.outer(point, point)
        moments[model.body_weldid[body], :3, :3] += axes * spread @ axes.T
    images = np.arange(model.nbody)
    images[model.jnt_bodyid] = model.jnt_bodyid[joint_images]
    signs = np.array([1, -1, 1, 1])
    moments = (moments + moments[images] * np.outer(signs, signs)) / 2
    model.body_mass[:] = model.body_inertia[:] = model.body_sameframe[:] = 0
    model.geom_sameframe[:] = model.site_sameframe[:] = 0
    for body in np.flatnonzero(moments[1:, 3, 3]) + 1:
        mass, frame = moments[body, 3, 3], data.xmat[body].reshape(3, 3)
        centre = moments[body, :3, 3] / mass
        spread, axes = np.linalg.eigh(moments[body, :3, :3] - mass * np.outer(centre, centre))
        model.body_mass[body], model.body_inertia[body] = mass, spread.sum() - spread
        model.body_ipos[body] = (centre + plane - data.xpos[body]) @ frame
        turn = frame.T @ axes * np.linalg.det(axes)
        mujoco.mju_mat2Quat(model.body_iquat[body], turn.ravel())
    dofs = model.jnt_dofadr
    for values in model.dof_armature, model.dof_damping:
        values[dofs] = (values[dofs] + values[dofs[joint_images]]) / 2
    model.jnt_stiffness[:] = (model.jnt_stiffness + model.jnt_stiffness[joint_images]) / 2
    mujoco.mj_setConst(model, data)
    return model


class Flight:
    """Half a second in the air, without any of icone's own simulation."""

    def __init__(self, name):
        self.world, task = robot(name), walking(robot(name))
        net, self.readings = derive_mask(task).network(), self.world.sensor_neurons()
        self.sensor_mirror = claimed_mirror(net, [reading.name for reading in self.readings])
        self.motor_mirror = claimed_mirror(net, task.motors)
        joint_images = np.arange(self.world.model().njnt)
        for reading, row in zip(self.readings, self.sensor_mirror, strict=True):
            if reading.source == "joint_velocities":
                joint_images[reading.element] = self.readings[np.abs(row).argmax()].element
        self.model = made_symmetric(self.world, joint_images)
        self.is_joint = np.array([r.source == "joint_positions" for r in self.readings])

    def sensed(self, commands):
        """Each sensor, in SI units from the middle of its range, after each of the commands."""
        model, data = self.model, mujoco.MjData(self.model)
        data.qpos[:] = lifted(model, self.world.rest_positions(), self.world.stance().trunk, 10)
        arrays = {
            "joint_positions": (data.qpos, model.jnt_qposadr),
            "joint_velocities": (data.qvel, model.jnt_dofadr),
            "readings": (data.sensordata, model.sensor_adr),
        }
        low, high = np.array([(m.low, m.high) for m in self.world.motor_neurons()]).T
        rows = []
        for command in commands:
            data.ctrl[:] = (high + low + command * (high - low)) / 2
            mujoco.mj_step(model, data, int(np.ceil(0.5 / len(commands) / model.opt.timestep)))
            sources = ((r, *arrays[r.source]) for r in self.readings)
            rows.append(
                [v[at[r.element] + r.component] - (r.low + r.high) / 2 for r, v, at in sources]
            )
        return np.array(rows)


@pytest.mark.parametrize("name", MIRRORED)
def test_mirrored_commands_give_mirrored_motion_and_any_wrong_sign_does_not(name):
    flight = Flight(name)
    commands = np.random.default_rng(1).uniform(-0.5, 0.5, (5, len(flight.motor_mirror)))
    sensed, mirrored = flight.sensed(commands), commands @ flight.motor_mirror
    errors = np.abs(flight.sensed(mirrored) - sensed @ flight.sensor_mirror).max(axis=0)
    assert errors[flight.is_joint].max() < 0.02
    # A wrong sign on any other sensor would show as twice its size.
    assert (errors <= 0.1 * np.abs(sensed).max(axis=0) + 1e-6).all()

    for wrong in 1 - 2 * np.eye(len(flight.motor_mirror)):
        errors = np.abs(flight.sensed(mirrored * wrong) - sensed @ flight.sensor_mirror)
        assert errors[:, flight.is_joint].max() > 0.02


def equivariance_error(net, task, random):
    readings = random.uniform(-1, 1, (6, len(task.sensors)))
    commands = icone.Controller(net).run(readings)
    answer = icone.Controller(net).run(readings @ claimed_mirror(net, task.sensors))
    assert commands.any()
    return np.abs(answer - commands @ claimed_mirror(net, task.motors)).max()


def filled(net, random):
    """With every synapse and bias that the mask allows, and random values."""
    net = maximal_network(net, extra_neurons=1)
    shake = icone.Variation().but(change_weight=heavy_variation().change_weight.but(probability=1))
    shake = shake.but(change_bias=heavy_variation().change_bias.but(probability=1))
    return shake.vary(net, random).net


@pytest.mark.parametrize(
    ("name", "oscillators"),
    [("ant", None), ("humanoid", "in_phase"), ("swimmer", None), ("lizard", None), (8, "in_phase")],
)
def test_every_network_answers_mirrored_input_with_mirrored_output(name, oscillators):
    task, random = walking(robot(name)), np.random.default_rng(2)
    mask = derive_mask(task, oscillators)
    assert equivariance_error(filled(mask.network(), random), task, random) < 1e-9
    net = mask.network()
    sizes = set()
    for step in range(1, 31):
        net = heavy_variation().vary(net, random).net
        if step % 10 == 0:
            sizes.add(len(net.neurons))
            assert equivariance_error(net, task, random) < 1e-9
    assert max(sizes) > len(mask.network().neurons)


def test_antiphase_oscillators_break_that_symmetry():
    task, random = walking(robot(4)), np.random.default_rng(3)
    net = filled(derive_mask(task, "antiphase").network(), random)
    assert equivariance_error(net, task, random) > 0.1
