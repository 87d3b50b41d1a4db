"""Play games between bots. Each depends only on its run and its number."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from deckgen.diagnostics import DeckError
from deckgen.engine.event_log import EventLog
from deckgen.engine.machine import Machine
from deckgen.engine.observation import Observation
from deckgen.playtest.bots import Bot, BotKnowledge, BotName
from deckgen.playtest.habits import Habit, HabitBot, play_by_whim
from deckgen.playtest.referee import referee_of
from deckgen.playtest.tally import Tally
from deckgen.playtest.watching import WatchedGame
from deckgen.rules.kernel import NOTHING

# Of each run, so many games are watched for evidence, and so many have their lead followed.
WATCHED, FOLLOWED = 200, 40


@dataclass(frozen=True)
class Sought:
    """Designs and the marks of moves, and landmarks, that no game has come to yet."""

    used: frozenset[int] = frozenset()
    landmarks: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.used or self.landmarks)

    def after(self, tally: Tally) -> "Sought":
        return Sought(self.used.difference(tally.used), self.landmarks.difference(tally.reached))


@dataclass(frozen=True)
class Run:
    players: int
    bots: BotName
    games: int
    seed: int = 0
    # Only one player or team, a different one each game, has this bot; the others play at random.
    # In a cooperative game, the bot and random play each have the same deal.
    challenge: bool = False
    # Stop early once so many games are unfinished, or so many are won.
    most_unfinished: int | None = None
    most_won: int | None = None
    # In a challenge: everyone has this bot, and the challenger has this habit too.
    habit: Habit | None = None
    # Stop early once all this has been seen, or after so many turns and decisions.
    sought: Sought | None = None
    most_effort: int | None = None
    # Stop early once the bots have tried out so many moves.
    most_trials: int | None = None
    follows_lead: bool = False

    @property
    def is_plain(self) -> bool:
        return not self.challenge and self.sought is None

    def seed_of(self, number: int) -> int:
        key = f"{self.seed} {self.players} {number}".encode()
        return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest())

    def is_settled(self, tally: Tally) -> bool:
        # A game that ran on is costly too, but it leaves a doubt that only more games can settle.
        is_costly = self.most_trials is not None and tally.trials >= self.most_trials
        return (
            bool(tally.endings["fault"])
            or (self.most_unfinished is not None and tally.unfinished >= self.most_unfinished)
            or (self.most_won is not None and tally.won >= self.most_won)
            or (self.most_effort is not None and tally.effort >= self.most_effort)
            or (is_costly and not tally.unfinished)
            or (self.sought is not None and not self.sought.after(tally))
        )


def take_turn(machine: Machine, bot: Bot) -> None:
    if machine.options:
        machine.choose(bot.choose(Observation(machine)))
    else:
        machine.pay(bot.pay(Observation(machine)))


def play_games(knowledge: BotKnowledge, run: Run, numbers: range) -> Tally:
    tally, referee = Tally(), referee_of(knowledge)
    for number in numbers:
        machine = _new_game(knowledge, run, number)
        roles: Sequence[list[int]] = ()
        trials = knowledge.trials
        try:
            machine.start()
            roles = referee.roles(machine)
            tally.decisions += _play(knowledge, run, number, machine)
            ending = str(machine.outcome)
        except DeckError:
            ending = "fault"
        ending = "frozen" if ending == "stuck" and not machine.blame else ending
        tally.trials += knowledge.trials - trials
        _count(tally, machine, roles)
        tally.endings[ending] += 1
        tally.first.setdefault(ending, number)
        if run.challenge and referee.is_cooperative:
            _compare(tally, knowledge, run, number, machine)
        elif run.challenge:
            tally.challenger_wins += number % run.players in machine.winners
        if run.is_settled(tally):
            break
    return tally


def _new_game(knowledge: BotKnowledge, run: Run, number: int) -> Machine:
    if run.challenge or (number >= WATCHED and run.sought is None):
        return knowledge.engine.machine(run.players, run.seed_of(number))
    referee = referee_of(knowledge)
    is_followed = run.follows_lead and number < FOLLOWED and not referee.is_cooperative
    standing = referee.standing if is_followed else None
    return WatchedGame(knowledge.engine, run.players, run.seed_of(number), standing)


def _compare(tally: Tally, knowledge: BotKnowledge, run: Run, number: int, game: Machine) -> None:
    """Play a cooperative game's deal again, at random or without the habit."""
    usual = replace(run, bots=run.bots if run.habit else "random", challenge=False, habit=None)
    again, referee = (
        knowledge.engine.machine(run.players, run.seed_of(number)),
        referee_of(knowledge),
    )
    try:
        _play(knowledge, usual, number, again.start())
        ours, theirs = referee.result(game), referee.result(again)
    except DeckError:
        # The deal shows nothing about skill. A rule that fails is for the other runs to report.
        ours = theirs = False, []
    tally.challenger_wins += ours > theirs
    tally.level += ours == theirs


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
    if run.sought is not None:
        return play_by_whim(knowledge, machine, random)
    if run.bots == "random":
        return knowledge.play_at_random(machine, random)
    everyone, referee = machine.board.seats, referee_of(knowledge)
    is_one_side = not run.challenge or referee.is_cooperative
    side = everyone if is_one_side else referee.side_of(run.players, number % run.players)
    bots = [
        knowledge.bot(run.bots if n in side or run.habit else "random", random) for n in everyone
    ]
    if run.habit:
        bots = [
            HabitBot(bot, run.habit, random) if n in side else bot for n, bot in enumerate(bots)
        ]
    decisions = 0
    while machine.player != NOTHING:
        decisions += 1
        take_turn(machine, bots[machine.player])
    return decisions


def _count(tally: Tally, machine: Machine, roles: Sequence[list[int]]) -> None:
    tally.games += 1
    tally.won += bool(machine.winners)
    tally.tied += len(machine.winners) == machine.board.players
    if isinstance(machine, WatchedGame):
        machine.add_to(tally)
    tally.turns[machine.turns] += 1
    tally.used.update(chain(*machine.used))
    for held in roles:
        tally.roles.update(held)
    for seat in machine.winners:
        tally.seat_wins[seat] += 1
        tally.used_wins.update(machine.used[seat])
        if roles:
            tally.role_wins.update(roles[seat])
