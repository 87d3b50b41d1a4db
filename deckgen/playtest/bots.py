"""Bots for any deck. They see a Sight, never the state, and each plays one seat of one game."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress, count
from operator import ne
from random import Random
from typing import Literal, Protocol, TypeAlias

from deckgen.diagnostics import DeckError
from deckgen.engine.engine import Engine
from deckgen.engine.machine import Machine, Site
from deckgen.engine.observation import Observation, unseen_cards
from deckgen.engine.payments import cheapest_payment
from deckgen.engine.position import Option
from deckgen.playtest.heuristic import STEP, WON, Heuristic
from deckgen.rules import steps
from deckgen.rules.kernel import NOTHING, Choose

BotName: TypeAlias = Literal["random", "greedy", "search"]
BOT_NAMES: tuple[BotName, ...] = ("random", "greedy", "search")


class Bot(Protocol):
    def choose(self, sight: Observation) -> Option: ...

    def pay(self, sight: Observation) -> Sequence[int]: ...


class BotKnowledge:
    """What bots work out from the rules, once for all their games."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        behaviours = [design.behaviour for design in engine.rules.designs]
        # Cards with a use of their own are spent last.
        self.precious = [bool(b.when_played or b.reaction or b.plays_to) for b in behaviours]
        self.holds_unseen_cards = any(p.seen_by == "others" for p in engine.rules.piles.values())

    @cached_property
    def aims(self) -> Heuristic:
        return Heuristic(self.engine)

    def bot(self, name: BotName, random: Random) -> Bot:
        return {"random": RandomBot, "greedy": GreedyBot, "search": SearchBot}[name](self, random)

    def settle(self, machine: Machine) -> None:
        machine.pay(cheapest_payment(machine.bill, machine.worths(), machine.face, self.precious))

    def play_at_random(self, machine: Machine, random: Random, most: int = -1) -> int:
        """As random bots in every seat would, to the end or for `most` decisions. Counts them."""
        decisions, draw = 0, random.random
        while machine.player != NOTHING and decisions != most:
            if machine.options:
                decisions += machine.choose_at_random(draw, most - decisions)
            else:
                decisions += 1
                self.settle(machine)
        return decisions


class RandomBot:
    """Chooses blindly but, like every bot, never pays more than it must."""

    def __init__(self, knowledge: BotKnowledge, random: Random) -> None:
        self.knowledge, self.random = knowledge, random

    def choose(self, sight: Observation) -> Option:
        return self.any_of(sight.options)

    def pay(self, sight: Observation) -> Sequence[int]:
        return cheapest_payment(sight.bill, sight.worths(), sight.faces(), self.knowledge.precious)

    def any_of(self, options: Sequence[Option]) -> Option:
        return options[int(self.random.random() * len(options))]


