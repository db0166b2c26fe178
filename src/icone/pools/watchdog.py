"""Noticing code that hangs. The clock runs for one brief call, never for a whole generation."""

import ctypes
import faulthandler
import math
import os
import signal
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import CodeType, FrameType
from typing import Any, TypeVar

from icone.errors import IconeError

VARIABLE = "ICONE_HANG_SECONDS"
DEFAULT_SECONDS = 600.0
WARNING_SHARE = 0.1
LOOKS_UNTIL_EXIT = 10
"""Code that has not let itself be interrupted after so many more looks takes its process along."""
_LONGEST_TIMER = 1e8
_EXCUSES = ("numba.core.", "importlib.", "bdb", "pydevd", "_pydevd", "icone.worlds.external.link")
"""Compiling, importing and debugging do not count. An outside simulator has its own limits."""
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_brief: set[CodeType] = set()
_watches: dict[int, "_Watch"] = {}
Function = TypeVar("Function", bound=Callable[..., Any])


class _Hang(BaseException):
    """Passes through a user's `except Exception`."""


def brief(function: Function) -> Function:
    """Mark a function as one whose every call is soon over, however long the work as a whole."""
    _brief.add(function.__code__)
    return function


def hang_seconds() -> float:
    text = os.environ.get(VARIABLE, "").strip() or str(DEFAULT_SECONDS)
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise IconeError(f"{VARIABLE} cannot be {text!r}: it should be a positive number, or inf")


def hang_message(place: str, seconds: float) -> str:
    advice = f"if it is merely slow, set {VARIABLE} to more"
    return f"{place} hangs: one call has not returned in {seconds:g} s; {advice}"


@contextmanager
def watched(seconds: float | None = None, exit_status: int = 2) -> Iterator[None]:
    """Raise an error if a `brief` call in this thread lasts that long."""
    seconds, thread = seconds or hang_seconds(), threading.get_ident()
    watch = _watches.get(thread) or _Watch(thread, seconds, exit_status)
    try:
        with ExitStack() as undo:
            if thread not in _watches and math.isfinite(seconds):
                _watches[thread] = watch
                undo.callback(_watches.pop, thread)
                if watch.signals:
                    _listen(undo)
                watch.start()
                undo.callback(watch.join)
                undo.callback(watch.over.set)
            yield
    except _Hang:
        raise IconeError(watch.verdict) from None


def _listen(undo: ExitStack) -> None:
    def interrupt(*_: object) -> None:
        raise _Hang

    undo.callback(signal.signal, signal.SIGURG, signal.signal(signal.SIGURG, interrupt))
    faulthandler.register(signal.SIGVTALRM, 2, chain=True)
    undo.callback(faulthandler.unregister, signal.SIGVTALRM)
    undo.callback(signal.setitimer, signal.ITIMER_VIRTUAL, 0)


class _Watch(threading.Thread):
    """Counts its looks at the stack, so that time in which the process is suspended is free."""

    def __init__(self, thread: int, seconds: float, exit_status: int) -> None:
        super().__init__(daemon=True)
        self.over, self.verdict = threading.Event(), ""
        self.signals = os.name == "posix" and thread == threading.main_thread().ident
        self._thread, self._seconds, self._exit_status = thread, seconds, exit_status

    def run(self) -> None:
        interval = min(1.0, self._seconds / 20)
        limit, call, looks = round(self._seconds / interval), None, 0
        while self._wait(interval):
            stack = [frame for frame, _ in traceback.walk_stack(self._frame())]
            current = next((frame for frame in reversed(stack) if frame.f_code in _brief), None)
            if current is not call:
                call, looks = current, 0
            inside = stack[: stack.index(call) + 1] if call else []
            if not inside or any(_module(frame).startswith(_EXCUSES) for frame in inside):
                continue
            looks += 1
            if looks == round(limit * WARNING_SHARE):
                waited = f"{looks * interval:g} s, and is given up after {self._seconds:g} s"
                print(f"icone: {_place(inside)} has been busy for {waited}", file=sys.stderr)
            if looks >= limit:
                self.verdict = hang_message(_place(inside), self._seconds)
                self._interrupt(stuck=looks >= limit + LOOKS_UNTIL_EXIT)

    def _wait(self, interval: float) -> bool:
        if self.signals:
            # Compiled code that spins keeps this thread from running. Then the timer runs out,
            # which prints the stack and ends the process. It counts only time spent computing.
            signal.setitimer(signal.ITIMER_VIRTUAL, min(self._seconds * 2, _LONGEST_TIMER))
        return not self.over.wait(interval)

    def _frame(self) -> FrameType:
        return sys._current_frames()[self._thread]

    def _interrupt(self, stuck: bool) -> None:
        if not self.signals:
            thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(_Hang)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
        elif not stuck:
            signal.pthread_kill(self._thread, signal.SIGURG)  # A signal also ends a sleep.
        else:
            print(f"icone: {self.verdict}", file=sys.stderr, flush=True)
            os._exit(self._exit_status)


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _place(inside: list[FrameType]) -> str:
    """The innermost line of the user's own within the call, or else of any code."""
    foreign = [frame for frame in inside if not _module(frame).startswith("icone.")]
    own = [frame for frame in foreign if not frame.f_code.co_filename.startswith(_LIBRARIES)]
    frame = (own or foreign or inside)[0]
    return f"{frame.f_code.co_qualname} ({frame.f_code.co_filename}, line {frame.f_lineno})"
