"""What is sent, and what becomes of any answer."""

import json
import socket
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from worlds.external.simulators import GREETING, data
from worlds.small_worlds import Function, constant, seeds

from icone import IconeError, Objective, Simulator
from icone.worlds import Rollout, run_trials
from icone.worlds.external.wire import Answer, Fault, Wire

FUZZ = settings(max_examples=80, deadline=None, derandomize=True, database=None)
SOUND = [GREETING, data([0, 0.5, 0]), data([0, 0.5, 1]), data([0, 0.5, 2]), data()]


def rows_of(message, columns):
    word, rows = struct.unpack_from("<4sI", message)
    return word, np.frombuffer(message, "<f8", offset=8).reshape(rows, columns).tolist()


def test_the_messages_are_as_documented(scripted):
    greeting = GREETING.replace(b'"batch"', b'"parameters": {"a": 1, "b": 2, "c": 3}, "batch"')
    answers = data([0, 7, 0], [0, -0.5, 0]), data([1, 0, 4], [0, 0.25, 5]), data([0, 0, 6]), data()
    task = scripted.task(b"Engine 3.1\r\n" + greeting, *answers, batch=2, parameters={"c": 9})
    task = task.but(evolving={"a": (1, 0, 5)}, rate=8)
    outcome = run_trials(task, Function(lambda sensors: sensors / 2), seeds(3, 3), [[4], [5]])
    assert (outcome.fitness.tolist(), outcome.steps.tolist()) == ([4, 6], [1, 2])
    init, first, second, stop = scripted.heard
    seed = rows_of(init, 5)[1][0][0]
    assert int(seed) == seed < 2**31
    assert rows_of(init, 5) == (b"INIT", [[seed, 0.125, 4, 2, 9], [seed, 0.125, 5, 2, 9]])
    assert rows_of(first, 2) == (b"STEP", [[0, 0.5], [1, -0.25]])
    assert rows_of(second, 2) == (b"STEP", [[1, 0.125]])
    assert stop == b"STOP\0\0\0\0"


