import itertools

import numpy as np
import pytest
from worlds.small_worlds import constant, seeds

from icone.constraints import Clone
from icone.errors import IconeError
from icone.network import Network
from icone.variation import ChangeBias, Variation
from icone.worlds import record
from icone.zoo.chain import ClosedChain, Rolling

CHAIN = ClosedChain(evolving=["length"])
SQUEEZE = constant(*[0.3, 1.0, -0.5, 1.0] * 5)


def run(chain, body=None, rows=1, engine="mujoco"):
    return record(Rolling(chain, steps=80, engine=engine), SQUEEZE, seeds(*[3] * rows), body)


@pytest.mark.parametrize("engine", ["mujoco", "planar"])
def test_a_row_is_the_chain_built_with_its_lengths(engine):
    outcome, recording = run(CHAIN, [[0.1] * 10, [0.14, 0.07] * 5], 2, engine)
    for row, lengths in enumerate([(0.1,), (0.14, 0.07)]):
        expected, seen = run(ClosedChain(plate_lengths=lengths), engine=engine)
        np.testing.assert_allclose(
            recording.geom_positions[:, row], seen.geom_positions[:, 0], atol=1e-5
        )
        np.testing.assert_array_equal(recording.geom_sizes[row], seen.geom_sizes[0])
        assert outcome.metrics["distance"][row] == pytest.approx(expected.metrics["distance"][0])
        assert outcome.fitness[row] == expected.fitness[0]


@pytest.mark.parametrize("engine", ["mujoco", "planar"])
def test_the_ring_closes_for_any_lengths(engine):
    extremes = [[0.05] * short + [0.15] * (10 - short) for short in range(11)]
    body = np.array([*extremes, *np.random.default_rng(0).uniform(0.05, 0.15, (5, 10))])
    outcome, recording = run(CHAIN.but(start_noise=0), body, len(body), engine)
    plates = [recording.geom_names.index(name) for name in CHAIN.plate_names()]
    centres = recording.geom_positions[:, :, plates]
    reach = recording.geom_rotations[..., 0][:, :, plates] * body[..., None] / 2
    gaps = np.linalg.norm(np.roll(centres + reach, 1, axis=2) - (centres - reach), axis=-1)
    assert gaps[0].max() < 1e-6
    assert gaps.max() < 0.005  # the weld yields a little under load
    assert (centres[0, :, :, 2] > 0).all()
    assert not outcome.failed.any()


def test_every_shape_starts_within_its_joint_limits_with_mass_in_proportion():
    chain = CHAIN.but(plates=6)
    for lengths in itertools.product([0.05, 0.15], repeat=6):
        model = chain.shaped(dict(zip(chain.body_parameters(), lengths, strict=True)))
        bends = -np.degrees(model.qpos0[7:])
        assert bends.sum() == pytest.approx(360)
        assert 0 < bends.min() <= bends.max() < chain.inward_limit
        assert [model.body(name).mass[0] for name in chain.plate_names()] == pytest.approx(lengths)


def test_clones_keep_all_plates_equally_long():
    net = Network.for_task(Rolling(CHAIN))
    plates = [net.add_module(name, f"{name}/*") for name in CHAIN.plate_names()]
    for plate in plates[1:]:
        net.constrain(plate, Clone(plates[0]))
    variation, random = Variation(change_bias=ChangeBias(probability=1)), np.random.default_rng(0)
    seen = set()
    for _ in range(20):
        net = variation.vary(net, random).net
        (length,) = {net.neuron(name).bias for name in CHAIN.body_parameters()}
        seen.add(length)
    assert len(seen) > 10
    assert 0.05 <= min(seen) < max(seen) <= 1.5 * 0.1


def test_lengths_that_might_not_close_are_refused():
    with pytest.raises(IconeError, match=r"4 plates may not close; the greater can be 2\.1 times"):
        CHAIN.but(plates=4)
    with pytest.raises(IconeError, match="must be a range that holds 1"):
        CHAIN.but(length_factors=(2, 3))
