"""Bots for any deck. They are given an Observation, never the state, and each plays one seat."""

from collections.abc import Sequence
from random import Random
from typing import Literal, Protocol, TypeAlias

from deckgen.engine.observation import Observation
from deckgen.engine.position import Option
from deckgen.playtest.bots.greedy import GreedyBot
from deckgen.playtest.bots.random_play import RandomBot
from deckgen.playtest.bots.search import SearchBot
from deckgen.playtest.bots.study import Study

BotName: TypeAlias = Literal["random", "greedy", "search"]
BOT_NAMES: tuple[BotName, ...] = ("random", "greedy", "search")


class Bot(Protocol):
    def choose(self, sight: Observation) -> Option: ...

    def pay(self, sight: Observation) -> Sequence[int]: ...


class BotKnowledge(Study):
    """What bots work out about a game, once for all their games, and the maker of those bots."""

    def bot(self, name: BotName, random: Random) -> Bot:
        if name == "random":
            return RandomBot(self, random)
        return GreedyBot(self, random) if name == "greedy" else SearchBot(self, random)
