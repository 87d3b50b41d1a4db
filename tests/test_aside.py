"""Work done on another core gives what it would have given here."""

import os
import signal
import sys
import threading

import pytest

from deckgen.aside import aside

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture(autouse=True)
def no_other_threads(monkeypatch):
    """Earlier tests may have left idle ones."""
    monkeypatch.setattr(threading, "active_count", lambda: 1)


def result_of(work, in_parallel=True):
    with aside(work, in_parallel=in_parallel) as result:
        return result()


@forks
def test_a_copy_does_the_work_and_is_gone_afterwards():
    process, large = result_of(lambda: (os.getpid(), bytes(1_000_000)))
    assert process != os.getpid() and large == bytes(1_000_000)
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)


def test_the_work_is_done_here_if_no_copy_is_wanted_safe_or_possible(monkeypatch):
    def refuse():
        raise BlockingIOError

    assert result_of(os.getpid, in_parallel=False) == os.getpid()
    with monkeypatch.context() as patch:
        patch.setattr(threading, "active_count", lambda: 2)
        assert result_of(os.getpid) == os.getpid()
    monkeypatch.setattr(os, "fork", refuse, raising=False)
    assert result_of(os.getpid) == os.getpid()


def test_an_error_is_raised_here_and_the_copy_says_nothing(capfd):
    with pytest.raises(ZeroDivisionError):
        result_of(lambda: 1 / 0)
    assert capfd.readouterr() == ("", "")


@forks
def test_the_work_of_a_copy_that_is_killed_is_done_again():
    here = os.getpid()
    assert result_of(lambda: os.getpid() == here or os.kill(os.getpid(), signal.SIGKILL)) is True


@forks
def test_leaving_early_does_not_wait_for_the_copy():
    with pytest.raises(KeyboardInterrupt), aside(threading.Event().wait, in_parallel=True):
        raise KeyboardInterrupt
