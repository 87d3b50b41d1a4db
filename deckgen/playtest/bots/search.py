"""The search bot: Monte Carlo, which overrules the greedy choice where it clearly knows better."""

from math import sqrt
from random import Random
from statistics import fmean, pstdev

from deckgen.diagnostics import DeckError
from deckgen.engine.machine import Machine
from deckgen.engine.observation import Observation
from deckgen.engine.position import Option
from deckgen.playtest.bots.greedy import GreedyBot
from deckgen.playtest.bots.heuristic import STEP

# For finding the best other option, and then for comparing it with the greedy one.
PLAYOUTS, COMPARISONS = 48, 16
# A deal that is not over after so many decisions is judged as it then stands.
HORIZON = 60


class SearchBot(GreedyBot):
    def choose(self, sight: Observation) -> Option:
        greedy = super().choose(sight)
        others = [option for option in sight.options if option != greedy]
        # Random play makes no use of memory or hints, so it cannot judge a blind pick.
        if not others or sight.site.blind:
            return greedy
        rival = self._best_by_halving(sight, others)
        results = (self._playouts(sight, [rival, greedy]) for _ in range(COMPARISONS))
        leads = [theirs - own for theirs, own in results]
        return rival if fmean(leads) > pstdev(leads) / sqrt(COMPARISONS) else greedy

    def _best_by_halving(self, sight: Observation, options: list[Option]) -> Option:
        totals = dict.fromkeys(options, 0.0)
        rounds = max(1, (len(totals) - 1).bit_length())
        while len(totals) > 1:
            for _ in range(max(1, PLAYOUTS // rounds // len(totals))):
                results = zip(totals, self._playouts(sight, list(totals)), strict=True)
                totals = {option: totals[option] + result for option, result in results}
            ranked = sorted(totals, key=lambda option: (-totals[option], self.random.random()))
            totals = {option: totals[option] for option in ranked[: (len(ranked) + 1) // 2]}
        return next(iter(totals))

    def _playouts(self, sight: Observation, options: list[Option]) -> list[float]:
        """All in the same world, and with the same luck."""
        world, seed = sight.imagine(self.random), self.random.getrandbits(32)
        return [self._playout(world, option, Random(seed)) for option in options]

    def _playout(self, world: Machine, option: Option, random: Random) -> float:
        """From -1 to 1, for the most that can be lost or gained."""
        seat, after = world.player, world.copy()
        after.ends_with_round = self.study.deals_each_round
        try:
            after.choose(option)
            self.study.play_at_random(after, random, HORIZON)
        except DeckError:
            return 1
        gain = self.aims.lead(after, seat) - self.aims.lead(world, seat)
        progress = gain / (abs(gain) + 8 * STEP)
        if after.outcome == "finished":
            return (progress + (1 if seat in after.winners else -1)) / 2
        return progress / 2
