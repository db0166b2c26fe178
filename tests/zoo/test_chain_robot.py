import math

import cloudpickle
import numpy as np
import pytest
from worlds.small_worlds import Function, constant, seeds, trials_after

from icone.declared import from_data, to_data
from icone.errors import IconeError
from icone.worlds import Rollout, record
from icone.zoo.chain import ClosedChain, Rolling

ALL = ["angle", "force", "acceleration", "gyroscope"]
RINGS = [*(ClosedChain(plates=plates) for plates in (10, 12, 15, 20)), ClosedChain.mixed()]


def holding(plates=10):
    """Every servo holds the angle of the regular polygon."""
    return constant(*[(120 - 360 / plates) / 82.5 - 1, 1] * plates)


def ends(recording, chain):
    """Where each plate starts and ends, [frames, trials, plates, 3] twice."""
    plates = [recording.geom_names.index(name) for name in chain.plate_names()]
    half = recording.geom_rotations[..., 0][:, :, plates] * recording.geom_sizes[:, plates, :1]
    return recording.geom_positions[:, :, plates] - half, recording.geom_positions[
        :, :, plates
    ] + half


def test_neuron_names():
    task = Rolling(ClosedChain(sensors=ALL))
    assert (len(task.sensors), len(task.motors)) == (80, 20)
    assert task.sensors[24:32] == (
        *("plate3/angle", "plate3/force"),
        *(f"plate3/{kind}_{axis}" for kind in ("acceleration", "gyroscope") for axis in "xyz"),
    )
    assert task.motors[6:8] == ("plate3/target", "plate3/torque")


def test_the_mixed_ring_has_one_kind_of_sensor_and_its_own_mass_per_plate():
    chain = ClosedChain.mixed(sensors=[])
    sensors = Rolling(chain).sensors
    assert len(sensors) == 35
    assert sensors[7::3][:3] == ("plate3/force", "plate4/acceleration_z", "plate5/gyroscope_z")
    masses = [chain.model().body(name).mass[0] for name in chain.plate_names()]
    assert masses == pytest.approx([0.10, 0.07, 0.13] * 5)
    assert len(Rolling(ClosedChain.mixed(sensors=ALL)).sensors) == 120


@pytest.mark.parametrize("chain", RINGS)
def test_the_ring_starts_closed_and_centred_on_plate_0(chain):
    task = Rolling(chain.but(start_noise=0), steps=1)
    starts, stops = (
        points[0, 0] for points in ends(record(task, holding(chain.plates), seeds(0))[1], chain)
    )
    assert np.roll(stops, 1, axis=0) == pytest.approx(starts, abs=1e-6)
    assert starts[:, 0].mean() == pytest.approx(0, abs=1e-6)
    assert [starts[0, 2], stops[0, 2]] == pytest.approx([0.005, 0.005])
    assert stops[1, 0] > stops[0, 0] > starts[0, 0]


def test_the_ring_stays_closed_and_within_its_limits_under_wild_commands():
    random, chain = np.random.default_rng(0), ClosedChain()
    weights = random.normal(0, 4, (8, 10, 20))
    wild = Function(lambda sensors: np.tanh(np.einsum("rs,rsm->rm", sensors + 0.3, weights)))
    outcome, recording = record(Rolling(chain, steps=300), wild, seeds(*range(8)))
    assert not outcome.failed.any()
    starts, stops = ends(recording, chain)
    assert np.linalg.norm(starts[20:, :, 0] - stops[20:, :, -1], axis=-1).max() < 0.005
    along = (stops - starts)[..., 0] + 1j * (stops - starts)[..., 2]
    inwards = np.angle(along / np.roll(along, 1, axis=-1), deg=True)
    assert -53 < inwards.min() < -40
    assert 115 < inwards.max() < 128


def test_start_angles_are_noisy():
    angles = trials_after(0, Rolling(), holding(), rows=50).sensors * math.radians(82.5)
    assert angles.mean() == pytest.approx(math.radians(37.5 - 36), abs=0.002)
    assert angles.std() == pytest.approx(0.01, rel=0.1)


def test_sensors_of_a_ring_at_rest():
    task = Rolling(ClosedChain(sensors=ALL, start_noise=0, servo_gain=5, max_torque=2))
    trials = trials_after(200, task, holding())

    def read(plate, kind):
        return [trials.sensor(f"plate{plate}/{kind}_{axis}")[0] for axis in "xyz"]

    assert trials.sensor("plate5/force") == -1
    assert trials.sensor("plate0/force") == pytest.approx(9.81 / 10 - 1, abs=0.01)
    assert read(0, "acceleration") == pytest.approx([0, 0.5, 0], abs=0.01)
    assert read(5, "acceleration") == pytest.approx([0, -0.5, 0], abs=0.01)
    assert read(0, "gyroscope") == pytest.approx([0, 0, 0], abs=0.01)
    assert abs(read(5, "gyroscope")[0]) == pytest.approx(1, abs=0.01)
    # The front plates have yet to come round, and their far ends point up.
    assert read(3, "gyroscope") == pytest.approx([-0.6, 0, 0], abs=0.05)
    assert read(3, "acceleration")[0] > 0.4
    # Its own weight flattens the ring: the sides bend inwards and the top straightens.
    assert trials.sensor("plate3/angle") < 0 < trials.sensor("plate5/angle")


@pytest.mark.parametrize(
    ("target", "strength", "torque"),
    [(1, 1, 0.5), (-1, 0.4, -0.2), (1, 0, 0), (1, -0.5, 0), (0.1, 1, 2.5 * math.radians(6.75))],
)
def test_the_servo_law(target, strength, torque):
    task = Rolling(ClosedChain(start_noise=0))
    rollout = Rollout(task, constant(*[target, strength] * 10), seeds(0))
    forces = rollout.engine._batch.bind("actuator_force")
    rollout.step()
    assert forces[0] == pytest.approx([torque] * 10)


def test_a_task_survives_saving_and_pickling():
    task = Rolling(ClosedChain.mixed(sensors=["angle"]), hurdles=False, steps=7)
    assert (task.world.track.hurdles, task.world.plates, task.steps) == (False, 15, 7)
    assert from_data(to_data(task)) == task == cloudpickle.loads(cloudpickle.dumps(task))
    assert task.but(hurdles=True).world == ClosedChain.mixed()


def test_each_setting_has_a_name_of_its_own():
    task = Rolling()
    parts = task, task.world, task.world.track, task.objective
    names = [name for part in parts for name in type(part).model_fields]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sensors": ["smell"]}, "'smell'.*'angle', 'force', 'acceleration' or 'gyroscope'"),
        ({"plates": 2}, "plates cannot be 2"),
        ({"plate_lengths": (0.1, 0.2, 0.3)}, "10 plates .* valid: 6, 9, 12"),
        ({"inward_limit": 30}, "at least 36°"),
    ],
)
def test_impossible_rings_are_refused(settings, message):
    with pytest.raises(IconeError, match=message):
        ClosedChain(**settings)
