"""Look for a game that is won, with every card open and all the players helping."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle
from typing import TypeAlias

from deckgen.diagnostics import DeckError
from deckgen.engine.event_log import EventLog
from deckgen.engine.machine import Machine
from deckgen.engine.position import Option
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import Run
from deckgen.rules.kernel import NOTHING

# Positions to try in all. The first half go to many deals, a few each, and the rest to four.
POSITIONS = 80_000
_FEW = 1_500
# A position with more cards than this costs more to copy and to keep, and so counts as several.
_CARDS = 150
# Which position to go on from: the nearest to a win, the one that leaves most moves open, one that
# shows something new, or one that has thrown away no last copy. Each solves puzzles in which the
# others get lost.
_ORDERS = ("progress", "freedom", "novelty", "thrift")

# The last choice, and those before it.
Path: TypeAlias = "tuple[Option, Path] | None"


@dataclass
class Search:
    """`win` if one was found; and else how far the search got."""

    win: EventLog | None = None
    deals: int = 0
    # Those in which every way to play was tried.
    exhausted: int = 0
    positions: int = 0


def search_for_win(knowledge: BotKnowledge, players: int, seed: int) -> Search:
    search, run = Search(), Run(players, "greedy", 0, seed)
    for number, order in zip(count(), cycle(_ORDERS)):
        if search.win or search.positions >= POSITIONS:
            break
        most = _FEW if search.positions < POSITIONS // 2 else POSITIONS // 8
        deal = _Deal(knowledge, players, run.seed_of(number), order)
        search.win = deal.solve(most)
        search.deals += 1
        search.exhausted += deal.is_exhausted
        search.positions += deal.positions
    return search


class _Deal:
    """A best-first search. A seed fixes every shuffle to come, so there is no chance in it."""

    def __init__(self, knowledge: BotKnowledge, players: int, seed: int, order: str) -> None:
        self._knowledge, self._players, self._seed, self._order = knowledge, players, seed, order
        self._weight = 1 + len(knowledge.engine.board(players).face) // _CARDS
        self._seen: set[int] = set()
        self._facts: set[tuple[int, int]] = set()
        self._is_whole = True
        self.positions, self.is_exhausted = 0, False

    def solve(self, most: int) -> EventLog | None:
        ties = count()
        waiting: list[tuple[tuple[float, ...], int, Machine, Path]] = []
        found = self._after(None, None)
        while True:
            for machine, path in found:
                if machine.winners:
                    return self._logged(path)
                if machine.player != NOTHING and self._is_new(machine):
                    # Of equals the latest comes first, so that the search goes deep.
                    heapq.heappush(waiting, (self._rank(machine), -next(ties), machine, path))
                self._is_whole &= machine.outcome != "unfinished"
                if self.positions >= most and (waiting or path):
                    return None
            if not waiting:
                self.is_exhausted = self._is_whole
                return None
            found = self._after(*heapq.heappop(waiting)[2:])

    def _after(self, machine: Machine | None, path: Path) -> Iterator[tuple[Machine, Path]]:
        """Where each choice leads; or, from nowhere, the start."""
        for option in machine.options if machine else [None]:
            after = (
                machine.copy()
                if machine
                else self._knowledge.engine.machine(self._players, self._seed)
            )
            turns, work = after.turns, after.work
            try:
                after.choose(option) if option else after.start()
                # Only the cheapest payment is tried.
                self._is_whole &= not self._pay(after)
            except DeckError:
                self._is_whole = False
                continue
            finally:
                self.positions += (
                    self._weight + (after.turns - turns) // 4 + max(0, work - after.work) // 5000
                )
            yield after, (option, path) if option else None

    def _pay(self, machine: Machine) -> bool:
        has_paid = False
        while machine.player != NOTHING and not machine.options:
            self._knowledge.settle(machine)
            has_paid = True
        return has_paid

    def _is_new(self, machine: Machine) -> bool:
        m = machine
        slots = [each for frame in m.frames for each in frame]
        key = hash((
            tuple(map(tuple, m.piles)), tuple(m.counters), m.site, m.player, m.current, m.next,
            m.seed, m.seating.left, m.announced, repr((m.known, m.hidden, m.spots)),
            tuple(repr(each) if isinstance(each, list | tuple | int) else each for each in slots),
        ))  # fmt: skip
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _rank(self, machine: Machine) -> tuple[float, ...]:
        """Lowest first."""
        try:
            progress = max(self._knowledge.aims.own(machine, seat) for seat in machine.board.seats)
        except DeckError:
            progress = 0
        if self._order == "progress":
            return -progress, -len(machine.options)
        if self._order == "freedom":
            return -len(machine.options), -progress
        if self._order == "thrift":
            return _thrown_away(machine), -progress
        known = len(self._facts)
        self._facts.update(
            enumerate(machine.where), ((~n, v) for n, v in enumerate(machine.counters))
        )
        return len(self._facts) == known, -progress

    def _logged(self, path: Path) -> EventLog:
        options = []
        while path:
            option, path = path
            options.append(option)
        game = EventLog(self._knowledge.engine, self._players, self._seed).start()
        self._pay(game)
        for option in reversed(options):
            game.choose(option)
            self._pay(game)
        return game


def _thrown_away(machine: Machine) -> int:
    """How many designs have had every copy discarded."""
    board = machine.board
    piles = (n for n, pile in enumerate(board.program.piles) if pile.name == "discard")
    gone = Counter(machine.face[card] for pile in piles for card in machine.piles[pile])
    return sum(copies == board.rules.designs[design].copies for design, copies in gone.items())
