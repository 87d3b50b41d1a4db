"""Long work, each piece in a process of its own: it can be stopped, and previews do not wait."""

import multiprocessing
import secrets
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import Literal, TypeAlias

from deckgen.diagnostics import DeckError, UsageError
from deckgen.playtest.check import Progress
from deckgen.playtest.workers import follow_parent
from deckgen.studio.editions import Edition
from deckgen.studio.tasks import Result

MOST_KEPT = 12

Task: TypeAlias = Callable[[Progress], Result]
Kind: TypeAlias = Literal["print", "check"]


class BackgroundJob:
    """`answers` are the form's, to ask again with. It runs until it has a `result`."""

    def __init__(self, kind: Kind, edition: Edition, answers: dict[str, str], task: Task) -> None:
        self.id = secrets.token_hex(8)
        self.kind, self.edition, self.answers = kind, edition, answers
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
        lost = "The work ended early. The window where you started deckgen may say why."
        self.result = result or Result(message="Stopped." if self.was_stopped else lost)


class BackgroundJobs:
    def __init__(self) -> None:
        self._jobs: dict[str, BackgroundJob] = {}
        self._lock = Lock()

    def start(
        self, kind: Kind, edition: Edition, answers: dict[str, str], task: Task
    ) -> BackgroundJob:
        """It takes the place of any unfinished job of its kind for the same deck."""
        with self._lock:
            for other in self._jobs.values():
                if (other.kind, other.edition.deck) == (kind, edition.deck):
                    other.stop()
            job = BackgroundJob(kind, edition, answers, task)
            self._jobs[job.id] = job
            if len(self._jobs) > MOST_KEPT:
                self._jobs.pop(next(iter(self._jobs))).stop()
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
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        result = task(lambda played, planned: news.send((played, planned)))
    except DeckError as error:
        result = Result(diagnostics=error.diagnostics)
    except UsageError as error:
        result = Result(message=str(error))
    news.send(result)
