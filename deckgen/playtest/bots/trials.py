"""Try moves in an imagined world, and see what each would be worth."""

from collections.abc import Iterator, Sequence
from itertools import compress, count, cycle
from operator import ne
from random import Random
from typing import NamedTuple, TypeAlias

from deckgen.diagnostics import DeckError
from deckgen.engine.machine import Machine
from deckgen.engine.observation import Imagined, Observation
from deckgen.engine.position import Option
from deckgen.playtest.bots.heuristic import STEP, WON
from deckgen.playtest.bots.study import Study
from deckgen.rules import steps
from deckgen.rules.kernel import NOTHING, Choose

# An option, and the choices that complete it before anything happens: a rank, then whom to ask.
Plan: TypeAlias = tuple[Option, ...]

# Further choices to try for each option.
FOLLOW_UPS = 12
# The decisions within which a move has to come to rest.
LONGEST_MOVE = 60
# What each option that is left to one's own side counts for.
FREEDOM = STEP // 10_000


class Trial(NamedTuple):
    worth: float
    after: Machine


Trials: TypeAlias = dict[Plan, Trial]


class World:
    """One guess at the unseen cards. Every plan that is tried in it meets with the same luck."""

    def __init__(
        self, study: Study, sight: Observation, random: Random, earlier: "World | None" = None
    ) -> None:
        self.now = sight.imagine(random, earlier._imagined if earlier else None)
        self._imagined: Imagined = sight.unseen, self.now
        self.now.imagined = True
        self.seat = sight.seat
        self._study, self._aims, self._random = study, study.aims, random
        self._follow_ups = 0
        self._standing: float | None = None
        self._luck: list[float] = []

    def standing(self) -> float:
        if self._standing is None:
            self._standing = self._aims.outlook(self.now, self.seat)
        return self._standing

    def plans(self, options: Sequence[Option]) -> dict[Plan, Trial]:
        now, tried = self.now, dict[Plan, Trial]()
        can_stop = isinstance(now.site.node.step, steps.AnyNumberOf)
        for option in options:
            self._follow_ups = FOLLOW_UPS
            try:
                if can_stop and option == now.options[-1]:
                    # What follows the last move of a turn would follow any of them.
                    tried[option,] = Trial(self.standing(), now)
                else:
                    self._complete((option,), now, tried)
            except DeckError:
                # A rule that fails must come to light, so no bot steers around it.
                tried[option,] = Trial(WON, now)
        return tried

    def worth(self, plan: Plan) -> float:
        """For a plan that was made in another world."""
        if len(plan) == 1:
            return max(trial.worth for trial in self.plans(plan).values())
        self._follow_ups = FOLLOW_UPS
        try:
            return self._trial(self._begun(plan, self.now.copy())).worth
        except DeckError:
            return WON

    def worth_later(self, plan: Plan) -> float:
        """When the bot is next to choose, if the others play at random meanwhile."""
        after, luck = self.now.copy(), self._same_luck().__next__
        after.imagined = False
        team, freedom = after.board.team_of(self.seat), 0
        try:
            self._begun(plan, after)
            for _ in range(3 * after.board.players):
                freedom += len(after.options) if after.player in team else 0
                if after.player in (NOTHING, self.seat):
                    break
                self._study.answer(after, luck)
        except DeckError:
            return WON
        return self._aims.outlook(after, self.seat) + FREEDOM * freedom

    def worth_at_end(self, plan: Plan) -> float:
        """Of the round, if everyone plays it out at random."""
        after = self.now.copy()
        after.imagined = False
        try:
            self._study.play_at_random(self._begun(plan, after), self._random, LONGEST_MOVE)
        except DeckError:
            return WON
        return self._aims.lead(after, self.seat)

    def has_changed(self, after: Machine) -> bool:
        return after.where != self.now.where or after.counters != self.now.counters

    def unseen_moved(self, after: Machine) -> list[int]:
        now, moved = self.now, []
        is_hidden = now.board.hidden_from[self.seat]
        for pile in compress(count(), map(ne, now.piles, after.piles)):
            for card in now.piles[pile] if is_hidden[pile] else ():
                if after.where[card] != pile and not now.knows(self.seat, card):
                    moved.append(card)
        return moved

    def _begun(self, plan: Plan, after: Machine) -> Machine:
        for option in plan:
            if after.player == self.seat and option in after.options:
                after.choose(option)
        return after

    def _complete(self, plan: Plan, before: Machine, tried: dict[Plan, Trial]) -> None:
        after = before.copy()
        after.choose(plan[-1])
        if self._is_own_pick(after) and not self.has_changed(after) and after.known == before.known:
            for option in self._some_options(after):
                self._complete((*plan, option), after, tried)
        else:
            tried[plan] = self._trial(after)

    def _trial(self, after: Machine) -> Trial:
        """Doing something beats doing nothing."""
        return Trial(self._settled(after) + self.has_changed(after) / 2, after)

    def _settled(self, after: Machine) -> float:
        """Play a move out, up to the next one. Others give what they must, and play no cards."""
        self._study.trials += 1
        luck = None
        for _ in range(LONGEST_MOVE):
            if after.player == NOTHING:
                break
            if not after.options:
                self._study.settle(after)
            elif self._is_own_pick(after):
                return max(self._settled(each) for each in self._followed_up(after))
            elif after.seal:
                luck = luck or self._same_luck()
                self._study.answer(after, luck.__next__)
            elif self._is_objection(after):
                return min(self._settled(each) for each in self._followed_up(after))
            else:
                after.choose(after.options[-1])
        return self._aims.outlook(after, self.seat)

    def _is_own_pick(self, after: Machine) -> bool:
        if after.player != self.seat or self._follow_ups <= 0:
            return False
        node = after.site.node
        return isinstance(node, Choose) and node.purpose in ("pick", "move")

    def _is_objection(self, after: Machine) -> bool:
        """Whether an opponent is free to step in, as in calling a bluff."""
        is_optional = isinstance(after.site.node.step, steps.May) and self._follow_ups > 0
        return is_optional and after.player not in after.board.team_of(self.seat)

    def _followed_up(self, before: Machine) -> Iterator[Machine]:
        for option in self._some_options(before):
            after = before.copy()
            after.choose(option)
            yield after

    def _some_options(self, machine: Machine) -> Sequence[Option]:
        options, most = different_options(machine, self._random), self._follow_ups
        if len(options) > most and not machine.site.blind:
            options = self._random.sample(options, most)
        self._follow_ups -= len(options)
        return options

    def _same_luck(self) -> Iterator[float]:
        self._luck = self._luck or [self._random.random() for _ in range(11)]
        return cycle(self._luck)


def different_options(machine: Machine, random: Random) -> Sequence[Option]:
    """Of blind picks that the player cannot tell apart, only one. It could be any of them."""
    if not machine.site.blind:
        return machine.options
    seat, picks = machine.player, machine.blind_picks()
    alike: dict[object, list[Option]] = {}
    for option in machine.options:
        if (card := picks.get(option)) is None:
            look: object = option
        elif machine.knows(seat, card):
            look = option[0], "known", machine.face[card]
        else:
            look = option[0], machine.families.look[card], machine.clues.get((card, seat))
        alike.setdefault(look, []).append(option)
    return [random.choice(options) for options in alike.values()]
