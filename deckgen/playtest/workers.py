"""Share games among processes. The results do not depend on how many there are."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from deckgen.deck.load import build_deck
from deckgen.diagnostics import OutputError, Place, Problems, SourceFile
from deckgen.engine.engine import Engine
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import Run, play_games
from deckgen.playtest.tally import Tally
from deckgen.source.values import Entries, placed, plain

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

# Batches that are handed out ahead of the one being waited for.
AHEAD = 128
_LARGEST_BATCH = {"random": 250, "greedy": 25, "search": 1}

# So that the parent counts for about as much as two workers.
_NICENESS = 4

# In a worker: the deck that a job means if it names none.
_own_source: object = None
# In a worker: the deck that it last played, and what it made of it.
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

    def batches(self) -> Iterator[range]:
        """Early stops fall between batches, so their size must not depend on the workers."""
        games = self.run.games
        size = max(1, min(games // 5, _LARGEST_BATCH[self.run.bots]))
        return (range(start, min(start + size, games)) for start in range(0, games, size))


class Workers:
    def __init__(self, knowledge: BotKnowledge, jobs: int, *, give_way: bool = False) -> None:
        """`give_way` is for a parent that has work of its own, which it cannot share."""
        self._knowledge, self._jobs, self._give_way = knowledge, jobs, give_way
        self._source = plain(knowledge.engine.deck.source)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        global _loaded
        _loaded = (self._source, self._knowledge)
        if self._jobs > 1:
            self._pool = _new_pool(self._jobs, partial(_begin, self._source, self._give_way))
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        if self._pool:
            # Nothing public stops a batch that has begun, before Python 3.14.
            for process in list(self._pool._processes.values()):
                process.terminate()
            self._pool.shutdown(cancel_futures=True)

    def start(self, jobs: Iterable[Job]) -> Iterator[Job]:
        """Begin at once. Iterating adds each batch to its job in order, and yields the job."""
        batches = ((job, numbers) for job in jobs for numbers in job.batches() if job.is_open)
        waiting: deque[tuple[Job, Callable[[], Tally], Callable[[], object]]] = deque()

        def hand_out() -> None:
            while len(waiting) < (AHEAD if self._pool else 1) and (batch := next(batches, None)):
                waiting.append((batch[0], *self._submit(*batch)))

        def collect() -> Iterator[Job]:
            while waiting:
                job, result, _ = waiting.popleft()
                if job.is_open:
                    job.tally.add(result())
                    yield job
                for other, _, cancel in waiting:
                    if not other.is_open:
                        cancel()
                hand_out()

        hand_out()
        return collect()

    def _submit(self, job: Job, numbers: range) -> tuple[Callable[[], Tally], Callable[[], object]]:
        work = partial(_play_batch, job.source, job.run, numbers)
        if self._pool is None:
            return work if job.source else partial(
                play_games, self._knowledge, job.run, numbers
            ), bool
        from concurrent.futures import BrokenExecutor

        def guarded(action: Callable[[], Any]) -> Any:
            try:
                return action()
            except BrokenExecutor:
                message = "A process that was playing games was killed. Try again with `--jobs 1`."
                raise OutputError(message) from None

        future = guarded(partial(self._pool.submit, work))
        return partial(guarded, future.result), future.cancel


def _new_pool(jobs: int, begin: Callable[[], None]) -> "ProcessPoolExecutor | None":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Forking saves each worker its imports, but is safe only on Linux, and without threads.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    method = multiprocessing.get_start_method(allow_none=True) if can_fork else "spawn"
    try:
        context = multiprocessing.get_context(method or "fork")
        # Windows cannot wait on more than 61 processes.
        return ProcessPoolExecutor(min(jobs, 61), context, begin)
    except (OSError, NotImplementedError):
        return None


def _begin(source: object, give_way: bool) -> None:
    global _own_source
    _own_source = source
    follow_parent()
    if give_way and sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)


def follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker never outlives it."""
    import multiprocessing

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


def _play_batch(source: object, run: Run, numbers: range) -> Tally:
    global _loaded
    loaded, source = _loaded, source or _own_source
    if loaded is None or loaded[0] != source:
        loaded = _loaded = (source, knowledge_from(source))
    return play_games(loaded[1], run, numbers)
