"""What stays the same throughout every game of one deck with so many players."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from deckgen.deck.model import Deck
from deckgen.engine.backs import fronts, look
from deckgen.engine.families import Families
from deckgen.rules.kernel import NOTHING, Holder, Program
from deckgen.rules.model import BOX

_MOST_ANSWERS = 4096


class Seating(NamedTuple):
    """For each seat, the players who are still in the game, clockwise from there."""

    players: tuple[tuple[int, ...], ...]
    opponents: tuple[tuple[int, ...], ...]
    left: tuple[int, ...]
    right: tuple[int, ...]


@cache
def seating(count: int, playing: frozenset[int]) -> Seating:
    rings = [[(seat + step) % count for step in range(count)] for seat in range(count)]
    players = tuple(tuple(each for each in ring if each in playing) for ring in rings)
    others = tuple(tuple(each for each in ring[1:] if each in playing) for ring in rings)
    left = tuple(ring[0] if ring else seat for seat, ring in enumerate(others))
    right = tuple(ring[-1] if ring else seat for seat, ring in enumerate(others))
    return Seating(players, others, left, right)


class Setup:
    def __init__(self, deck: Deck, program: Program, players: int) -> None:
        assert deck.rules
        self.deck, self.program, self.players = deck, program, players
        self.rules = rules = deck.rules.rules
        self.turn_limit = rules.spec.turn_limit
        self.seats = tuple(range(players))
        self.seating = seating(players, frozenset(self.seats))
        # Sets of players are bit masks.
        self.everyone = (1 << players) - 1
        self.sees = [self._viewers(pile, rules.piles[pile.name].seen_by) for pile in program.piles]
        self.sees_counter = [
            self._viewers(each, rules.counters[each.name].seen_by) for each in program.counters
        ]
        self.secret_counters = [n for n, s in enumerate(self.sees_counter) if s != self.everyone]
        self.is_spread = [rules.piles[pile.name].is_spread for pile in program.piles]
        layouts = (rules.piles[pile.name].layout for pile in program.piles)
        self.grids = {number for number, layout in enumerate(layouts) if layout == "grid"}
        # By two piles: whether someone loses sight of a card between them, or it takes a position.
        by_viewers = {
            saw: [bool(saw & ~sees) or pile in self.grids for pile, sees in enumerate(self.sees)]
            for saw in set(self.sees)
        }
        self.needs_following = [by_viewers[saw] for saw in self.sees]
        self.hidden_from = [[not sees >> seat & 1 for sees in self.sees] for seat in self.seats]
        self.counters = [rules.first_value(counter.name) for counter in program.counters]
        self.face = [n for n, design in enumerate(rules.designs) for _ in range(design.copies)]
        self.designs = frozenset(range(len(rules.designs)))
        self.first_copy = [0, *accumulate(design.copies for design in rules.designs)]
        self.where = [self._first_pile(design) for design in self.face]
        self.piles: list[list[int]] = [[] for _ in program.piles]
        for card in reversed(range(len(self.face))):
            self.piles[self.where[card]].append(card)
        # By design: what it has in common with those that differ only on their backs.
        self.fronts = fronts(deck)
        backs = [
            (None if n in self.fronts else look(c.back), c.set) for n, c in enumerate(deck.cards)
        ]
        looks = [backs[design] for design in self.face]
        self.families = Families(looks, self.where)
        self.face.append(NOTHING)
        self.where.append(self.pile(BOX))

    def pile(self, name: str, seat: int = 0) -> int:
        return [pile.name for pile in self.program.piles].index(name) + seat

    def id_of(self, design: int) -> str:
        return self.rules.designs[design].id

    def team_of(self, seat: int) -> tuple[int, ...]:
        teams = self.rules.teams
        return self.seats[seat % teams :: teams] if teams else (seat,)

    def _viewers(self, holder: Holder, seen_by: str) -> int:
        if seen_by in ("everyone", "nobody"):
            return self.everyone if seen_by == "everyone" else 0
        seats = self.team_of(holder.seat) if self.rules.is_per_team(holder.name) else [holder.seat]
        owners = sum(1 << seat for seat in seats)
        return self.everyone & (owners if seen_by == "owner" else ~owners)

    def _first_pile(self, design: int) -> int:
        behaviour = self.rules.designs[design].behaviour
        is_left_out = self.players < (behaviour.min_players or 0)
        return self.pile(BOX if is_left_out else behaviour.first_pile)


class Needs:
    """Counts what is missing from a list of needs. A wildcard fills any one that it stands for."""

    def __init__(self, deck: Deck) -> None:
        assert deck.rules
        rules = deck.rules.rules
        self._stands_for = [
            frozenset().union(*(rules.labels[label] for label in design.behaviour.stands_for))
            for design in rules.designs
        ]
        self._wild = {design for design, needs in enumerate(self._stands_for) if needs}
        self._answers = lru_cache(256)(self._no_answers)

    def missing_from(self, face: list[int], cards: Sequence[int], needs: tuple[int, ...]) -> int:
        """As `missing`, for under 256 cards. Answers are kept by how many of each design count."""
        weights, answers = self._answers(needs)
        counts = 0
        for card in cards:
            counts += weights[face[card]]
        if counts not in answers:
            if len(answers) > _MOST_ANSWERS:
                answers.clear()
            answers[counts] = self.missing([face[card] for card in cards], needs)
        return answers[counts]

    def _no_answers(self, needs: tuple[int, ...]) -> tuple[list[int], dict[int, int]]:
        """Each design that can fill a need has a byte of its own in which to be counted."""
        weights = [0] * (len(self._stands_for) + 1)
        for byte, design in enumerate(self._wild.union(needs)):
            weights[design] = 1 << 8 * byte
        return weights, {}

    def missing(self, held: Sequence[int], needs: Sequence[int]) -> int:
        """Both are designs."""
        wildcards = [design for design in held if design in self._wild] if self._wild else []
        unmet = list(needs)
        for design in held:
            if design in unmet and design not in self._wild:
                unmet.remove(design)
        return len(unmet) - self._matched(wildcards, Counter(unmet)) if wildcards else len(unmet)

    def _matched(self, wildcards: list[int], wanted: Counter[int]) -> int:
        """The size of a maximum matching, by augmenting paths."""
        filled: dict[int, list[int]] = {need: [] for need in wanted}

        def place(wildcard: int, tried: set[int]) -> bool:
            for need, holders in filled.items():
                if need not in tried and (need == wildcard or need in self._stands_for[wildcard]):
                    tried.add(need)
                    if len(holders) < wanted[need]:
                        holders.append(wildcard)
                        return True
                    for index, holder in enumerate(holders):
                        if place(holder, tried):
                            holders[index] = wildcard
                            return True
            return False

        # A search that fails changes nothing, so the needs that it tried stay dead ends.
        dead_ends: set[int] = set()
        for wildcard in wildcards:
            if not place(wildcard, tried := set(dead_ends)):
                dead_ends = tried
        return sum(map(len, filled.values()))
