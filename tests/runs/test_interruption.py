import os
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest
from command_line import ICONE, icone_json
from small_experiments import stored

import icone

ARGUMENTS = ["chain-enforced", "--seed", "3", "--generations", "14"]
ARGUMENTS += ["--set", "population=10", "--set", "steps=150", "--set", "score_steps=20"]
ARGUMENTS += ["--set", "engine=mujoco"]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    icone_json("run", *ARGUMENTS, "--workers", 1, "--out", folder)
    return stored(folder)


def wait_for_generations(folder, count, process):
    while process.poll() is None:
        with suppress(icone.IconeError):
            if len(icone.Run(folder).history) >= count:
                return
        time.sleep(0.01)
    raise AssertionError(process.stderr.read())


@pytest.mark.parametrize("how", ["Ctrl-C", "kill -9"])
def test_an_interrupted_run_resumes_exactly_and_leaves_no_process(tmp_path, unbroken, how):
    command = [*ICONE, "run", *ARGUMENTS, "--workers", "2", "--out", tmp_path]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background would hand on an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_for_generations(tmp_path, 2, process)
        children = psutil.Process(process.pid).children(recursive=True)
        if how == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The pipe closes only when every process that shares it has gone.
        errors = process.communicate(timeout=60)[1]
    assert len(children) >= 2
    for child in psutil.wait_procs(children, timeout=5)[1]:
        assert child.status() == psutil.STATUS_ZOMBIE
    if how == "Ctrl-C":
        assert (process.returncode, "Traceback" in errors) == (130, False)
        assert f"icone resume {tmp_path}" in errors
    assert len(icone.Run(tmp_path).history) < 14
    assert icone_json("resume", tmp_path, "--workers", 1)["generations"] == 14
    assert stored(tmp_path) == unbroken
