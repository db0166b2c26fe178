"""The queue, with slots that the test itself works."""

from concurrent.futures import Future

import pytest

from icone import IconeError
from icone.pools.pool import Crashed, Departed, Job, Pool, PoolLost


class Slot:
    def __init__(self):
        self.given = []

    def submit(self, job):
        self.given.append(job.call)
        self.answer = Future()
        return self.answer


def filled(slots, *calls):
    pool = Pool()
    answers = [pool.submit(Job(call, (), 1.0)) for call in calls]
    pool.add(slots)
    return pool, answers


def test_a_job_goes_to_the_first_slot_that_is_free():
    _, answers = filled([slow := Slot(), quick := Slot()], b"a", b"b", b"c")
    quick.answer.set_result(b"B")
    assert (slow.given, quick.given) == ([b"a"], [b"b", b"c"])
    assert [answer.done() for answer in answers] == [False, True, False]


def test_a_job_outlasts_its_slot_and_ignores_a_late_answer():
    pool, (answer,) = filled([first := Slot()], b"a")
    pool.remove([first])
    assert pool.size == 1
    pool.add([second := Slot(), third := Slot()])
    first.answer.set_result(b"late")
    second.answer.set_exception(Departed())
    third.answer.set_result(b"A")
    assert (answer.result(0), pool.size) == (b"A", 1)


def test_a_job_that_keeps_crashing_fails_alone():
    _, (bad, good) = filled([slot := Slot()], b"a", b"b")
    for _ in range(3):
        slot.answer.set_exception(Crashed("it died"))
    slot.answer.set_result(b"B")
    with pytest.raises(IconeError, match="it died, 3 times over the same work"):
        bad.result(0)
    assert good.result(0) == b"B"


def test_the_end_of_a_pool_reaches_every_job():
    pool, answers = filled([Slot()], b"a", b"b")
    pool.end("lost")
    for answer in [*answers, pool.submit(Job(b"c", (), 1.0))]:
        with pytest.raises(PoolLost, match="lost"):
            answer.result(0)
