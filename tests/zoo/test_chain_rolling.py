import numpy as np
import pytest
from worlds.small_worlds import HOPPER, Function, seeds

from icone.errors import IconeError
from icone.worlds import Robot, Rollout, Task, record
from icone.zoo.chain import ClosedChain, PlateAfterPlate, Rolling, Track


def relaxing(direction=1, stride=1):
    """All joints pull inwards, and a stretched one relaxes its successor."""

    def motors(sensors):
        torques = np.tanh(-8 * (np.roll(sensors[:, ::stride], direction, axis=1) + 0.2))
        return np.stack([-np.ones_like(torques), torques], axis=-1).reshape(len(sensors), -1)

    return Function(motors)


def test_the_fitness_follows_the_thesis_equations_while_the_ring_rolls_forwards():
    task = Rolling(objective=PlateAfterPlate(delta=0.3), hurdles=False, steps=1200)
    rollout = Rollout(task, relaxing(), seeds(0))
    plates = [rollout.trials.body(f"plate{index}").position[0] for index in range(10)]
    leader, g, furthest = np.argmax([plate[0] for plate in plates]), [0.0], -1
    while rollout.trials.active[0]:
        rollout.step()
        x = [plate[0] for plate in plates]
        previous, leader = leader, np.argmax(x)
        g.append(g[-1] + {0: 0, 1: 0.1, 9: -0.1}[(leader - previous) % 10])
        furthest = max(furthest, min(x))
        assert rollout.trials.fitness[0] == pytest.approx(0.7 * g[-1] + 0.3 * sum(g[:-1]))
    outcome = rollout.run()
    assert g[-1] > 1.5
    assert outcome.metrics["distance"][0] == furthest > 1.5
    assert outcome.metrics["zone"][0] == 1


def test_rolling_backwards_loses_fitness_and_ends_at_the_back_wall():
    outcome, recording = record(Rolling(), relaxing(direction=-1), seeds(0))
    assert outcome.fitness[0] < -10
    assert outcome.steps[0] < 1000
    assert not outcome.failed[0]
    assert -1 < recording.geom_positions[-1, 0, ~recording.geom_static, 0].min() < -0.95


def test_an_obstacle_blocks_where_its_trial_put_it():
    track = Track(run_up=0.3, bars=((0.05, 0.002, 0.4), (0.05, 0.5, 0.6)), gap_variation=0.9)
    task = Rolling(ClosedChain(track=track), steps=900)
    _, recording = record(task, relaxing(), seeds(0, 1, 2))
    walls = recording.geom_positions[0, :, recording.geom_names.index("obstacle1"), 0] - 0.025
    fronts = recording.geom_positions[:, :, ~recording.geom_static, 0].max(axis=(0, 2))
    assert np.ptp(walls) > 0.1
    assert fronts == pytest.approx(walls - 0.02, abs=0.02)


def test_the_default_track_has_its_documented_profile():
    task = Rolling(ClosedChain(track=Track(gap_variation=0)), steps=1)
    _, recording = record(task, relaxing(), seeds(0))
    boxes = [i for i, name in enumerate(recording.geom_names) if name.startswith("obstacle")]
    upper = np.array([[-1, 0, 1], [1, 0, 1]]) * recording.geom_sizes[0, boxes, None]
    turned = upper @ recording.geom_rotations[0, 0, boxes].transpose(0, 2, 1)
    tops = (turned + recording.geom_positions[0, 0, boxes, None])[..., ::2].reshape(-1, 4)

    expected, x = [], 1.5
    bars = [(0.1, h, h, 0.6) for h in (0.03, 0.05, 0.07, 0.09)]
    runs = 0.2 / np.tan(np.radians([20, 30, 40]))
    ramps = [part for run in runs for part in ((run, 0, 0.2, 0), (0.1, 0.2, 0.2, 0.7))]
    lengths, heights = (0.05, 0.25, 0.05, 0.05, 0.05, 0.1), (0.08, 0.1, 0.06, 0.1, 0.08, 0.11)
    hurdles = zip(lengths, heights, heights, (0.6, 0.6, 0.15, 0.15, 0.6, 0.5), strict=True)
    for length, left, right, gap in (*bars, *ramps, *hurdles):
        expected.append((x, left, x + length, right))
        x += length + gap
    assert tops == pytest.approx(np.array(expected), abs=1e-5)
    zone_ends = Rollout(task, relaxing(), seeds(0)).trials.state["zone_ends"][0]
    assert zone_ends == pytest.approx([1.5, 4.3, 6.7 + runs.sum(), x])


def test_gaps_vary_by_a_fifth():
    _, recording = record(Rolling(steps=1), relaxing(), seeds(*range(60)))
    first = recording.geom_names.index("obstacle0")
    gaps = np.diff(recording.geom_positions[0, :, first : first + 4, 0]) - 0.1
    assert (gaps.min(), gaps.max()) == pytest.approx((0.48, 0.72), abs=0.01)


def test_side_walls_hold_the_ring_without_friction():
    rollout = Rollout(
        Rolling(ClosedChain(sensors=["angle", "force"])), relaxing(stride=2), seeds(0)
    )
    rollout.engine.joint_positions[0, 2] += 1
    rollout.engine.joint_velocities[0, :2] = 0.5, 0.3
    plate, sideways = rollout.trials.body("plate5"), []
    for _ in range(30):
        rollout.step()
        sideways.append(plate.position[0, 1])
        assert plate.contact_force[0, ::2] == pytest.approx([0, 0], abs=1e-9)
    assert 0.009 < max(sideways) < 0.016


def test_zones_count_as_their_ends_are_passed():
    low = 0.005
    track = Track(run_up=0.2, bars=((0.1, low, 0.2),), ramp_slopes=(), last_hurdles=((2, low, 0),))
    outcome = Rollout(Rolling(ClosedChain(track=track), steps=700), relaxing(), seeds(0)).run()
    assert 0.6 < outcome.metrics["distance"][0] < 2
    assert outcome.metrics["zone"][0] == 3


def test_a_trial_is_the_same_alone_and_in_company_with_all_sensors():
    chain = ClosedChain(
        sensors=["angle", "force", "acceleration", "gyroscope"], track=Track(run_up=0.25)
    )
    task = Rolling(chain, steps=250)
    together, recording = record(task, relaxing(stride=8), seeds(0, 1, 2))
    assert np.abs(recording.sensors).max() <= 1
    for row in (1, 2):
        alone, own = record(task, relaxing(stride=8), seeds(row))
        assert np.array_equal(own.sensors[:, 0], recording.sensors[:, row])
        assert alone.metrics["distance"][0] == together.metrics["distance"][row]


@pytest.mark.parametrize(
    ("hurdles", "distance", "zone", "verdict"),
    [
        (False, [3, 1], [1, 0], "rolls: 1 of 2 trials pass 3 m"),
        (
            False,
            [9, 1, 2],
            [1, 0, 1],
            "does not roll: 1 of 3 trials pass 3 m, median distance 2.0 m",
        ),
        (True, [12, 5], [4, 2], "masters the track: 1 of 2 trials pass zone 4"),
        (
            True,
            [9],
            [3],
            "does not master the track: 0 of 1 trials pass zone 4, median distance 9.0 m",
        ),
    ],
)
def test_verdicts(hurdles, distance, zone, verdict):
    assert Rolling(hurdles=hurdles).verdict({"distance": distance, "zone": zone}) == verdict


def test_the_objective_needs_a_chain():
    with pytest.raises(IconeError, match="scores a ClosedChain, not a Robot"):
        Rollout(Task(Robot(HOPPER), PlateAfterPlate()), relaxing(), seeds(0))
