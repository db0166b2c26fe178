"""Which workers are taken on, with a client that only pretends to have some."""

from types import SimpleNamespace

import pytest

from icone import IconeError
from icone.pools import hosting
from icone.pools.machine import Machine
from icone.pools.pool import Pool
from icone.pools.roster import MIXED_CPUS, Roster

HERE = Machine.here()
OTHER_CPU = HERE._replace(cpu="other")


class Client:
    scheduler = SimpleNamespace(address="somewhere")

    def __init__(self):
        self.workers, self.pool = {}, Pool()
        self.roster = Roster(self, self.pool)

    def join(self, **workers):
        """Each with its threads and its answer. Returns how many threads have work."""
        self.workers |= workers
        self.roster.update()
        return self.pool.size

    def nthreads(self):
        return {name: threads for name, (threads, _) in self.workers.items()}

    def run(self, function, *arguments, workers, on_error):
        return {n: self.workers[n][1] if function is hosting.describe else None for n in workers}


def test_work_keeps_to_this_machine_s_type_of_cpu_if_there_is_one(capsys):
    assert Client().join(a=(1, HERE), b=(8, OTHER_CPU)) == 1
    assert "the worker b gets no work: it has a CPU that rounds unlike" in capsys.readouterr().err


def test_otherwise_it_keeps_to_the_commonest_type():
    client = Client()
    assert client.join(a=(1, HERE._replace(cpu="third")), b=(8, OTHER_CPU)) == 8
    assert client.join(c=(2, HERE), d=(4, OTHER_CPU)) == 12


def test_types_mix_on_request(monkeypatch):
    monkeypatch.setenv(MIXED_CPUS, "1")
    assert Client().join(a=(1, HERE), b=(8, OTHER_CPU)) == 9


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (HERE._replace(versions={"Python": "3.3"}), "has Python 3.3 instead of 3.1"),
        (ModuleNotFoundError("No module named 'icone'"), "cannot run this version of icone"),
    ],
)
def test_another_version_stops_a_start_and_is_left_out_later(answer, reason, capsys):
    with pytest.raises(IconeError, match=f"the worker b {reason}"):
        Client().join(a=(1, HERE), b=(8, answer))
    client = Client()
    assert [client.join(a=(1, HERE)), client.join(b=(8, answer)), client.join()] == [1, 1, 1]
    assert capsys.readouterr().err.count(f"the worker b gets no work: it {reason}") == 1
