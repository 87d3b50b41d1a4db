"""Play with cards that only the others see: when to risk one, and what to tell a teammate."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from deckgen.engine.deductions import Designs
from deckgen.engine.machine import Machine
from deckgen.engine.position import Option
from deckgen.playtest.bots.heuristic import STEP
from deckgen.playtest.bots.trials import Plan, Trial, World

# By the branch of a blind pick, and then by design: what picking such a card gains.
Gains: TypeAlias = dict[int, dict[int, float]]

# A loss weighs so much more than a gain, because waiting for a hint is cheaper than a mistake.
CAUTION = 3
# No card is taken to gain or lose more than this, even if it ends the game.
STAKE = 10 * STEP
# The shares of a teammate's gain that a hint earns by making it safe, or only likelier.
SAFE, LIKELIER = 0.6, 0.3
# A hint uses up a turn, and perhaps a token.
HINT_COST = STEP / 100


class Guess(NamedTuple):
    """What a player can expect of an unseen card."""

    odds: dict[int, float]
    # By branch.
    expected: dict[int, float]
    # The chance that some branch would gain by it.
    promise: float


class Guesser:
    def __init__(self, gains: Gains, unseen: Counter[int]) -> None:
        self._gains, self._unseen = gains, unseen
        self._best = {d: max((by[d] for by in gains.values()), default=0) for d in unseen}
        self._guesses: dict[Designs, Guess] = {}

    def guess(self, machine: Machine, card: int, seat: int) -> Guess:
        told = machine.clues.get((card, seat), machine.board.designs)
        told = frozenset([machine.face[card]]) if machine.knows(seat, card) else told
        if told not in self._guesses:
            copies = {design: n for design, n in self._unseen.items() if design in told}
            total = sum(copies.values())
            odds = {design: n / total for design, n in copies.items()}
            expected = {
                branch: sum(odds[design] * gains[design] for design in odds)
                for branch, gains in self._gains.items()
            }
            promise = sum(odds[design] for design in odds if self._best[design] > 1)
            self._guesses[told] = Guess(odds, expected, promise)
        return self._guesses[told]

    def readiness(self, machine: Machine, cards: list[int], seat: int) -> float:
        """What the seat will really gain by acting on what it knows of these cards."""
        by_design: dict[int, float] = {}
        certainty = 0.0
        for card in cards:
            design, (odds, expected, promise) = machine.face[card], self.guess(machine, card, seat)
            branch = max(expected, key=expected.__getitem__)
            if expected[branch] > 1:
                worth = SAFE * self._gains[branch][design]
            else:
                worth = LIKELIER * promise * self._best[design]
            # Only one copy of a card is likely to be of use.
            by_design[design] = max(worth, by_design.get(design, worth))
            certainty += odds.get(design, 0)
        return sum(by_design.values()) + certainty * HINT_COST


class Hints:
    """Teammates are taken to reason as the bot does. There are no conventions."""

    def __init__(self) -> None:
        self._table: object = None
        self._gains: Gains = {}

    def weigh(self, world: World, options: Iterable[Option]) -> dict[Plan, Trial]:
        """As `World.plans`, but a card of one's own counts as all that it might be."""
        machine, seat, now = world.now, world.seat, world.standing()
        picks = machine.blind_picks()
        gains = self._gains_of(world, picks, now)
        theirs = Guesser(gains, _unseen(machine, machine.board.seats))
        tried = world.plans([option for option in options if option not in picks])
        for plan, (worth, after) in tried.items():
            if after.clues != machine.clues:
                friends = set(machine.board.team_of(seat)) - {seat}
                helps = (_help(theirs, machine, after, friend) for friend in friends)
                tried[plan] = Trial(worth + sum(helps) - HINT_COST, after)
        own = Guesser(gains, _unseen(machine, [seat]))
        for option, card in picks.items():
            odds, expected, promise = own.guess(machine, card, seat)
            # Of cards that would do equally well, keep the promising and the well known.
            keeping = promise + max(odds.values(), default=0)
            tried[option,] = Trial(now + expected[option[0]] - keeping, machine)
        return tried

    def _gains_of(self, world: World, picks: dict[Option, int], now: float) -> Gains:
        """They are kept while neither the standing nor what lies on the table has changed."""
        machine, board = world.now, world.now.board
        laid = [
            cards
            for pile, cards, sees in zip(
                board.program.piles, machine.piles, board.sees, strict=True
            )
            if sees == board.everyone and pile.name != "discard"
        ]
        if self._table != (table := (machine.site, now, laid)):
            self._table, self._gains = table, {}
        for option, card in picks.items():
            gains, own = self._gains.setdefault(option[0], {}), machine.face[card]
            for design in sorted(set(machine.face[:-1]) - gains.keys()):
                machine.face[card] = design
                gain = min(max(world.worth((option,)) - now, -STAKE), STAKE)
                gains[design] = gain * CAUTION if gain < 0 else gain
            machine.face[card] = own
        return self._gains


def _help(guesser: Guesser, before: Machine, after: Machine, friend: int) -> float:
    cards = [card for card, seat in after.clues if seat == friend and not after.knows(seat, card)]
    if all(before.clues.get((card, friend)) == after.clues[card, friend] for card in cards):
        return 0
    return guesser.readiness(after, cards, friend) - guesser.readiness(before, cards, friend)


def _unseen(machine: Machine, seats: Iterable[int]) -> Counter[int]:
    """The designs of the cards that not all of these seats see."""
    mask, sees = sum(1 << seat for seat in seats), machine.board.sees
    hidden = (cards for pile, cards in enumerate(machine.piles) if sees[pile] & mask != mask)
    return Counter(sorted(machine.face[card] for cards in hidden for card in cards))
