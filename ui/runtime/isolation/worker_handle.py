"""The server's side of a child process: starting it, limiting it and ending it.

A thread watches the child's memory and time, because only Linux enforces a resource limit.
`multiprocessing` and its pools are not used: they import the whole app into the child, and
cannot stream a task's results.
"""

import atexit
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psutil

import engine
from engine import limits
from engine.errors import InputError, Stopped
from engine.progress import Progress
from ui.runtime.isolation import child_process

_TICK_SECONDS = 0.05
_MOST_IDLE = 2
_IDLE_BYTES = 300_000_000  # a child that has grown past this is replaced

# The engine's package is registered without running its `__init__`, which would load Numba.
_CHILD = """
import importlib, importlib.util, sys
engine, child, *sys.path = sys.argv[1:]
sys.modules[engine] = importlib.util.module_from_spec(importlib.util.find_spec(engine))
importlib.import_module(child).serve()
"""
# A child that is stuck in a C library cannot notice that the server has gone. This tiny process
# can: its input closes however the server ends, and it then kills the child.
_REAPER = """
import os, sys
try:
    sys.stdin.read()
finally:
    os.kill(int(sys.argv[1]), 9)
"""
_NO_MEMORY = "Reading it needs more memory than is free. Split it into smaller files."
_CRASHED = "It crashed the library that reads its format. Save it again, or in another format."

_idle: list["Worker"] = []
_idle_lock = threading.Lock()


class WorkerFailed(InputError):
    """The child crashed or passed a limit. The message calls the file "it"."""


class Worker:
    """One child process, which runs one task at a time."""

    def __init__(self) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed in `close`)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD, engine.__name__, child_process.__name__]
            + [os.path.abspath(folder) for folder in sys.path],  # noqa: PTH100
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        self._reaper = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _REAPER, str(self._process.pid)],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._interpreter: psutil.Process | None = None  # on Windows, `_process` only launches it
        self._busy = self._awaited = False
        self._failure: Exception | None = None
        self._seconds = self._waited = 0.0

    def run(
        self, task: Callable[..., Iterator[Any]], *arguments: Any, size: int, progress: Progress
    ) -> Iterator[Any]:
        """What `task(*arguments, progress=...)` yields. Its limits follow from `size` in bytes."""
        self._busy, done = True, threading.Event()
        if self._interpreter is None:
            self._await_start()
        self.restart_clock(size)
        watchdog = threading.Thread(
            target=self._watch, args=(size, progress.stop, done), daemon=True
        )
        watchdog.start()
        try:
            self._send((task, arguments))
            while (message := self._receive())[0] != "end":
                if message[0] == "progress":
                    progress.step(*message[1])
                else:
                    yield message[1]
        finally:
            done.set()
            watchdog.join()
        if isinstance(message[1], MemoryError):
            raise WorkerFailed(_NO_MEMORY)
        self._busy = False
        if message[1] is not None:
            raise message[1]

    def restart_clock(self, size: int) -> None:
        """Give the task the time that a file of `size` bytes is allowed."""
        self._waited = 0.0
        self._seconds = limits.PARSING_SECONDS + limits.PARSING_SECONDS_PER_MB * size / 1e6

    def is_reusable(self) -> bool:
        is_alive = self._process.poll() is None and self._failure is None
        return is_alive and not self._busy and self._resident() < _IDLE_BYTES

    def close(self) -> None:
        for process in (self._reaper, self._process):
            with suppress(OSError), process:  # leaving the block closes its pipes and waits
                process.kill()
        self._errors.close()

    def _await_start(self) -> None:
        try:
            self._interpreter = psutil.Process(self._receive()[1])
        except WorkerFailed as error:  # no file is to blame
            raise RuntimeError(f"The parser did not start: {self._last_output()}") from error

    def _send(self, message: object) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):  # `_receive` says why the child is gone
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _receive(self) -> tuple[str, Any]:
        assert self._process.stdout is not None
        self._awaited = True
        try:
            return pickle.load(self._process.stdout)  # releases the GIL at every 64 kB
        except MemoryError:
            raise WorkerFailed(_NO_MEMORY) from None
        except (EOFError, pickle.UnpicklingError):
            lacked_memory = "memory allocation of" in self._last_output()  # how Rust aborts
            raise self._failure or WorkerFailed(_NO_MEMORY if lacked_memory else _CRASHED) from None
        finally:
            self._awaited = False

    def _watch(self, size: int, stop: threading.Event, done: threading.Event) -> None:
        while not done.wait(_TICK_SECONDS):
            if self._awaited:  # so a paused job or a sleeping laptop uses up no time
                self._waited += _TICK_SECONDS
            self._failure = Stopped() if stop.is_set() else self._overrun(size)
            if self._failure:
                self._process.kill()
                return

    def _overrun(self, size: int) -> WorkerFailed | None:
        used = self._resident()
        if used > (most := limits.PARSING_BYTES + limits.PARSING_BYTES_PER_BYTE * size):
            return WorkerFailed(
                f"Reading it took over {most / 1e9:.1f} GB of memory, far more than a file of its "
                "size should. Save it again, or in another format."
            )
        if used > limits.free_memory():  # the server must have room for a copy of the result
            return WorkerFailed(_NO_MEMORY)
        if self._waited > self._seconds:
            return WorkerFailed(
                f"Reading it took over {self._seconds:,.0f} seconds, far longer than a file of its "
                "size should. Save it again, or in another format."
            )
        return None

    def _resident(self) -> int:
        with suppress(psutil.Error):
            return self._interpreter.memory_info().rss if self._interpreter else 0
        return 0

    def _last_output(self) -> str:
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - 20_000))
        return self._errors.read().decode(errors="replace")


def keep_one_ready() -> None:
    """Start a child now, so that the next upload need not wait for one."""
    with _idle_lock:
        if not _idle:
            _idle.append(Worker())


@contextmanager
def pooled_worker() -> Iterator[Worker]:
    """Provide a child for one task. It is reused only if it finishes the task."""
    with _idle_lock:
        worker = _idle.pop() if _idle else Worker()
    if not worker.is_reusable():  # something ended it while it was idle
        worker.close()
        worker = Worker()
    try:
        yield worker
    finally:
        with _idle_lock:
            if is_kept := worker.is_reusable() and len(_idle) < _MOST_IDLE:
                _idle.append(worker)
        if not is_kept:
            worker.close()
            keep_one_ready()


@atexit.register
def _close_idle() -> None:
    with _idle_lock:
        while _idle:
            _idle.pop().close()
