"""The greedy bot: tries each option, and takes the one that leaves it best placed."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from deckgen.diagnostics import DeckError
from deckgen.engine.ids import cards_in
from deckgen.engine.machine import Machine, Site
from deckgen.engine.observation import Observation, shown_options
from deckgen.engine.position import Option
from deckgen.playtest.bots.hints import Hints
from deckgen.playtest.bots.memory import SECOND_LOOK, SETBACKS, LastLook, Patience, Setbacks
from deckgen.playtest.bots.random_play import RandomBot
from deckgen.playtest.bots.study import Study
from deckgen.playtest.bots.trials import Plan, Trials, World, different_options
from deckgen.rules import steps
from deckgen.rules.kernel import Choose

# The most options to try at one decision.
MOST_TRIED = 48
# The most worlds in which to try a gamble, a blind pick or a bid.
GAMBLE_WORLDS, BLIND_WORLDS, BID_WORLDS = 6, 4, 12
# And those in which to see how opponents would answer a move, or teammates.
REPLY_WORLDS, TEAM_WORLDS = 2, 6
# The share of a card's usual gain that is given up by playing it now.
THRIFT = 0.5


class GreedyBot(RandomBot):
    def __init__(self, study: Study, random: Random) -> None:
        super().__init__(study, random)
        self.study, self.aims = study, study.aims
        piles = study.engine.rules.piles.values()
        self._hints = Hints() if any(pile.seen_by == "others" for pile in piles) else None
        self._patience, self._setbacks = Patience(), Setbacks()
        self._asked = 0
        self._world: World | None = None
        self._looks: dict[Site, LastLook] = {}
        # The position in which it last found nothing better than to do nothing.
        self._idled: tuple[Site, list[int], list[int]] | None = None
        # A gamble that it was free to decline, and its standing before.
        self._dared: tuple[Site, Option, float] | None = None
        # How many times running the options at each site have proved all alike.
        self._alike: dict[Site, int] = {}
        self._unseen_piles: list[int] = []

    def choose(self, sight: Observation) -> Option:
        options, site = sight.options, sight.site
        if self._dared:
            has_lost = World(self.study, sight, self.random).standing() < self._dared[2]
            self._setbacks.note_gamble(self._dared[0], self._dared[1], has_lost)
            self._dared = None
        if self._patience.restless and len(options) > 1:
            self._patience.restless -= 1
            return self.any_of(options)
        self._patience.waited += 1
        self._asked += 1
        is_second_look = self._asked % SECOND_LOOK == 0
        if not (is_second_look or self._idled):
            options = self._setbacks.others(site, options)
        if len(options) == 1:
            return options[0]
        if len(options) > MOST_TRIED and not site.blind:
            # The simplest come first.
            half = MOST_TRIED // 2
            options = [*options[:half], *self.random.sample(options[half:], half)]
        world = self._world = World(self.study, sight, self.random, self._world)
        if self._alike.get(site, 0) >= SETBACKS and not is_second_look:
            return self._cheapest(world, [(option,) for option in options])[0]
        if site in self._looks and (option := self._looks[site].shortcut(world)):
            return option
        self._looks.pop(site, None)
        return self._best_plan(sight, world, options)[0]

    def _best_plan(self, sight: Observation, world: World, options: Sequence[Option]) -> Plan:
        now, site = world.now, sight.site
        if self._hints and site.blind and now.blind_picks():
            worths = _worths(self._hints.weigh(world, options))
            self._patience.note(max(worths.values()))
            return self._best_of(worths)
        tried, tied = self._try(
            world, different_options(now, self.random) if site.blind else options
        )
        if len(tried) == 1:
            return next(iter(tried))
        if site.blind:
            return self._surest(sight, world, _worths(tried))
        if now.sections and self._is_bid(world, tried):
            worths = {plan: world.worth_at_end(plan) for plan in tried}
            return self._sampled(sight, world, worths, World.worth_at_end, BID_WORLDS)
        if self._is_gamble(world, tied if self.aims.is_race else tried):
            most = min(len(tried) + 1, GAMBLE_WORLDS)
            thrift = _thrift_in_secret(now, tried) if now.seal else 0
            plan = self._sampled(sight, world, _worths(tried), World.worth, most, thrift)
            if isinstance(site.node.step, steps.May) and plan[0] != options[-1]:
                self._dared = site, plan[0], world.standing()
            return plan
        if self.aims.is_race:
            plan = self._most_hopeful(sight, world, tied)
            self._looks[site] = LastLook(world, tried, plan)
            return plan
        if 2 * len(tied) <= len(tried) or len(tied) == 1:
            return self._cheapest(world, list(tied))
        # Most of its moves look the same until the others have answered.
        worths = {plan: world.worth_later(plan) for plan in tied}
        most = TEAM_WORLDS if now.board.rules.spec.cooperative else REPLY_WORLDS
        return self._sampled(sight, world, worths, World.worth_later, most, THRIFT)

    def _try(self, world: World, options: Sequence[Option]) -> tuple[Trials, Trials]:
        """The plans that begin with these options, and those that tie for the best."""
        now, tried = world.now, world.plans(options)
        if self._idled == (now.site, now.where, now.counters):
            # A whole round has changed nothing, so someone has to give way.
            tried = {p: each for p, each in tried.items() if world.has_changed(each.after)} or tried
        best = max([trial.worth for trial in tried.values()])
        tied = {plan: trial for plan, trial in tried.items() if trial.worth == best}
        self._patience.note(best)
        if self.aims.is_race:
            self._setbacks.note_trials(world, tried)
        is_idle = isinstance(now.site.node.step, steps.OneOf) and not any(
            after.outcome or world.has_changed(after) for _, after in tied.values()
        )
        self._idled = (now.site, now.where, now.counters) if is_idle else None
        return tried, tied

    def _most_hopeful(self, sight: Observation, world: World, tied: Trials) -> Plan:
        if len(tied) == 1:
            return next(iter(tied))
        return self._best_of({plan: self._hope(sight, world, t.after) for plan, t in tied.items()})

    def _is_bid(self, world: World, tried: Trials) -> bool:
        """Whether it is a choice of words or numbers, whose worth shows only later in the round."""
        now, worths = world.now, [trial.worth for trial in tried.values()]
        if now.seal or max(worths) - min(worths) >= 1:
            return False
        if all(trial.after.where != now.where for trial in tried.values()):
            return False
        node = now.site.node
        assert isinstance(node, Choose)
        return all(
            node.branches[p[0][0]].values not in ("card", "group", "position") for p in tried
        )

    def _is_gamble(self, world: World, tried: Trials) -> bool:
        """Whether any of these turns on luck, beyond which card a race's player draws."""
        now = world.now
        node = now.site.node
        assert isinstance(node, Choose)
        if now.seal or any(node.branches[plan[0][0]].values == "position" for plan in tried):
            return True
        if any(trial.after.seed != now.seed for trial in tried.values()):
            return True
        if not self._unseen_piles:
            piles = enumerate(now.board.program.piles)
            counted = (n for n, pile in piles if pile.seat >= 0 or not self.aims.is_race)
            self._unseen_piles = [n for n in counted if now.board.hidden_from[world.seat][n]]
        for _, after in tried.values():
            for pile in self._unseen_piles:
                if after.piles[pile] != now.piles[pile] and world.unseen_moved(after):
                    return True
        return False

    def _sampled(
        self,
        sight: Observation,
        first: World,
        totals: dict[Plan, float],
        judge: Callable[[World, Plan], float],
        most: int,
        thrift: float = 0,
    ) -> Plan:
        """The best plan over several worlds. Those in the worse half are dropped along the way."""
        costs = {plan: thrift and thrift * self._usual_gain(first, plan) for plan in totals}
        is_alike = len(set(totals.values())) == 1
        totals = {plan: total - costs[plan] for plan, total in totals.items()}
        for count in range(1, most):
            if count > most // 2 or len(totals) > 4:
                middle = sorted(totals.values())[len(totals) // 2]
                totals = {plan: total for plan, total in totals.items() if total >= middle}
            if len({plan[0] for plan in totals}) == 1 or (is_alike and count > 2):
                break
            world = World(self.study, sight, self.random)
            worths = {plan: judge(world, plan) for plan in totals}
            is_alike = is_alike and len(set(worths.values())) == 1
            totals = {plan: total + worths[plan] - costs[plan] for plan, total in totals.items()}
        if first.now.seal:
            self._alike[sight.site] = self._alike.get(sight.site, 0) + 1 if is_alike else 0
        return self._best_of(totals)

    def _usual_gain(self, world: World, plan: Plan) -> float:
        node, (branch, value) = world.now.site.node, plan[0]
        if self.aims.is_race or not isinstance(node, Choose):
            return 0
        cards, gains = cards_in(value, node.branches[branch].values), self.study.card_values
        return sum(gains.get(world.now.face[card], 0) for card in cards)

    def _cheapest(self, world: World, plans: list[Plan]) -> Plan:
        """A card that does well at any time is best kept, and one that does badly got rid of."""
        return self._best_of({plan: -self._usual_gain(world, plan) for plan in plans})

    def _surest(self, sight: Observation, first: World, worths: dict[Plan, float]) -> Plan:
        """A blind pick counts as its worst of several guesses. Of equals, one shows a new card."""
        for _ in range(BLIND_WORLDS - 1):
            least = min(worths.values())
            if not (doubted := [plan for plan in worths if worths[plan] > least]):
                break
            world = World(self.study, sight, self.random)
            worths |= {plan: min(worths[plan], world.worth(plan)) for plan in doubted}
        picks = first.now.blind_picks()
        new = {option for option, card in picks.items() if not first.now.knows(first.seat, card)}
        return self._best_of({plan: worth + (plan[0] in new) for plan, worth in worths.items()})

    def _best_of(self, worths: dict[Plan, float]) -> Plan:
        best = max(worths.values())
        return self.any_of([plan for plan, worth in worths.items() if worth == best])

    def _hope(self, sight: Observation, world: World, after: Machine) -> float:
        """What would be gained, on average, if the unseen card that a move brought were another."""
        seat, face, own = world.seat, after.face, self.aims.own
        card = next((c for c in world.unseen_moved(after) if after.knows(seat, c)), None)
        if card is None:
            return 0
        family = next((cards for cards in sight.unseen if card in cards), [card])
        drawn, total, kinds = face[card], 0, self.aims.kinds
        with suppress(DeckError):
            total = -own(after, seat) * len(family)
            for design, copies in Counter([kinds[face[each]] for each in family]).items():
                face[card] = design
                total += copies * own(after, seat)
        face[card] = drawn
        return total / len(family)


def _thrift_in_secret(now: Machine, tried: Trials) -> float:
    """Where the rest of the hand is passed on, a good card is not kept by waiting, but lost."""
    after, offered = next(iter(tried.values())).after, shown_options(now)
    is_passed_on = all(after.where[card] != now.where[card] for card in offered)
    return -THRIFT if is_passed_on else THRIFT


def _worths(tried: Trials) -> dict[Plan, float]:
    return {plan: trial.worth for plan, trial in tried.items()}
