"""What bots learn about a game by watching a few thousand random decisions, always the same."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from operator import itemgetter
from random import Random
from statistics import fmean
from typing import TypeAlias

from deckgen.diagnostics import DeckError
from deckgen.engine.ids import cards_in
from deckgen.engine.machine import Machine
from deckgen.engine.observation import shown_options
from deckgen.playtest.bots.heuristic import STEP, Heuristic
from deckgen.playtest.bots.random_play import RandomPlay
from deckgen.rules.kernel import NOTHING, Choose, Const, Expr, Section, Shuffle, statements
from deckgen.rules.lowering.build import op

# Designs, each with how it did on one occasion.
Samples: TypeAlias = list[tuple[int, float]]

# For each of the two lessons: the turns to watch, and the most decisions of one game.
TURNS, LONGEST = 3000, 150
# What one more of something that goes with doing well counts for.
HUNCH = STEP // 10
# Cards must differ by so many times what luck would give, for that to be a lesson.
CLEAR = 2


class Study(RandomPlay):
    """A rule that fails cuts a lesson short. It is for the games that follow to report."""

    # Moves tried so far, as a measure of the bots' work that is the same on any computer.
    trials = 0

    @cached_property
    def aims(self) -> Heuristic:
        plain = Heuristic(self.engine)
        hunches = self._hunches(plain) if plain.holdings else []
        return Heuristic(self.engine, hunches) if hunches else plain

    @cached_property
    def card_values(self) -> dict[int, float]:
        """By design: how much more than others it gains when played or, failing that, can be."""
        gains: Samples = []
        chances: Samples = []
        with suppress(DeckError):
            for machine, random in self._games():
                self._watch_cards(machine, random, gains, chances)
        is_contest = not self.engine.spec.cooperative and self.engine.spec.players.max > 1
        return self._values(gains) or self._values(chances if is_contest else [])

    @cached_property
    def deals_each_round(self) -> bool:
        """If so, the cards that are left at the end of a round have no bearing on the next."""
        nodes = statements(self.engine.program.procedures["setup"])
        rounds = tuple(n for n in nodes if isinstance(n, Section) and n.level == "round")
        return any(isinstance(node, Shuffle) for node in statements(rounds))

    def _games(self) -> Iterator[tuple[Machine, Random]]:
        counts, random = self.engine.spec.players.counts, Random(0)
        left = TURNS
        while left > 0:
            machine = self.engine.machine(counts[len(counts) // 2], random.getrandbits(64))
            machine.is_watched = False
            yield machine.start(), random
            # Each game counts for something, however short it was.
            left -= max(machine.turns, 20)

    def _watch_cards(
        self, machine: Machine, random: Random, gains: Samples, chances: Samples
    ) -> None:
        """What a card has gained by its player's next decision, and whether it could be played."""
        played: dict[int, tuple[int, float]] = {}
        for _ in range(LONGEST):
            if (seat := machine.player) == NOTHING:
                return
            node, now, face = machine.site.node, self.aims.lead(machine, seat), machine.face
            if seat in played:
                design, before = played.pop(seat)
                gains.append((design, round(now - before)))
            if not isinstance(node, Choose):
                self.settle(machine)
                continue
            branch, value = option = random.choice(machine.options)
            is_play = node.purpose == "move" or node.branches[branch].plays
            if is_play and (cards := cards_in(value, node.branches[branch].values)):
                played[seat] = face[cards[0]], now
                offered = {face[card] for card in shown_options(machine)}
                hand = machine.piles[machine.where[cards[0]]]
                chances += ((face[card], face[card] in offered) for card in hand)
            machine.choose(option)

    def _values(self, samples: Samples) -> dict[int, float]:
        if len({result for _, result in samples}) < 2:
            return {}
        designs, traits = self.engine.rules.designs, self.engine.rules.traits
        # There may be too few samples to learn about each card, but enough for each rank.
        sortings: list[Sequence[Hashable]] = [range(len(designs))]
        sortings += ([design.facts.get(trait) for design in designs] for trait in traits)
        clarity, means = max((_means(samples, each) for each in sortings), key=itemgetter(0))
        if clarity < CLEAR:
            return {}
        # However little the cards seem to differ, keeping the best is taken to be worth a step.
        scale = max(1, STEP / max(map(abs, means.values())))
        return {design: mean * scale for design, mean in means.items()}

    def _hunches(self, plain: Heuristic) -> list[Expr]:
        """The holdings of which having more than others clearly goes with a good round, or bad."""
        holdings = self.engine.measures(plain.holdings)
        evidence: list[list[float]] = [[] for _ in holdings]
        with suppress(DeckError):
            for machine, random in self._games():
                machine.ends_with_round, seats = True, machine.board.seats
                totals = [[0] * len(seats) for _ in holdings]
                for _ in range(LONGEST // 5):
                    self.play_at_random(machine, random, 5)
                    if machine.player == NOTHING:
                        break
                    for holding, held in zip(holdings, totals, strict=True):
                        held[:] = (held[seat] + holding(machine, seat) for seat in seats)
                results = [_sign(plain.worth(machine, seat)) for seat in seats]
                for found, held in zip(evidence, totals, strict=True):
                    found.append(sum((held[s] - fmean(held)) * results[s] for s in seats))
        return [
            op("mul", Const(HUNCH * _sign(round(sum(found)))), holding)
            for holding, found in zip(plain.holdings, evidence, strict=True)
            # Three standard errors.
            if sum(found) ** 2 > 9 * sum(each**2 for each in found) + 1
        ]


def _means(samples: Samples, sorts: Sequence[Hashable]) -> tuple[float, dict[int, float]]:
    """How many times more the sorts differ than by luck; and by design, how its sort differs."""
    results: dict[Hashable, list[float]] = defaultdict(list)
    for design, result in samples:
        results[sorts[design]].append(result)
    usual = fmean(result for _, result in samples)
    means = {sort: fmean(some) - usual for sort, some in results.items()}
    explained = sum(len(results[sort]) * mean**2 for sort, mean in means.items())
    by_luck = (len(results) + 2) * fmean((result - usual) ** 2 for _, result in samples)
    return explained / by_luck, {n: means[sort] for n, sort in enumerate(sorts) if sort in means}


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
