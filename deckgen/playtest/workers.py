"""Share games among processes. The results do not depend on how many there are."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from time import thread_time
from typing import Self

from deckgen.deck.load import build_deck
from deckgen.diagnostics import OutputError, Place, Problems, SourceFile
from deckgen.engine.engine import Engine
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import Run, play_games
from deckgen.playtest.tally import Tally
from deckgen.source.values import Entries, placed, plain

# Batches that are handed out ahead of the one being waited for.
AHEAD = 128
# The seconds of play that pay for a worker: a few times what it takes to start one. A spawned
# worker has to import deckgen and compile the rules again.
WORTH_A_WORKER = {"fork": 0.05, "spawn": 1.5}
_LARGEST_BATCH = {"random": 250, "greedy": 25, "search": 1}
# Windows cannot wait on more processes.
_MOST_WORKERS = 61

# In a worker: the deck that a job means if it names none, and the one that it last played.
_own_source: object = None
_loaded: tuple[object, BotKnowledge] | None = None


@dataclass(eq=False)
class Job:
    """A run, and its results so far. `source` is its deck, if that is not the workers' own."""

    run: Run
    source: object = None
    tally: Tally = field(default_factory=Tally)
    is_dropped: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.is_dropped or self.run.is_settled(self.tally))

    @property
    def among(self) -> str:
        return f"{self.run.players}-player games between {self.run.bots} bots"

    def batches(self) -> Iterator[range]:
        """Early stops fall between batches, so their size must not depend on the workers."""
        games = self.run.games
        size = max(1, min(games // 5, _LARGEST_BATCH[self.run.bots]))
        return (range(start, min(start + size, games)) for start in range(0, games, size))


class Workers:
    """Plays in this process until the pace shows that others would pay, and then in a pool."""

    def __init__(self, knowledge: BotKnowledge, most: int) -> None:
        self._knowledge, self._most = knowledge, min(most, _MOST_WORKERS)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            # Nothing public stops a batch that has begun, before Python 3.14.
            for process in list(self._pool._processes.values()):
                process.terminate()
            self._pool.shutdown(cancel_futures=True)

    def play(self, jobs: Sequence[Job]) -> Iterator[Job]:
        """Adds each batch to its job, in order, and yields the job."""
        batches = ((job, numbers) for job in jobs for numbers in job.batches() if job.is_open)
        played, start = 0, thread_time()
        while not self._pool and (batch := next(batches, None)):
            job, numbers = batch
            if job.source:
                job.tally.add(_play_batch(job.source, job.run, numbers))
            else:
                job.tally.add(play_games(self._knowledge, job.run, numbers))
            yield job
            played += len(numbers)
            left = sum(each.run.games - each.tally.games for each in jobs if each.is_open)
            self._start_pool(seconds=(thread_time() - start) / played * left)
        if self._pool:
            try:
                yield from _play_in(self._pool, batches)
            except BrokenExecutor:
                message = "A process that was playing games was killed. Try again with `--jobs 1`."
                raise OutputError(message) from None

    def finish(self, runs: Iterable[Run]) -> list[Job]:
        jobs = [Job(run) for run in runs]
        deque(self.play(jobs), maxlen=0)
        return jobs

    def _start_pool(self, seconds: float) -> None:
        method = start_method()
        count = min(self._most, int(seconds / WORTH_A_WORKER[method]))
        if count > 1:
            inherited = self._knowledge if method == "fork" else None
            arguments = plain(self._knowledge.engine.deck.source), inherited
            # Some sandboxes have no semaphores.
            with suppress(OSError, NotImplementedError):
                context = multiprocessing.get_context(method)
                self._pool = ProcessPoolExecutor(count, context, _begin, arguments)


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return cores or 1


def start_method() -> str:
    """Forking is safe only on Linux, and without threads."""
    is_wanted = multiprocessing.get_start_method(allow_none=True) in (None, "fork")
    is_safe = sys.platform == "linux" and threading.active_count() == 1
    return "fork" if is_wanted and is_safe else "spawn"


def follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker never outlives it."""

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_for_parent, daemon=True).start()


def knowledge_from(source: object) -> BotKnowledge:
    """The rules of a deck that has been reduced to plain data."""
    entries = placed(source, Place(SourceFile(Path("deck.yaml").absolute())))
    assert isinstance(entries, Entries)
    return BotKnowledge(Engine(build_deck(entries, "deck", Problems(), pictures=False)))


def _play_in(pool: ProcessPoolExecutor, batches: Iterator[tuple[Job, range]]) -> Iterator[Job]:
    waiting: deque[tuple[Job, Future[Tally]]] = deque()
    while True:
        for job, numbers in islice(batches, AHEAD - len(waiting)):
            waiting.append((job, pool.submit(_play_batch, job.source, job.run, numbers)))
        if not waiting:
            return
        job, future = waiting.popleft()
        if job.is_open:
            job.tally.add(future.result())
            yield job
        for other, future in waiting:
            if not other.is_open:
                future.cancel()


def _begin(source: object, inherited: BotKnowledge | None) -> None:
    global _own_source, _loaded
    _own_source, _loaded = source, (source, inherited) if inherited else None
    follow_parent()


def _play_batch(source: object, run: Run, numbers: range) -> Tally:
    global _loaded
    loaded, source = _loaded, source or _own_source
    if loaded is None or loaded[0] != source:
        loaded = _loaded = (source, knowledge_from(source))
    return play_games(loaded[1], run, numbers)
