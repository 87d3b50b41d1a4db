"""Work that a copy of this process does on another core, while this one carries on."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, NoReturn, TypeVar

T = TypeVar("T")


@contextmanager
def aside(work: Callable[[], T], *, in_parallel: bool) -> Iterator[Callable[[], T]]:
    """Yields a function that waits for the result, which is all that `work` may leave behind.

    If there is no copy, or it fails in any way, that function does the work itself. So errors are
    raised here, just as they would be with one core.
    """
    if not (in_parallel and (started := _start(work))):
        yield work
        return
    process, answer = started

    def result() -> T:
        try:
            finished: T = pickle.load(answer)
        except Exception:  # Nothing came, or only a part.
            return work()
        return finished

    try:
        yield result
    finally:
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
        answer.close()


def _start(work: Callable[[], object]) -> tuple[int, BinaryIO] | None:
    # Forking is safe only on Linux, and without threads. Any other start costs more than it saves.
    if sys.platform != "linux" or threading.active_count() > 1:
        return None
    reading, writing = os.pipe()
    try:
        process = os.fork()
    except OSError:
        os.close(reading)
        return None
    else:
        if not process:
            os.close(reading)
            _answer(work, writing)
        return process, os.fdopen(reading, "rb")
    finally:
        os.close(writing)


def _answer(work: Callable[[], object], pipe: int) -> NoReturn:
    try:
        with os.fdopen(pipe, "wb") as stream:
            pickle.dump(work(), stream)
    finally:
        os._exit(0)  # The copy must never return into the program that it was made from.
