"""Worker processes that crash, and fitness functions that hang."""

import ctypes
import os
import pickle
import signal
import threading
import time
from functools import partial
from pathlib import Path

import pytest
from small_experiments import QUIET, Echo, echo, stored

import icone
from icone.pools.pool import Job
from icone.pools.process import Process, local_pool
from icone.pools.watchdog import VARIABLE, brief, watched


class Faulty(Echo):
    """Commits the fault that a file names, in the first step that finds it."""

    order: str

    def step(self, trials):
        super().step(trials)
        try:
            fault = Path(self.order).read_text()
            if fault == "crash once":
                Path(self.order).unlink()
        except FileNotFoundError:
            return
        if fault.startswith("crash"):
            os.kill(os.getpid(), signal.SIGKILL)
        while fault == "spin":
            try:  # noqa: SIM105
                sum(range(1000))
            except Exception:
                pass
        if fault:
            time.sleep(1000 if fault == "sleep" else float(fault))


@pytest.fixture
def attempt(tmp_path):
    """Evolves five generations, with a fault ordered after each of the given ones."""
    order = tmp_path / "order"

    def evolve(name, faults, workers=1):
        def on_generation(generation):
            if generation.number in faults:
                order.write_text(faults[generation.number])

        order.unlink(missing_ok=True)
        options = QUIET | {"workers": workers, "on_generation": on_generation}
        icone.evolve(echo(Faulty(order=str(order))), tmp_path / name, generations=5, **options)
        return stored(tmp_path / name)

    return evolve


def test_a_crashed_worker_is_replaced_and_a_hanging_one_is_named(
    attempt, tmp_path, monkeypatch, capsys
):
    whole = attempt("whole", {})
    monkeypatch.setenv(VARIABLE, "4")
    with pytest.raises(icone.IconeError, match=r"Faulty.step \(.*test_faults.py, line \d+\) hangs"):
        attempt("run", {0: "crash once", 2: "sleep"}, workers=2)
    assert capsys.readouterr().err.count("died (SIGKILL); its work is done again") == 1
    assert len(icone.Run(tmp_path / "run").history) >= 3
    (tmp_path / "order").unlink()
    icone.resume(tmp_path / "run", **QUIET)
    assert stored(tmp_path / "run") == whole


def test_work_that_always_crashes_its_process_ends_in_a_message():
    crash = Job(pickle.dumps(partial(os._exit, 3)), (), 60)
    message = r"a worker process died \(exit status 3\), 3 times over the same work; it may"
    with local_pool(1) as pool, pytest.raises(icone.IconeError, match=message):
        pool.submit(crash).result(120)


@pytest.mark.parametrize("fault", ["spin", "sleep"])
def test_a_hang_in_the_only_process_ends_the_run_and_keeps_its_generations(
    attempt, tmp_path, monkeypatch, capsys, fault
):
    whole = attempt("whole", {})
    monkeypatch.setenv(VARIABLE, "0.5")
    with pytest.raises(icone.IconeError, match=f"Faulty.step .* hangs: .* 0.5 s; .*{VARIABLE}"):
        attempt("run", {1: fault})
    assert "has been busy for 0.05 s" in capsys.readouterr().err
    assert stored(tmp_path / "run")[0] == whole[0][:2]


def test_a_generation_may_take_longer_than_the_limit(attempt, tmp_path, monkeypatch):
    whole = attempt("whole", {})
    monkeypatch.setenv(VARIABLE, "0.5")
    assert attempt("run", {3: "0.06"}) == whole
    assert icone.Run(tmp_path / "run").generations()[-1]["seconds"] > 0.7


def test_compiling_a_kernel_is_no_hang():
    import numba
    from numba.core import event

    class Slow(event.Listener):
        def on_start(self, event):
            time.sleep(0.8)

        def on_end(self, event):
            pass

    kernel = numba.njit(lambda: 7)
    with event.install_listener("numba:compile", Slow()), watched(0.4):
        assert brief(lambda: kernel())() == 7


def test_a_hang_is_ended_in_any_thread():
    @brief
    def spin():
        while True:
            pass

    def work():
        with pytest.raises(icone.IconeError, match=r"spin .* hangs") as raised, watched(0.1):
            spin()
        errors.append(raised.value)

    errors, thread = [], threading.Thread(target=work, daemon=True)
    thread.start()
    thread.join(60)
    assert errors


def test_a_hang_that_cannot_be_interrupted_costs_only_its_process():
    import cloudpickle

    def deaf():
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGURG])
        brief(lambda: time.sleep(1000))()

    def holding_the_interpreter():
        lock, libc = ctypes.c_int(), ctypes.PyDLL(None)
        libc.pthread_spin_init(ctypes.byref(lock), 0)
        time.sleep(0.05)
        while True:
            libc.pthread_spin_lock(ctypes.byref(lock))

    process = Process()
    try:
        for call in deaf, holding_the_interpreter:
            with pytest.raises(icone.IconeError, match="hangs"):
                process.submit(Job(cloudpickle.dumps(call), (), 0.2)).result(60)
    finally:
        process.close()


@pytest.mark.parametrize("value", ["soon", "0", "nan"])
def test_a_bad_limit_is_refused(attempt, monkeypatch, value):
    monkeypatch.setenv(VARIABLE, value)
    with pytest.raises(icone.IconeError, match=f"{VARIABLE} cannot be '{value}'"):
        attempt("run", {})
