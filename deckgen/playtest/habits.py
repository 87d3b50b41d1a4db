"""Ways of playing that are meant to test the rules, and not to win."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from deckgen.engine.machine import Machine
from deckgen.engine.observation import Observation
from deckgen.engine.position import Option
from deckgen.playtest.bots import Bot, BotKnowledge
from deckgen.rules.kernel import NOTHING

# How much a table may like one move more than another, for the length of a game.
_WHIMS = (1, 1, 8)


@dataclass(frozen=True)
class Habit:
    """Take the move with this mark, with some chance whenever it is on offer, up to `times`."""

    mark: int
    chance: float = 1
    times: int = -1


class HabitBot:
    def __init__(self, bot: Bot, habit: Habit, random: Random) -> None:
        self._bot, self._habit, self._random, self._left = bot, habit, random, habit.times

    def choose(self, sight: Observation) -> Option:
        marks, habit = sight.site.marks, self._habit
        options = [option for option in sight.options if marks[option[0]] == habit.mark]
        if not (options and self._left and self._random.random() < habit.chance):
            return self._bot.choose(sight)
        self._left -= 1
        best = self._bot.choose(sight) if len(options) > 1 else options[0]
        return best if best in options else options[int(self._random.random() * len(options))]

    def pay(self, sight: Observation) -> Sequence[int]:
        return self._bot.pay(sight)


def play_by_whim(knowledge: BotKnowledge, machine: Machine, random: Random) -> int:
    """At random, but with favourite moves. Counts the decisions.

    Even chances would hardly ever show what happens when, say, everybody passes twice.
    """
    liking: dict[int, int] = defaultdict(lambda: random.choice(_WHIMS))
    decisions = 0
    while machine.player != NOTHING:
        decisions += 1
        if not (options := machine.options):
            knowledge.settle(machine)
            continue
        if options[0][0] != options[-1][0]:
            branches, marks = sorted({branch for branch, _ in options}), machine.site.marks
            (liked,) = random.choices(branches, [liking[marks[branch]] for branch in branches])
            options = [option for option in options if option[0] == liked]
        machine.choose(random.choice(options))
    return decisions
