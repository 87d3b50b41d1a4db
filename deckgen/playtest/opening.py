"""The table as it stands when a game has been set up, and play is about to begin."""

from collections.abc import Iterator
from dataclasses import dataclass

from deckgen.diagnostics import DeckError
from deckgen.engine.engine import Engine
from deckgen.engine.event_log import Began, Chose, EventLog, Paid
from deckgen.engine.setup import Setup
from deckgen.playtest.games import Run
from deckgen.rules.schema import RulesSection

_USUAL_PLAYERS = 3  # The fewest who show which way turns go.
_MOST_CHOICES = 200
_MOST_WORK = 5_000_000


@dataclass(frozen=True)
class Opening:
    """`piles` hold designs, with the top last. `events` is how many led up to this."""

    board: Setup
    piles: list[list[int]]
    counters: list[int]
    events: int

    def roles(self, seat: int) -> Iterator[int]:
        """The cards that say who a player is: each lies alone and face up, where few can."""
        for holder, cards in zip(self.board.program.piles, self.piles, strict=True):
            pile = self.board.rules.piles[holder.name]
            if holder.seat == seat and pile.limit and pile.seen_by == "everyone":
                yield from cards if len(cards) == 1 else ()


def sample_run(spec: RulesSection) -> Run:
    """The picture of the table and the example of play both show this run's first game."""
    return Run(min(max(_USUAL_PLAYERS, spec.players.min), spec.players.max), "greedy", 1)


class _Ready(Exception):
    pass


class _SettingUp(EventLog):
    def pass_turn(self) -> bool:
        raise _Ready


def opening_of(engine: Engine, played: EventLog | None = None) -> Opening | None:
    """None if the set-up fails, which a playtest reports. It makes the choices of `played`."""
    run = sample_run(engine.spec)
    game = _SettingUp(engine, run.players, run.seed_of(0))
    game.work = _MOST_WORK
    choices = (each for each in (played.events if played else ()) if isinstance(each, Chose | Paid))
    try:
        game.start()
        for _ in range(_MOST_CHOICES):
            if game.outcome:
                break
            # In a game of rounds, the first deal is part of setting up.
            if any(isinstance(event, Began) for event in game.events):
                raise _Ready
            _answer(game, next(choices, None))
    except _Ready:
        piles = [[game.face[card] for card in pile] for pile in game.piles]
        return Opening(game.board, piles, list(game.counters), len(game.events))
    except DeckError:
        pass
    return None


def _answer(game: EventLog, choice: Chose | Paid | None) -> None:
    if isinstance(choice, Chose):
        game.choose((choice.node.branches.index(choice.branch), choice.value))
    elif game.options:
        game.choose(game.options[0])
    else:
        game.pay(choice.cards if choice else game.purse)
