"""A game between people and bots. It follows from its seed and the people's answers alone."""

from dataclasses import dataclass
from random import Random

from deckgen.diagnostics import DeckError, Diagnostic, UsageError
from deckgen.engine.engine import Engine
from deckgen.engine.event_log import EventLog
from deckgen.engine.machine import Machine
from deckgen.engine.payments import cheapest_payment
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import take_turn
from deckgen.studio.labels import _

MOST_STILLS = 500


@dataclass(frozen=True)
class Seating:
    """`people` are the seats that no bot takes, from 0."""

    players: int
    people: tuple[int, ...]
    seed: int


@dataclass(frozen=True)
class Still:
    """The table at the start of a person's turn, after so many events."""

    position: Machine
    events: int


class _Game(EventLog):
    def __init__(self, engine: Engine, seating: Seating) -> None:
        super().__init__(engine, seating.players, seating.seed)
        self._people = seating.people
        self.stills: list[Still] = []

    def pass_turn(self) -> bool:
        goes_on = super().pass_turn()
        if goes_on and self.current in self._people and len(self.stills) < MOST_STILLS:
            self.stills.append(Still(self.copy(), len(self.events)))
        return goes_on


class Match:
    """An answer is an option's index, or the indexes of the cards paid with, joined by `-`."""

    def __init__(self, engine: Engine, seating: Seating) -> None:
        self.seating, self.game = seating, _Game(engine, seating)
        knowledge, random = BotKnowledge(engine), Random(seating.seed)
        others = (seat for seat in range(seating.players) if seat not in seating.people)
        self._bots = {seat: knowledge.bot("greedy", random) for seat in others}
        self.answers: tuple[str, ...] = ()
        # Who gave the last answer, and for each person the events before their own last one.
        self.last_seat: int | None = None
        self.told: dict[int, int] = {}
        # A rule that failed, and so ended the game.
        self.fault: tuple[Diagnostic, ...] = ()
        try:
            self.game.start()
            self._let_bots_play()
        except DeckError as error:
            self.fault = error.diagnostics

    @property
    def is_over(self) -> bool:
        return bool(self.game.outcome or self.fault)

    @property
    def seat(self) -> int:
        """Whose eyes the table is seen with."""
        if self.is_over:
            return self.seating.people[0] if self.last_seat is None else self.last_seat
        return self.game.player

    @property
    def stills(self) -> list[Still]:
        """The people's turns since the last answer that held no choice, to show one by one."""
        game = self.game
        return [s for s in game.stills if self.is_over or s.position.turns != game.turns]

    @property
    def cheapest(self) -> list[int]:
        """The indexes of the cards that pay the bill with the least to spare."""
        game = self.game
        paid = cheapest_payment(game.bill, game.worths(), game.face, [False] * len(game.face))
        return [index for index, card in enumerate(game.purse) if card in paid]

    def answer(self, answer: str) -> None:
        """Raises UsageError, and then nothing has changed."""
        game, indexes = self.game, self._indexes(answer)
        paid = [] if game.options else [game.purse[index] for index in indexes]
        if not game.options and sum(map(game.worths().__getitem__, paid)) < game.bill:
            raise UsageError(_("Those cards are not worth enough. Choose more."))
        self.answers, self.last_seat = (*self.answers, answer), game.player
        self.told[game.player] = len(game.events)
        game.stills.clear()
        try:
            if game.options:
                game.choose(game.options[indexes[0]])
            else:
                game.pay(paid)
            self._let_bots_play()
        except DeckError as error:
            self.fault = error.diagnostics

    def _indexes(self, answer: str) -> list[int]:
        among = () if self.is_over else self.game.options or self.game.purse
        given = list(dict.fromkeys(filter(None, answer.split("-"))))
        is_offered = {*given} <= {str(index) for index in range(len(among))}
        if self.is_over or not is_offered or (self.game.options and len(given) != 1):
            raise UsageError(_("That move is not on offer here."))
        return list(map(int, given))

    def _let_bots_play(self) -> None:
        while not self.game.outcome and self.game.player in self._bots:
            take_turn(self.game, self._bots[self.game.player])
