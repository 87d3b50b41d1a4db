"""What the picture of the table shows: whose each pile is, how it lies, and what it is called."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from math import ceil, sqrt
from typing import Literal

from deckgen.booklet.words import WORDS
from deckgen.deck.model import Card
from deckgen.deck.secrets import Secrets
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError
from deckgen.engine.deeds import stacks
from deckgen.engine.engine import Engine
from deckgen.engine.narration import capital, player_name
from deckgen.playtest.opening import Opening, opening_of
from deckgen.rules.kernel import NOTHING
from deckgen.rules.model import BOX

_MOST_SPREAD = 8  # Face-up cards of more designs than this are drawn as one stack.
_MOST_SEATS, _MOST_LAID, _EMPTY_PLACES = 8, 64, 2


@dataclass(frozen=True)
class Heap:
    """Cards that lie together, with the top last. With none, it is an empty place."""

    cards: tuple[Card, ...]
    # A plain side stands in for one that would give an answer away.
    side: Literal["front", "back", "plain"] = "front"
    fanned: bool = False
    label: str = ""


@dataclass(frozen=True)
class PileSpot:
    """A pile's heaps stand in rows of `across`, or in as few rows as fit."""

    title: str
    note: str
    heaps: tuple[Heap, ...]
    across: int = 0


@dataclass(frozen=True)
class TablePlan:
    """`seats` run clockwise, each with its player's name."""

    caption: str
    middle: tuple[PileSpot, ...]
    seats: tuple[tuple[str, tuple[PileSpot, ...]], ...]


def table_plan(wording: Wording) -> TablePlan | None:
    """None if there are no rules, or they fail before the first turn."""
    try:
        opening = opening_of(Engine(wording.deck)) if wording.deck.rules else None
    except DeckError:
        return None
    if opening is None:
        return None
    planner, players = _Planner(wording, opening), opening.board.players
    middle = tuple(planner.spots(NOTHING))
    seats = tuple(
        (player_name(wording, seat), tuple(planner.spots(seat)))
        for seat in range(min(players, _MOST_SEATS))
    )
    if players == 1:
        middle, seats = middle + seats[0][1], ()
    if not (middle or any(spots for _, spots in seats)):
        return None
    key = "table.dealt" if opening.board.rules.spec.rounds else "table.start"
    return TablePlan(wording.say(WORDS[key], count=players), middle, seats)


class _Planner:
    def __init__(self, wording: Wording, opening: Opening) -> None:
        self._wording, self._opening, self._board = wording, opening, opening.board
        self._secrets, self._piles = Secrets(wording.deck), opening.board.rules.piles
        self._stacks = stacks(opening.board) | {"discard"}

    def spots(self, seat: int) -> Iterator[PileSpot]:
        cards = self._wording.deck.cards
        piles = zip(self._board.program.piles, self._opening.piles, strict=True)
        own = ((holder, [cards[n] for n in held]) for holder, held in piles if holder.seat == seat)
        for name, group in groupby(own, lambda pair: pair[0].name):
            by_value = {holder.value: held for holder, held in group}
            if self._is_drawn(name, any(by_value.values())):
                yield self._spot(name, by_value)

    def _is_drawn(self, name: str, has_cards: bool) -> bool:
        """Not the box, a pile that the author leaves out, or a pack that has all been dealt."""
        pile = self._piles[name]
        if any(name == each.refill_from for each in self._piles.values()):
            return True
        is_left_out = pile.text is not None and not self._wording.prose(pile.text)
        is_dealt = not has_cards and bool(self._board.piles[self._board.pile(name)])
        return not (name == BOX or is_left_out or is_dealt)

    def _spot(self, name: str, by_value: dict[str | None, list[Card]]) -> PileSpot:
        pile, say = self._piles[name], self._wording.say
        title = capital(self._wording.holder_title(name))
        counts = {len(held) for held in by_value.values()}
        note = say(WORDS[f"lies.{pile.seen_by}"], count=sum(map(len, by_value.values())))
        if counts == {0}:
            note = say(WORDS["lies.empty"])
        if pile.many and counts == {0}:
            return PileSpot(title, note, (Heap(()),) * _EMPTY_PLACES)
        if None in by_value and pile.layout in ("row", "grid") and 0 < min(counts) <= _MOST_LAID:
            held = by_value[None]
            laid = tuple(Heap((card,), self._side(name, held)) for card in held)
            across = pile.columns or (ceil(sqrt(len(held))) if pile.layout == "grid" else 0)
            return PileSpot(title, note, laid, across)
        if None in by_value:
            return PileSpot(title, note, self._heaps(name, by_value[None]))
        if len(counts) == 1 and counts != {0}:
            note = say(
                WORDS["lies.each"], cards=say(WORDS[f"lies.{pile.seen_by}"], count=min(counts))
            )
        heaps = (
            Heap(tuple(held), self._side(name, held), label=self._label(name, value))
            for value, held in by_value.items()
            if value is not None
        )
        return PileSpot(title, note, tuple(heaps))

    def _label(self, name: str, value: str) -> str:
        trait = self._board.rules.per(name)
        return self._wording.label(value, trait) if trait else value

    def _heaps(self, name: str, cards: list[Card]) -> tuple[Heap, ...]:
        pile, side, copies = self._piles[name], self._side(name, cards), Counter(reversed(cards))
        is_held = name == "hand" or pile.seen_by not in ("everyone", "nobody")
        is_spread = side == "front" and not is_held and name not in self._stacks
        if is_spread and 0 < len(copies) <= _MOST_SPREAD:
            return tuple(Heap((card,) * count) for card, count in copies.items())
        return (Heap(tuple(cards), side, fanned=is_held),)

    def _side(self, name: str, cards: list[Card]) -> Literal["front", "back", "plain"]:
        if (
            self._piles[name].seen_by not in ("nobody", "owner")
            and self._piles[name].side == "front"
        ):
            return "front"
        return "back" if self._secrets.cards.isdisjoint(cards) else "plain"
