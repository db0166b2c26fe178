"""Programs that fail, and that none is left behind."""

import os
import shutil
import signal
import subprocess
import sys
import uuid

import numpy as np
import pytest
from formats.c_code import needs_compiler
from worlds.external.simulators import NAMES, cart_program, cart_task, running, shell
from worlds.small_worlds import constant, seeds

from icone import ExternalTask, IconeError, Simulator
from icone.pools.watchdog import watched
from icone.worlds import Rollout, run_trials
from icone.worlds.external import channels, lending


@pytest.fixture(autouse=True)
def little_grace(monkeypatch):
    monkeypatch.setattr(channels, "GRACE_SECONDS", 0.2)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("exit 3", "exited with status 3"),
        ("greet; init; kill -s SEGV $$", r"ended by signal 11 \(Segmentation fault\)"),
        ("sleep 99", "did not greet within 0.05 s: it has to flush .* raise start_timeout"),
        ("greet; init; yes", "sent 'y' in place of DATA"),
        (
            r"greet; init; printf 'DATA\1'; head -c 27 /dev/zero; trap '' TERM; sleep 99",
            "gave no answer to STEP within 0.05 s: .* raise timeout",
        ),
    ],
)
def test_a_program_that_fails_is_named_and_ended_with_its_children(script, message):
    mark = uuid.uuid4().hex
    script = f"sh -c 'sleep 99; : {mark}' >/dev/null & ulimit -c 0; {script}"
    # Only a limit that is meant to run out is short, so that a busy machine changes nothing.
    patience = 0.05 if "greet" in message else 60
    with pytest.raises(IconeError, match=message):
        run_trials(shell(script, timeout=0.05, start_timeout=patience), constant(0), seeds(0))
    assert not running(mark)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"command": "no-such-simulator --fast"}, "no such program on the PATH"),
        ({"command": "./absent"}, "no such program in /"),
        ({"command": "./text"}, "cannot start: permission denied"),
        ({"command": "sh", "folder": "absent"}, "there is no folder"),
        ({"address": "./absent.sock"}, "cannot be reached: no such file"),
        ({"address": "robot"}, "valid: HOST:PORT"),
        ({"address": "127.0.0.1:70000"}, "valid: HOST:PORT"),
        ({"command": "a 'b"}, "No closing quotation"),
        ({}, "either a command or an address"),
    ],
)
def test_a_simulator_that_is_not_there_is_named(fields, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text").touch()
    with pytest.raises(IconeError, match=message):
        Simulator.ask(**fields)


def test_a_task_needs_motors_and_a_fitness():
    with pytest.raises(IconeError, match=r"no motors; Simulator\.ask"):
        ExternalTask(Simulator("./cart"))
    with pytest.raises(IconeError, match="no value named fitness, so give an objective"):
        ExternalTask(Simulator("./cart", **NAMES | {"values": ["x"]}))


def test_a_program_that_hangs_ends_when_icone_is_killed():
    mark = uuid.uuid4().hex
    code = f"""
import os, pathlib
from icone.worlds.external.channels import Program
held = Program(["sh", "-c", "sleep 99; : {mark}"], pathlib.Path())
os.kill(os.getpid(), 9)
"""
    assert (
        subprocess.run([sys.executable, "-"], input=code, text=True).returncode == -signal.SIGKILL
    )
    assert not running(mark)


@needs_compiler
def test_a_program_is_kept_until_it_is_rebuilt_dies_or_is_not_needed(tmp_path, monkeypatch):
    program, log = shutil.copy(cart_program(), tmp_path), tmp_path / "log"
    logging = ["sh", "-c", 'echo $$ >>log; exec "$0"', program]
    task = ExternalTask(cart_task().simulator.but(command=logging, folder=tmp_path), steps=2)

    def starts_after_a_trial():
        run_trials(task, constant(0), seeds(0))
        return [int(pid) for pid in log.read_text().split()]

    assert starts_after_a_trial() == starts_after_a_trial()
    os.kill(pid := starts_after_a_trial()[0], signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert len(starts_after_a_trial()) == 2
    os.utime(program, (0, 0))
    assert len(starts_after_a_trial()) == 3
    Rollout(task, constant(0), seeds(0)).step()
    task = task.but(simulator=task.simulator.but())
    assert not running(program)
    monkeypatch.setattr(lending, "LINGER_SECONDS", 0.01)
    starts_after_a_trial()
    assert not running(program)


@needs_compiler
def test_messages_larger_than_a_pipe_do_not_block():
    outcome = run_trials(cart_task().but(steps=2), constant(1), seeds(0) * 4100)
    assert np.unique(outcome.fitness).size == 1


def test_waiting_for_a_slow_simulator_is_no_hang():
    slow = shell("sleep 0.6; exit 3")
    with pytest.raises(IconeError, match="exited with status 3"), watched(0.4):
        Rollout(slow, constant(0), seeds(0))
