"""What bots learn by watching a few thousand random decisions, always the same ones."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from random import Random
from statistics import fmean, pvariance

from deckgen.diagnostics import DeckError
from deckgen.engine.ids import cards_in
from deckgen.engine.machine import Machine
from deckgen.playtest.bots.heuristic import STEP, Heuristic
from deckgen.playtest.bots.random_play import RandomPlay
from deckgen.rules.kernel import NOTHING, Choose, Const, Expr
from deckgen.rules.lowering.build import op

# For each of the two lessons, in all and in one game.
DECISIONS, LONGEST = 3000, 150
# What one more of something that goes with doing well counts for.
HUNCH = STEP // 10


class Study(RandomPlay):
    @cached_property
    def aims(self) -> Heuristic:
        plain = Heuristic(self.engine)
        hunches = self._hunches(plain) if plain.holdings and not plain.is_race else []
        return Heuristic(self.engine, hunches) if hunches else plain

    @cached_property
    def card_gains(self) -> dict[int, float]:
        """By design, how much more than other cards it tends to gain when it is played."""
        gains: dict[int, list[float]] = defaultdict(list)
        with suppress(DeckError):
            for machine, random in self._games():
                for design, gain in self._gains_in(machine, random):
                    gains[design].append(gain)
        every = [gain for some in gains.values() for gain in some]
        if len(gains) < 2:
            return {}
        usual = fmean(every)
        means = {design: fmean(some) - usual for design, some in gains.items()}
        explained = sum(len(gains[design]) * mean**2 for design, mean in means.items())
        # Differences that luck alone would give are no lesson.
        if explained <= 2 * len(gains) * pvariance(every, usual) + 1:
            return {}
        # Where a move gains only hunches, the best cards matter later, and by more than they show.
        scale = max(1, STEP / max(map(abs, means.values())))
        return {design: mean * scale for design, mean in means.items()}

    def _games(self) -> Iterator[tuple[Machine, Random]]:
        counts, random = self.engine.spec.players.counts, Random(0)
        left = DECISIONS
        while left > 0:
            machine = self.engine.machine(counts[len(counts) // 2], random.getrandbits(64))
            machine.is_watched = False
            yield machine.start(), random
            # Each game counts for something, however short it was.
            left -= min(max(machine.turns, 20), LONGEST)

    def _gains_in(self, machine: Machine, random: Random) -> Iterator[tuple[int, float]]:
        """For each card that is played, what its player has gained by their next decision."""
        played: dict[int, tuple[int, float]] = {}
        for _ in range(LONGEST):
            if (seat := machine.player) == NOTHING:
                return
            node, now = machine.site.node, self.aims.lead(machine, seat)
            if seat in played:
                design, before = played.pop(seat)
                yield design, now - before
            if isinstance(node, Choose):
                branch, value = option = random.choice(machine.options)
                cards = cards_in(value, node.branches[branch].values)
                if cards and node.purpose == "move":
                    played[seat] = machine.face[cards[0]], now
                machine.choose(option)
            else:
                self.settle(machine)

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
            op("mul", Const(HUNCH * _sign(sum(found))), holding)
            for holding, found in zip(plain.holdings, evidence, strict=True)
            # Three standard errors.
            if sum(found) ** 2 > 9 * sum(each**2 for each in found)
        ]


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
