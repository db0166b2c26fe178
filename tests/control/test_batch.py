import numpy as np
import pytest
from control.networks import MOTORS, chain, random_network, readings

from icone.control import ControllerBatch, compile_network
from icone.errors import IconeError
from icone.network import models as m

NOISE = m.SignalGenerator(duration=1, transition=0, random_goal=True)
MIXED = {
    "transfers": [m.Tanh(), m.Sigmoid()],
    "activations": [m.Additive(), m.Additive(), m.Leaky(), NOISE],
    "models": [m.Weighted(), m.Weighted(), m.Weighted(), m.Hebbian()],
    "tags": [{}, {}, {"level": 1}],
}


def population(**options):
    """Plain and mixed networks of many sizes."""
    nets = [random_network(n, n, 2 * n, **(MIXED if n % 3 == 0 else {})) for n in range(8, 30)]
    return [compile_network(net, **options) for net in nets]


def seeds(rows):
    return [np.random.SeedSequence(7, spawn_key=(row,)) for row in range(rows)]


def drive(batch, sensors):
    return np.array([batch.step(step).copy() for step in sensors])


def test_a_row_does_not_depend_on_its_batch():
    nets = population()
    streams, sensors = seeds(3 * len(nets)), readings(15, 3 * len(nets))
    batch = ControllerBatch(nets, 3, streams)
    together = drive(batch, sensors)
    for row in range(batch.rows):
        alone = ControllerBatch([nets[row // 3]], 1, [streams[row]])
        assert np.array_equal(drive(alone, sensors[:, [row]])[:, 0], together[:, row])
        assert alone.outputs(0) == batch.outputs(row)
        assert alone.learned_weights(0) == batch.learned_weights(row)


def test_any_strides_give_the_same_commands():
    nets = population()
    sensors = readings(len(nets))
    expected = ControllerBatch(nets).step(sensors)
    for view in (np.asfortranarray(sensors), sensors[::-1].repeat(2, axis=1)[::-1, ::2]):
        view.flags.writeable = False
        out = np.empty((len(nets), MOTORS), order="F")
        assert ControllerBatch(nets).step(view, out=out) is out
        assert np.array_equal(out, expected)


def test_an_inactive_row_stands_still():
    nets = population()
    sensors, active = readings(3, len(nets)), np.arange(len(nets)) % 2 == 0
    paused = ControllerBatch(nets)
    before = paused.step(sensors[0]).copy()
    assert np.array_equal(paused.step(sensors[1], active)[~active], before[~active])
    after = paused.step(sensors[2])
    assert np.array_equal(after[~active], drive(ControllerBatch(nets), sensors[::2])[-1, ~active])
    assert np.array_equal(after[active], drive(ControllerBatch(nets), sensors)[-1, active])


def test_reset_forgets_state_and_learning():
    nets = population()
    batch, sensors = ControllerBatch(nets, 2, seeds(2 * len(nets))), readings(10, 2 * len(nets))
    first = drive(batch, sensors)
    assert any(batch.learned_weights(row) for row in range(batch.rows))
    batch.reset()
    assert not any(batch.learned_weights(row) for row in range(batch.rows))
    assert np.array_equal(drive(batch, sensors), first)


def test_each_trial_learns_for_itself():
    net = chain(0.5, model=m.Hebbian(0.1))
    batch = ControllerBatch([compile_network(net)], 2)
    drive(batch, np.array([[[1.0], [0.0]]] * 2))
    assert [batch.learned_weights(0), batch.learned_weights(1)] == [{3: 0.55}, {}]
    assert compile_network(net).learns
    assert not compile_network(chain(0.5)).learns


def test_each_seed_is_a_stream_of_its_own():
    net = chain(1.0)
    net.edit(2, activation=NOISE)
    one, other = seeds(2)
    motors = ControllerBatch([compile_network(net)], 3, [one, other, one]).step(np.zeros((3, 1)))
    assert motors[0] == motors[2] != motors[1]


def test_pruning_changes_no_command_and_no_learning():
    whole, pruned = ControllerBatch(population()), ControllerBatch(population(prune=True))
    sensors = readings(15, whole.rows)
    assert np.array_equal(drive(whole, sensors), drive(pruned, sensors))
    rows = range(whole.rows)
    assert all(whole.learned_weights(row) == pruned.learned_weights(row) for row in rows)
    assert all(pruned.outputs(row).items() <= whole.outputs(row).items() for row in rows)
    assert any(len(pruned.outputs(row)) < len(whole.outputs(row)) for row in rows)


def test_nan_stays_in_its_row_and_infinity_saturates():
    batch = ControllerBatch([compile_network(chain(0.5))], 3)
    motors = batch.step(np.array([[np.nan], [-np.inf], [0.5]]))
    np.testing.assert_array_equal(motors[:, 0], [np.nan, -0.5, 0.25])


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda b: b.step(np.zeros((3, 1))), r"shape \(2, 1\), not float64 of shape \(3, 1\)"),
        (lambda b: b.step(np.zeros((2, 1), np.int64)), "must be float64"),
        (lambda b: b.step(np.zeros((2, 1)), np.ones(2, int)), "active must be bool"),
        (lambda b: b.step(np.zeros((2, 1)), out=np.zeros((2, 2))), "out must be"),
        (lambda b: b.outputs(2), "no row 2; valid: 0 to 1"),
        (lambda b: ControllerBatch([]), "at least one network"),
        (lambda b: ControllerBatch(b.networks, 2, seeds(1)), "got 1 seeds; 2 rows"),
        (lambda b: ControllerBatch([*b.networks, *population()]), r"\(1, 1\) and \(4, 3\)"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(IconeError, match=message):
        misuse(ControllerBatch([compile_network(chain(1.0))], 2))
