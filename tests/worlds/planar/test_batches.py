import numpy as np
import pytest
from worlds.planar.scenes import MENAGERIE, Neighbours, planar
from worlds.small_worlds import seeds

from icone.worlds import record
from icone.worlds.planar.kernels.stepping import advance
from icone.zoo.chain import ClosedChain, Rolling, Track

WEIGHTS = np.random.default_rng(0).normal(0, 5, (50, 2, 4))


class Angles(Neighbours):
    def step(self, sensors, active):
        return super().step(sensors[:, ::5], active)


def test_a_trial_is_the_same_in_any_lane_of_any_batch():
    track = Track(run_up=0.25, back_wall=0.25)
    chain = ClosedChain(sensors=["angle", "force", "acceleration"], track=track)
    task = Rolling(chain, steps=400, engine="planar")
    together, recording = record(task, Angles(WEIGHTS), seeds(*range(50)))
    assert 2 < np.count_nonzero(together.steps == 400) <= 32, "so that trials change blocks"
    for rows in ([49], [3], range(48, 0, -1), range(1, 50, 3)):
        outcome, own = record(task, Angles(WEIGHTS[rows]), seeds(*rows))
        frames = len(own.time)
        assert np.array_equal(outcome.fitness, together.fitness[rows])
        assert np.array_equal(own.sensors, recording.sensors[:frames, rows])
        assert np.array_equal(own.body_rotations, recording.body_rotations[:frames, rows])


def menagerie(rows, steps, prepare=lambda engine: None, ends=None):
    engine = planar(MENAGERIE, len(rows))
    engine.commands[:] = np.random.default_rng(0).uniform(-1, 1, (40, 3))[rows]
    prepare(engine)
    engine.start()
    active, failures = np.ones(len(rows), bool), np.zeros(len(rows), bool)
    for step in range(steps):
        if ends is not None:
            active &= step < ends
        if (broken := engine.step(active)) is not None:
            failures |= broken
            active &= ~broken
    return engine, failures


def test_a_neighbours_body_changes_nothing():
    def prepare(engine):
        engine.vary("body_mass")[0] *= 2
        engine.vary("geom_size")[2] *= 0.9

    together, _ = menagerie([0, 1, 2], 200, prepare)
    alone, _ = menagerie([1], 200)
    assert np.array_equal(together.readings[1], alone.readings[0])


def test_ended_trials_keep_their_values_and_give_up_their_lanes():
    ends = np.where(np.arange(40) % 3, 20, 99)
    engine, _ = menagerie(range(40), 60, ends=ends)
    assert len(engine._blocks._rows) == 1
    for row in (1, 39):
        alone, _ = menagerie([row], min(ends[row], 60))
        assert np.array_equal(engine.joint_positions[row], alone.joint_positions[0])
    assert np.array_equal(engine.velocity(3)[0][39], alone.velocity(3)[0][0])


@pytest.mark.parametrize("poison", [np.nan, 1e30])
def test_an_unstable_trial_is_reported_and_harms_no_other(poison):
    def prepare(engine):
        engine.commands[1, 1] = poison

    engine, failures = menagerie([0, 1, 2], 50, prepare)
    assert failures.tolist() == [False, True, False]
    assert np.array_equal(engine.readings[::2], menagerie([0, 2], 50)[0].readings)


def test_one_compiled_kernel_serves_every_batch_size():
    menagerie([0], 1)
    menagerie(range(40), 30, ends=np.arange(40))
    assert len(advance.dispatcher.signatures) == 1
