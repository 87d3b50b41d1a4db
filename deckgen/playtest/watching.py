"""A game that keeps the evidence for findings as it is played. What bots imagine is not kept."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from deckgen.diagnostics import DeckError
from deckgen.engine.engine import Engine
from deckgen.engine.machine import Code, Machine
from deckgen.engine.position import Option
from deckgen.playtest.tally import STAGES, Tally
from deckgen.rules import kernel as k
from deckgen.rules import steps

# How well a seat is doing. Higher is better.
Standing = Callable[[Machine, int], Sequence[float]]
# So many tries at an empty pile, and more than one each, are more than the game running down.
_KEEPS_TRYING = 3


class WatchedGame(Machine):
    def __init__(self, engine: Engine, players: int, seed: int, standing: Standing | None) -> None:
        super().__init__(engine.board(players), engine.compiled, seed)
        self._landmarks, self._standing = engine.program.landmarks, standing
        self._has_rounds = bool(engine.spec.rounds)
        self._reached: set[int] = set()
        self._ending: int | None = None
        # Counts turns and phases, so that drawing five cards from an empty pile is one try.
        self._moment = self._decisions = 0
        self._empty: set[tuple[int, int]] = set()
        self._had_turn: set[int] = set()
        self._chose: set[int] = set()
        # Marks, which are counted only at the end, as that is quicker.
        self._offered: list[int] = []
        self._taken: list[int] = []
        self._contested: list[int] = []
        self._mixed: set[tuple[str, frozenset[str]]] = set()
        self._leaders: list[set[int]] = []

    def note(self, landmark: int) -> None:
        self._reached.add(landmark)
        kind = self._landmarks[landmark].kind
        if kind == "empty":
            self._empty.add((landmark, self._moment))
        elif kind == "ending":
            self._ending = landmark

    def pass_turn(self) -> bool:
        if goes_on := super().pass_turn():
            self._had_turn.add(self.current)
            self._begin_moment()
        return goes_on

    def open(self, level: k.Level, name: str, end: Code) -> None:
        if level == "phase":
            self._begin_moment()
        super().open(level, name, end)

    def choose(self, option: Option) -> None:
        site = self.site
        self._decisions += 1
        assert isinstance(site.node, k.Choose)
        if site.node.purpose == "move" or self.seal or self._has_rounds:
            self._chose.add(self.player)
        if isinstance(site.node.step, steps.OneOf):
            offered = {site.marks[branch] for branch, _ in self.options}
            self._offered += offered
            self._contested += offered if len(offered) > 1 else ()
            self._taken.append(site.marks[option[0]])
        super().choose(option)

    def shuffle(self, pile: int) -> None:
        homes, holders = self.board.where, self.board.program.piles
        origins = set(map(homes.__getitem__, self.piles[pile]))
        if len(origins) > 1:
            self._mixed.add((holders[pile].name, frozenset(holders[n].name for n in origins)))
        super().shuffle(pile)

    def _begin_moment(self) -> None:
        self._moment += 1
        if self._standing:
            # A formula for the end of the game may have no answer before then.
            with suppress(DeckError):
                work = self.work
                standings = {n: self._standing(self, n) for n in self.seating.players[0]}
                self.work, best = work, max(standings.values(), key=tuple)
                self._leaders.append({n for n, standing in standings.items() if standing == best})

    def add_to(self, tally: Tally) -> None:
        players = self.board.players
        tally.watched += 1
        tally.watched_turns += self.turns
        tally.reached.update(self._reached)
        tally.offered.update(self._offered)
        tally.taken.update(self._taken)
        tally.contested.update(self._contested)
        tally.mixed.update(self._mixed)
        for landmark, tries in Counter(landmark for landmark, _ in self._empty).items():
            tally.found_empty[landmark] += tries
            tally.kept_trying[landmark] += tries >= max(_KEEPS_TRYING, players + 1)
        # A choice stands in for a turn where everyone plays within one, or in a phase.
        has_turns_for_all = self.turns >= players and not self._has_rounds
        active = self._had_turn if has_turns_for_all else self._had_turn | self._chose
        tally.idle.update(seat for seat in range(players) if seat not in active)
        is_alone_and_over = players == 1 and self.turns <= 1 and self._decisions <= 1
        if self.outcome == "finished" and (len(active) < players or is_alone_and_over):
            tally.cut_short[self._ending] += 1
        self._add_lead(tally)

    def _add_lead(self, tally: Tally) -> None:
        winners, leaders = set(self.winners), self._leaders
        if leaders and 0 < len(winners) < self.board.players:
            tally.followed += 1
            for stage in range(STAGES):
                ahead = leaders[round(stage * (len(leaders) - 1) / (STAGES - 1))]
                tally.winner_ahead[stage] += ahead <= winners
                tally.winner_level[stage] += bool(ahead & winners and ahead - winners)
            tally.lead_changes[_changes(leaders, len(winners))] += 1


def _changes(leaders: list[set[int]], side: int) -> int:
    """How often the lead passes from one side to another. Drawing level is not yet a change."""
    clear = [ahead for ahead in leaders if len(ahead) <= side]
    return sum(not before & after for before, after in pairwise(clear))
