"""Offspring obey their mask, and depend on nothing but their parents' tables and their seed."""

import os
import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from constraints.laws import View, assert_obeys
from variation.lineages import VARIATION, fingerprint, lineage, ring_of_clones

from icone import Network, resolve
from icone.constraints import NeuronCount
from icone.formats.json_network import read_json, write_json
from icone.network.diff import diff, patched
from icone.network.genome import Edits
from icone.testing import heavy_variation, sample_network

GENERATIONS = 12


def through_json(parent: Network, child: Network) -> Network:
    return read_json(write_json(child).encode())


def from_a_run(parent: Network, child: Network) -> Network:
    loaded = through_json(parent, child)
    loaded.edits = Edits()
    return loaded


TRANSPORTS = {
    "json": through_json,
    "run": from_a_run,
    "pickle": lambda parent, child: pickle.loads(pickle.dumps(child)),
    "diff": lambda parent, child: patched(parent, diff(parent, child)),
    "cold diff": lambda parent, child: patched(parent, diff(parent, child)._replace(memos=None)),
    "pickled diff": lambda p, child: patched(p, pickle.loads(pickle.dumps(diff(p, child)))),
}


@cache
def expected() -> str:
    return fingerprint(lineage(GENERATIONS))


@pytest.mark.parametrize("seed", range(2))
def test_every_offspring_obeys_its_mask(seed: int) -> None:
    offspring = list(lineage(40, seed))
    assert len(offspring) > 110
    assert max(len(net.synapses) for net in offspring) > 100
    for net in offspring:
        assert_obeys(net)
        assert net.synapse("a/in1->a/out1").weight == 0.25
        assert net.find("d/in1->d/out0")
        view = View(net)
        for source, target in view.at:
            assert view.sees(source, view.end(target))
            start, end = (net.label(view.parent[id]) for id in (source, view.end(target)))
            assert (start == "brain") == (end == "brain") or start + end in ("abrain", "brainc")


def test_parents_are_never_changed() -> None:
    born = [(net, write_json(net)) for net in lineage(GENERATIONS)]
    for net, text in born:
        assert write_json(net) == text
        assert {k: v for k, v in net.index.incoming.items() if v} == (
            read_json(text.encode()).index.incoming
        )


@pytest.mark.parametrize("way", TRANSPORTS)
def test_offspring_do_not_depend_on_how_their_parents_came(way: str) -> None:
    assert fingerprint(lineage(GENERATIONS, transport=TRANSPORTS[way])) == expected()


def test_offspring_do_not_depend_on_the_process() -> None:
    code = f"from variation.lineages import *; print(fingerprint(lineage({GENERATIONS})))"
    for hash_seed in "1", "2":
        settings = {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": str(Path(__file__).parents[1])}
        output = subprocess.check_output([sys.executable, "-c", code], env=os.environ | settings)
        assert output.decode().strip() == expected()


def test_a_retry_does_not_depend_on_whether_the_parent_was_resolved() -> None:
    net, variation = sample_network(), heavy_variation()
    net.constrain(net.everything(), NeuronCount(max=24, adapt=False))
    resolve(resolved := net.copy())
    for seed in range(10):
        first, second = (variation.vary(p, np.random.default_rng(seed)) for p in (net, resolved))
        assert first == second


def test_editing_a_child_leaves_its_patched_twin_alone() -> None:
    parent = ring_of_clones()
    child = VARIATION.vary(parent, np.random.default_rng(0)).net
    child.delete(max(child.synapses))
    twin, newest = patched(parent, diff(parent, child)), child.synapses[max(child.synapses)]
    child.delete(newest.id)
    assert twin.between(newest.source, newest.target) == newest.id