@pytest.mark.parametrize("row", [[2, 0, 0], [0, np.nan, 0], [1, 0, np.inf]])
def test_a_trial_that_breaks_down_fails_alone(scripted, row):
    answers = data([0, 0, 0], [0, 0, 0]), data(row, [0, 0, 1]), data([0, 0, 2]), data()
    outcome = run_trials(scripted.task(GREETING, *answers, batch=2), constant(0), seeds(0, 1))
    assert outcome.fitness.tolist() == [-np.inf, 2]


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([b"ICONE 2 {}\n"], "speaks version 2 of the protocol; valid: 1"),
        ([b"ICONE 1 {'motors': []}\n"], "mistake in its greeting.*Invalid JSON"),
        ([b'ICONE 1 {"motors": ["a"], "sensor": []}\n'], "unknown key 'sensor'; valid: sensors"),
        ([b'ICONE 1 {"motors": ["a\\n"]}\n'], "no control characters"),
        ([b'ICONE 1 {"motors": ' + b"[" * 100_000 + b"\n"], "recursion limit"),
        ([b"x" * 5_000_000], "sent 4 MB without a greeting"),
        ([b"FAIL the battery is flat\r\n"], "reports: the battery is flat$"),
        ([GREETING + b"ready\n"], "sent 'ready' after its greeting.*print to stderr"),
        ([GREETING.replace(b'"in"', b'"eye"')], r"sensors \[eye\], but the task .* \[in\]"),
        ([GREETING, b"FAIL joint 3 is hot\n"], "reports: joint 3 is hot$"),
        ([GREETING, b"x = 3\n" + SOUND[1]], "sent 'x = 3' in place of DATA.*print to stderr"),
        ([GREETING, SOUND[1] + b"done\n"], "more than the 32 bytes of its answer: 'done'"),
        ([GREETING, data([0, 0, 0], [0, 0, 0])], "answered with 2 rows, not 1"),
        ([GREETING, data([0.5, 0, 0])], "the status 0.5; valid: 0, 1, 2"),
        (SOUND[:-1], "closed the connection"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nonsense_is_named(scripted, replies, message):
    with pytest.raises(IconeError, match=f"^the simulator at .*{message}"):
        run_trials(scripted.task(*replies), constant(0), seeds(0))


def test_a_time_out_tells_what_did_arrive():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        wire = Wire(ours.fileno(), ours.fileno())
        theirs.sendall(b"Loading\n")
        with pytest.raises(Fault, match="but said 'Loading'"):
            wire.greeting(0.001)
        theirs.sendall(b"DATA")
        with pytest.raises(TimeoutError, match="only 4 of the 32 bytes"):
            wire.exchange(
                memoryview(b"INIT"), Answer(memoryview(bytearray(99)), SOUND[1][:8], 32), 0.001
            )


def test_what_the_simulator_cannot_do_is_refused(scripted):
    with pytest.raises(IconeError, match="has no parameter 'mass'; valid: none"):
        run_trials(scripted.task(GREETING, parameters={"mass": 1}), constant(0), seeds(0))
    with pytest.raises(IconeError, match="at most 2 trials at once; set batch=2"):
        run_trials(scripted.task(GREETING, batch=3), constant(0), seeds(0, 1, 2))
    with pytest.raises(IconeError, match=r"takes 1 of the 2 trials at a time; .*run_trials"):
        Rollout(scripted.task(GREETING), constant(0), seeds(0, 1))


@pytest.mark.parametrize("method", ["reset", "step"])
@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_a_robot_is_stopped_when_the_objective_raises(scripted, method, error):
    def fail(self, trials):
        raise error

    faulty = type("Faulty", (Objective,), {"step": fail, method: fail})()
    replies = SOUND[: 2 + (method == "step")]
    with pytest.raises(error):
        run_trials(scripted.task(*replies, data(), objective=faulty), constant(0), seeds(0))
    assert scripted.heard[-1] == b"STOP\0\0\0\0"


def test_a_later_rollout_takes_the_robot_over(scripted):
    earlier = Rollout(scripted.task(*SOUND), constant(0), seeds(0))
    assert run_trials(scripted.task(*SOUND), constant(0), seeds(0)).fitness[0] == 2
    with pytest.raises(IconeError, match="a later rollout has taken it over"):
        earlier.step()


@FUZZ
@given(st.integers(0, 4), st.integers(0, 90), st.integers(0, 9), st.binary(max_size=12))
def test_a_damaged_conversation_gives_a_result_or_one_line(scripted, which, at, cut, noise):
    sound = SOUND[which]
    at %= len(sound) + 1
    damaged = sound[:at] + noise + sound[at + cut :]
    # Hanging up after a short reply spares the wait for the rest.
    whole = len(damaged) == len(sound) and (which or damaged.endswith(b"\n"))
    replies = [*SOUND[:which], damaged, *(SOUND[which + 1 :] if whole else ())]
    seen, message, patience = [], "", 60 if which or damaged.startswith(b"ICONE 1 ") else 0.01
    watching = Function(lambda sensors: seen.append(sensors[0, 0]) or sensors)
    try:
        outcome = run_trials(scripted.task(*replies, start_timeout=patience), watching, seeds(0))
    except IconeError as error:
        message = str(error)
    else:
        assert whole
        assert outcome.failed[0] or np.isfinite(outcome.fitness[0])
    assert message.isprintable()
    assert len(message) < 600
    assert not (message and damaged == sound)
    assert all(-1 <= value <= 1 for value in seen)


ANY_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
KEYS = st.sampled_from(["sensors", "motors", "values", "parameters", "batch", "other"])


@FUZZ
@given(st.dictionaries(KEYS, ANY_JSON, max_size=2))
def test_any_greeting_gives_a_simulator_or_one_line(scripted, changes):
    greeting, message = {"motors": ["out"]} | changes, ""
    scripted.task(f"ICONE 1 {json.dumps(greeting)}\n".encode())
    try:
        simulator = Simulator.ask(address=scripted.address)
    except IconeError as error:
        message = str(error)
    else:
        assert list(simulator.motors) == greeting["motors"]
    assert message.isprintable()
    assert changes or not message
