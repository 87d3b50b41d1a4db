"""Play games between bots. Each depends only on its run and its number."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from deckgen.diagnostics import DeckError
from deckgen.engine.event_log import EventLog
from deckgen.engine.machine import Machine
from deckgen.engine.observation import Observation
from deckgen.playtest.bots import Bot, BotKnowledge, BotName
from deckgen.playtest.tally import Tally
from deckgen.rules.kernel import NOTHING


@dataclass(frozen=True)
class Run:
    players: int
    bots: BotName
    games: int
    seed: int = 0
    # Only one seat, a different one each game, has this bot; the others play at random.
    challenge: bool = False
    # Stop early once so many games are unfinished, or so many are won.
    most_unfinished: int | None = None
    most_won: int | None = None

    def seed_of(self, number: int) -> int:
        key = f"{self.seed} {self.players} {number}".encode()
        return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest())

    def is_settled(self, tally: Tally) -> bool:
        return (
            bool(tally.endings["fault"])
            or (self.most_unfinished is not None and tally.unfinished >= self.most_unfinished)
            or (self.most_won is not None and tally.won >= self.most_won)
        )


def take_turn(machine: Machine, bot: Bot) -> None:
    if machine.options:
        machine.choose(bot.choose(Observation(machine)))
    else:
        machine.pay(bot.pay(Observation(machine)))


def play_games(knowledge: BotKnowledge, run: Run, numbers: range) -> Tally:
    tally = Tally()
    role_piles = _role_piles(knowledge, run.players)
    for number in numbers:
        machine = knowledge.engine.machine(run.players, run.seed_of(number))
        roles: Sequence[list[int]] = ()
        try:
            machine.start()
            roles = _roles(machine, role_piles)
            tally.decisions += _play(knowledge, run, number, machine)
            ending = str(machine.outcome)
        except DeckError:
            ending = "fault"
        ending = "frozen" if ending == "stuck" and not machine.blame else ending
        _count(tally, machine, roles)
        tally.endings[ending] += 1
        tally.first.setdefault(ending, number)
        tally.challenger_wins += run.challenge and number % run.players in machine.winners
        if run.is_settled(tally):
            break
    return tally


def logged_game(
    knowledge: BotKnowledge, run: Run, number: int
) -> tuple[EventLog, DeckError | None]:
    """One of a run's games again, with all its events, and the fault that stopped it if any."""
    game = EventLog(knowledge.engine, run.players, run.seed_of(number))
    try:
        _play(knowledge, run, number, game.start())
    except DeckError as error:
        return game, error
    return game, None


def _play(knowledge: BotKnowledge, run: Run, number: int, machine: Machine) -> int:
    # Not the game's own seed, or the bots' luck would be tied to the shuffles.
    random = Random(run.seed_of(~number))
    if run.bots == "random":
        return knowledge.play_at_random(machine, random)
    bots = [
        knowledge.bot(
            "random" if run.challenge and seat != number % run.players else run.bots, random
        )
        for seat in range(run.players)
    ]
    decisions = 0
    while machine.player != NOTHING:
        decisions += 1
        take_turn(machine, bots[machine.player])
    return decisions


def _role_piles(knowledge: BotKnowledge, players: int) -> list[slice]:
    board = knowledge.engine.board(players)
    names = [n for n, pile in board.rules.piles.items() if pile.per == "player" and pile.limit]
    return [slice(board.pile(name), board.pile(name, players)) for name in names]


def _roles(machine: Machine, role_piles: list[slice]) -> list[list[int]]:
    """A role is the one card that each player starts with in a pile that has a limit."""
    rows = [machine.piles[piles] for piles in role_piles]
    dealt = [row for row in rows if all(len(pile) == 1 for pile in row)]
    return [[machine.face[pile[0]] for pile in piles] for piles in zip(*dealt, strict=True)]


def _count(tally: Tally, machine: Machine, roles: Sequence[list[int]]) -> None:
    tally.games += 1
    tally.won += bool(machine.winners)
    tally.turns[machine.turns] += 1
    tally.used.update([each for used in machine.used for each in used])
    for held in roles:
        tally.roles.update(held)
    for seat in machine.winners:
        tally.seat_wins[seat] += 1
        tally.used_wins.update(machine.used[seat])
        tally.role_wins.update(roles[seat] if roles else ())
