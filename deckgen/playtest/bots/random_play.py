"""Playing blindly, which every bot builds on. No bot pays more than it must."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from deckgen.engine.engine import Engine
from deckgen.engine.machine import Machine
from deckgen.engine.observation import Observation
from deckgen.engine.payments import cheapest_payment
from deckgen.engine.position import Option
from deckgen.rules.kernel import NOTHING

T = TypeVar("T")
# Gives numbers from 0 up to 1.
Luck = Callable[[], float]


class RandomPlay:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        behaviours = [design.behaviour for design in engine.rules.designs]
        # Cards with a use of their own are spent last.
        self.precious = [bool(b.when_played or b.reaction or b.plays_to) for b in behaviours]

    def settle(self, machine: Machine) -> None:
        machine.pay(cheapest_payment(machine.bill, machine.worths(), machine.face, self.precious))

    def answer(self, machine: Machine, luck: Luck) -> None:
        if options := machine.options:
            machine.choose(options[int(luck() * len(options))])
        else:
            self.settle(machine)

    def play_at_random(self, machine: Machine, random: Random, most: int = -1) -> int:
        """As random bots in every seat would, to the end or for `most` decisions. Counts them."""
        decisions, luck = 0, random.random
        machine.is_watched = False
        while machine.player != NOTHING and decisions != most:
            if machine.options:
                decisions += machine.choose_at_random(luck, most - decisions)
            else:
                decisions += 1
                self.settle(machine)
        return decisions


class RandomBot:
    def __init__(self, knowledge: RandomPlay, random: Random) -> None:
        self._precious, self.random = knowledge.precious, random

    def choose(self, sight: Observation) -> Option:
        return self.any_of(sight.options)

    def pay(self, sight: Observation) -> Sequence[int]:
        return cheapest_payment(sight.bill, sight.worths(), sight.faces(), self._precious)

    def any_of(self, some: Sequence[T]) -> T:
        return some[int(self.random.random() * len(some))]
