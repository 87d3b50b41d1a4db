"""Long work, each piece in a process of its own: it can be stopped, and previews do not wait."""

import multiprocessing
import secrets
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import Literal, TypeAlias

from deckgen.diagnostics import DeckError, UsageError
from deckgen.playtest.check import Progress
from deckgen.playtest.workers import follow_parent
from deckgen.studio.editions import Edition
from deckgen.studio.labels import _
from deckgen.studio.tasks import Result

MOST_KEPT = 100
MOST_RUNNING = 8

Task: TypeAlias = Callable[[Progress], Result]
Kind: TypeAlias = Literal["print", "export", "check"]

_ENDED_EARLY = Result()


class BackgroundJob:
    """`answers` are the form's, to ask again with. It runs until it has a `result`."""

    def __init__(self, kind: Kind, edition: Edition, answers: dict[str, str], task: Task) -> None:
        self.id = secrets.token_hex(8)
        self.kind, self.edition, self.answers = kind, edition, answers
        self.started, self._stamp = datetime.now(UTC), edition.stamp
        self.played = self.planned = 0
        self.result: Result | None = None
        self.was_stopped = False
        # Forking is not safe in a program with threads.
        context = multiprocessing.get_context("spawn")
        news, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(task, sender))
        with sender:
            self._process.start()
        self._listener = Thread(target=self._listen, args=[news], daemon=True)
        self._listener.start()

    @property
    def address(self) -> dict[str, str]:
        """The deck is named too, so that its page leads somewhere after a restart."""
        return {"job_id": self.id, "deck": self.edition.deck.name}

    @property
    def is_outdated(self) -> bool:
        return self._stamp != self.edition.stamp

    @property
    def has_ended_early(self) -> bool:
        return self.result is _ENDED_EARLY

    def stop(self) -> None:
        if self.result is None:
            self.was_stopped = True
            self._process.terminate()
            self._listener.join(5)
        if self.result is None:
            self._process.kill()
        self._listener.join()

    def _listen(self, news: Connection) -> None:
        result = None
        with news, suppress(EOFError, OSError):
            while not isinstance(message := news.recv(), Result):
                self.played, self.planned = message
            result = message
        self._process.join()
        self.result = result or _ENDED_EARLY


class BackgroundJobs:
    def __init__(self) -> None:
        self._jobs: dict[str, BackgroundJob] = {}
        self._lock = Lock()

    def start(
        self, kind: Kind, edition: Edition, answers: dict[str, str], task: Task
    ) -> BackgroundJob:
        """No other job is disturbed. Raises UsageError if too many are running."""
        with self._lock:
            ended = [job.id for job in self._jobs.values() if job.result is not None]
            if len(self._jobs) - len(ended) >= MOST_RUNNING:
                raise UsageError(
                    _("The studio is busy. Wait for one of its jobs to end, or stop it.")
                )
            job = BackgroundJob(kind, edition, answers, task)
            self._jobs[job.id] = job
            if len(self._jobs) > MOST_KEPT:
                del self._jobs[ended[0]]
            return job

    def get(self, job_id: str) -> BackgroundJob | None:
        return self._jobs.get(job_id)

    def latest(self, kind: Kind, deck: str) -> BackgroundJob | None:
        jobs = reversed(list(self._jobs.values()))
        return next((j for j in jobs if (j.kind, j.edition.deck.name) == (kind, deck)), None)

    def stop_all(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.stop()


def _work(task: Task, news: Connection) -> None:
    follow_parent()
    # Leaving by an exception gives a playtest the chance to end its own processes.
    signal.signal(signal.SIGTERM, lambda *ignored: sys.exit())
    try:
        result = task(lambda played, planned: news.send((played, planned)))
    except DeckError as error:
        result = Result(diagnostics=error.diagnostics)
    except UsageError as error:
        result = Result(message=str(error))
    news.send(result)