class GreedyBot(RandomBot):
    """Tries each option in an imagined world, and takes the one that leaves it best placed."""

    # Follow-up choices, such as of a target, to try for each option.
    FOLLOW_UPS = 12
    # Decisions without a new best position, after which it tries its luck.
    PATIENCE = 60
    # A move that has only lost ground so many times running is tried just every so often.
    SETBACKS = 3
    SECOND_LOOK = 5
    # The worlds in which it tries a card of its own that it cannot see.
    GUESSES = 5

    def __init__(self, knowledge: BotKnowledge, random: Random) -> None:
        super().__init__(knowledge, random)
        self._best = float("-inf")
        self._waited = self._restless = self._stalls = self._follow_ups = self._asked = 0
        self._setbacks: Counter[tuple[Site, Option]] = Counter()
        self._idled: tuple[Site, list[int], list[int]] | None = None

    def choose(self, sight: Observation) -> Option:
        options, site = sight.options, sight.site
        if self._restless and len(options) > 1:
            self._restless -= 1
            return self.any_of(options)
        self._waited += 1
        self._asked += 1
        if self._setbacks and self._asked % self.SECOND_LOOK and not self._idled:
            options = [o for o in options if self._setbacks[site, o] < self.SETBACKS] or options
        if len(options) == 1:
            return options[0]
        world = self._imagine(sight)
        tried = {option: self._try(world, option) for option in options}
        if self.knowledge.holds_unseen_cards:
            self._doubt(sight, tried)
        if self._idled == (site, world.where, world.counters):
            # A whole round has changed nothing, so someone has to give way.
            tried = {o: each for o, each in tried.items() if _differ(world, each[1])} or tried
        best = max(worth for worth, _ in tried.values())
        self._note(best)
        self._note_setbacks(world, tried)
        tied = {option: after for option, (worth, after) in tried.items() if worth == best}
        is_idle = isinstance(site.node.step, steps.OneOf) and not any(
            after.outcome or _differ(world, after) for after in tied.values()
        )
        self._idled = (site, world.where, world.counters) if is_idle else None
        if len(tied) == 1:
            return next(iter(tied))
        hopes = {option: self._hope(world, after) for option, after in tied.items()}
        return self.any_of([option for option in hopes if hopes[option] == max(hopes.values())])

    def _imagine(self, sight: Observation) -> Machine:
        world = sight.imagine(self.random)
        world.imagined = True
        return world

    def _doubt(self, sight: Observation, tried: dict[Option, tuple[float, Machine]]) -> None:
        """One lucky guess is no reason to risk a card, so each counts as its worst of several."""
        node = sight.site.node
        assert isinstance(node, Choose)
        blind = [option for option in tried if node.branches[option[0]].values == "position"]
        safe = max((tried[option][0] for option in tried if option not in blind), default=-WON)
        for _ in range(self.GUESSES - 1):
            if blind := [option for option in blind if tried[option][0] >= safe]:
                world = self._imagine(sight)
                for option in blind:
                    worth, after = tried[option]
                    tried[option] = min(worth, self._try(world, option)[0]), after

    def _note(self, worth: float) -> None:
        """Some games are won only by first getting worse, so a long stall brings random moves."""
        if worth > self._best:
            self._best, self._waited = worth, 0
        elif self._waited > self.PATIENCE:
            self._stalls += 1
            self._best, self._restless = float("-inf"), min(2**self._stalls, self.PATIENCE)

    def _note_setbacks(self, world: Machine, tried: dict[Option, tuple[float, Machine]]) -> None:
        node = world.site.node
        if isinstance(node, Choose) and node.purpose == "move":
            now = self.knowledge.aims.outlook(world, world.player)
            for option, (worth, _) in tried.items():
                if node.branches[option[0]].among is None:
                    key = world.site, option
                    self._setbacks[key] = self._setbacks[key] + 1 if worth < now else 0

    def _try(self, world: Machine, option: Option) -> tuple[float, Machine]:
        """What the option is worth, and where it leads. Doing something beats doing nothing."""
        try:
            # What follows the last move of a turn would follow any of them.
            if isinstance(world.site.node.step, steps.AnyNumberOf) and option == world.options[-1]:
                return self.knowledge.aims.outlook(world, world.player), world
            self._follow_ups = self.FOLLOW_UPS
            after = world.copy()
            after.choose(option)
            worth = self._settled(after, world.player)
        except DeckError:
            # A rule that fails must come to light, so no bot steers around it.
            return WON, world
        return worth + _differ(world, after) / 2, after

    def _hope(self, world: Machine, after: Machine) -> float:
        """What would be gained, on average, if the unseen card that a move brought were another."""
        seat, face, own = world.player, after.face, self.knowledge.aims.own
        moved = compress(count(), map(ne, world.where, after.where))
        card = next((c for c in moved if after.knows(seat, c) and not world.knows(seat, c)), None)
        families = () if card is None else unseen_cards(world, seat)
        family = next((cards for cards in families if card in cards), None)
        if card is None or family is None:
            return 0
        drawn, total = face[card], 0
        with suppress(DeckError):
            total = -own(after, seat) * len(family)
            for design, copies in Counter(face[each] for each in family).items():
                face[card] = design
                total += copies * own(after, seat)
        face[card] = drawn
        return total / len(family)

    def _settled(self, world: Machine, seat: int) -> float:
        """Play a move out, up to the next one. Others give what they must, and do not react."""
        for _ in range(self.PATIENCE):
            if world.player == NOTHING:
                break
            node, options = world.site.node, world.options
            if not isinstance(node, Choose):
                self.knowledge.settle(world)
            elif node.purpose == "pick" and world.player == seat and self._follow_ups > 0:
                return self._best_follow_up(world, seat)
            else:
                world.choose(options[-1])
        return self.knowledge.aims.outlook(world, seat)

    def _best_follow_up(self, world: Machine, seat: int) -> float:
        options = world.options
        if len(options) > self._follow_ups:
            options = self.random.sample(options, self._follow_ups)
        self._follow_ups -= len(options)
        worths = []
        for option in options:
            after = world.copy()
            after.choose(option)
            worths.append(self._settled(after, seat))
        return max(worths)


def _differ(world: Machine, after: Machine) -> bool:
    return after.where != world.where or after.counters != world.counters


class SearchBot(GreedyBot):
    """Monte Carlo: plays each option on at random in many imagined worlds, dropping the worst."""

    PLAYOUTS = 48
    # A game that is not over after so many decisions is judged as it then stands.
    HORIZON = 60

    def choose(self, sight: Observation) -> Option:
        totals = dict.fromkeys(sight.options, 0.0)
        rounds = max(1, (len(totals) - 1).bit_length())
        while len(totals) > 1:
            for _ in range(max(1, self.PLAYOUTS // rounds // len(totals))):
                world, seed = sight.imagine(self.random), self.random.getrandbits(32)
                for option in totals:
                    totals[option] += self._playout(world, option, Random(seed))
            ranked = sorted(totals, key=lambda option: (-totals[option], self.random.random()))
            totals = {option: totals[option] for option in ranked[: (len(ranked) + 1) // 2]}
        return next(iter(totals))

    def _playout(self, world: Machine, option: Option, random: Random) -> float:
        """From -1 for a loss to 1 for a win."""
        seat, after = world.player, world.copy()
        try:
            after.choose(option)
            self.knowledge.play_at_random(after, random, self.HORIZON)
            worth = self.knowledge.aims.worth(after, seat)
        except DeckError:
            return 1
        return worth / (abs(worth) + 2 * STEP)
