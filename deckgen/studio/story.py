"""A saved game, cut into turns: what happened in each, and the table as it left it."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, UsageError
from deckgen.engine.event_log import EventLog, Moved, TurnBegan
from deckgen.engine.ids import counter_base
from deckgen.engine.narration import MOST_NAMED, Narrator
from deckgen.engine.records import Replay
from deckgen.rules.kernel import NOTHING
from deckgen.rules.model import BOX
from deckgen.rules.sentences.voice import OutlineItem
from deckgen.studio.editions import Edition
from deckgen.translation.lookup import translation_for


@dataclass(frozen=True)
class CardGroup:
    """Copies of one card in a pile. `moved` says that one of them came there in this turn."""

    id: str
    title: str
    count: int
    moved: bool


@dataclass(frozen=True)
class PileView:
    """Of a large or face-down pile that belongs to nobody, `stacks` has only the top card."""

    title: str
    size: int
    stacks: list[CardGroup]


@dataclass(frozen=True)
class Area:
    """What one player has or, with no `player`, what lies in the middle."""

    player: str | None
    has_turn: bool
    piles: list[PileView]
    counters: list[tuple[str, str]]


class _Filmed(EventLog):
    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.engine, replay.game.board.players, 0, replay)
        # At the end of each turn: the number of events so far, the piles and the counters.
        self.stills: list[tuple[int, list[tuple[int, ...]], list[int]]] = []

    def film(self) -> None:
        self.stills.append((len(self.events), list(map(tuple, self.piles)), list(self.counters)))

    def pass_turn(self) -> bool:
        self.film()
        if not (goes_on := super().pass_turn()):
            self.stills.pop()
        return goes_on


class Story:
    """Turn 0 is the set-up. Nothing is hidden, and all text is card markup."""

    def __init__(self, record: bytes, edition: Edition) -> None:
        with TemporaryDirectory() as folder:
            (path := Path(folder, "game.json")).write_bytes(record)
            replay = Replay(path)
        replay.game = self._game = _Filmed(replay)
        deck, home, path = replay.engine.deck, edition.deck.home, edition.deck.path
        wording = Wording(deck)
        with suppress(DeckError, UsageError):
            found = translation_for(deck, edition.language, folder=home, deck_file=path)
            wording = found.wording
        self._narrator, self.language = Narrator(self._game, wording), wording.catalogue.language
        self.ending = ""
        # A rule that failed in the game fails again here. The finding says how.
        with suppress(DeckError):
            replay.play()
            self.ending = self._narrator.ending()
        self._game.film()
        self.last_turn = len(self._game.stills) - 1

    def told(self, turn: int) -> OutlineItem:
        return list(self._narrator.turns(self._game.events[self._span(turn)]))[-1]

    def table(self, turn: int) -> list[Area]:
        board, narrator = self._game.board, self._narrator
        _, piles, counters = self._game.stills[turn]
        events = self._game.events[self._span(turn)]
        moved = {event.card for event in events if isinstance(event, Moved) and turn}
        playing = [event.seat for event in events if isinstance(event, TurnBegan)]
        areas = {
            seat: Area(None if seat == NOTHING else narrator.player(seat), seat in playing, [], [])
            for seat in (*board.seats, NOTHING)
        }
        for number, (pile, cards) in enumerate(zip(board.program.piles, piles, strict=True)):
            if pile.name != BOX and pile.seat in areas:
                title = narrator.wording.holder_title(pile.name)
                title = title if pile.value is None else narrator.holder(pile)
                is_heap = len(cards) > MOST_NAMED or not board.sees[number]
                shown = cards[-1:] if is_heap and pile.seat == NOTHING else cards[::-1]
                areas[pile.seat].piles.append(
                    PileView(title, len(cards), self._stacks(shown, moved))
                )
        for number, counter in enumerate(board.program.counters):
            if counter.seat in areas and narrator.is_told(counter):
                value = narrator.value(counters[number], counter_base(board, number))
                areas[counter.seat].counters.append((narrator.holder(counter), value))
        return list(areas.values())

    def _span(self, turn: int) -> slice:
        stills = self._game.stills
        return slice(stills[turn - 1][0] if turn else 0, stills[turn][0])

    def _stacks(self, cards: tuple[int, ...], moved: set[int]) -> list[CardGroup]:
        game, stacks = self._game, []
        for design, run in groupby(cards, game.face.__getitem__):
            copies = list(run)
            title, is_new = self._narrator.value(copies[0], "card"), not moved.isdisjoint(copies)
            stacks.append(CardGroup(game.board.id_of(design), title, len(copies), is_new))
        return stacks
