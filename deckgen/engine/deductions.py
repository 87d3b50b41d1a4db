"""What the whole table can tell about a hidden hand, from what its owner has done.

A hand is described by sets of designs, each of which holds a different one of its cards. They are
tied to no particular cards, because nobody else can tell which card of a hand is which.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from deckgen.rules.kernel import NOTHING

Designs: TypeAlias = frozenset[int]

_MOST_WAITING = 8


class Deduction(NamedTuple):
    sets: tuple[Designs, ...] = ()
    # Cards that have left unseen, each with its design if it was shown later, or else NOTHING.
    gone: tuple[tuple[int, int], ...] = ()

    def losing(self, card: int, design: int) -> "Deduction":
        is_unseen = design == NOTHING
        if is_unseen and len(self.gone) < _MOST_WAITING:
            return Deduction(self.sets, (*self.gone, (card, design)))
        return Deduction(tuple(self.remaining([design])))

    def showing(self, designs: dict[int, int]) -> "Deduction":
        """Cards are often handed over first, and shown afterwards."""
        gone = tuple((card, designs.get(card, design)) for card, design in self.gone)
        return Deduction(self.sets, gone)

    def remaining(self, apart_from: Iterable[int] = ()) -> list[Designs]:
        """The sets for the cards that are still there, but for some cards of these designs."""
        sets = list(self.sets)
        for design in (*(design for _, design in self.gone), *apart_from):
            sets = _without(sets, None if design == NOTHING else frozenset([design]))
        return sets

    def lacking(self, designs: Designs, cards: int, every: Designs) -> "Deduction":
        sets = self.remaining()
        sets += [every] * (cards - len(sets))
        return Deduction(tuple(each - designs for each in sets))

    def having(self, designs: Designs) -> "Deduction":
        sets = self.remaining()
        if not any(each <= designs for each in sets):
            sets = [*_without(sets, designs), designs]
        return Deduction(tuple(sets))


def _without(sets: list[Designs], designs: Designs | None) -> list[Designs]:
    """What is still certain, with one card taken away: one of these designs, or else of any.

    The narrowest set that could be its own is dropped. If it was another's, the card of the dropped
    set takes its place there, so the others that could be are widened to allow for that.
    """
    could_be = [designs is None or not each.isdisjoint(designs) for each in sets]
    if not any(could_be):
        return sets
    _, dropped = min((len(each), n) for n, each in enumerate(sets) if could_be[n])
    narrowest = sets[dropped]
    return [
        each | narrowest if could_be[n] and not narrowest <= each else each
        for n, each in enumerate(sets)
        if n != dropped
    ]
