"""Split a long list into sets, share cards among a class, and jumble them for the sheet."""

from collections.abc import Sequence
from math import ceil, dist
from random import Random
from string import ascii_uppercase

from deckgen.deck.games.rows import Row, grouped
from deckgen.source.schema import Invalid, read_color

# Cards this far apart in the file may be neighbours on a sheet, or lie one above the other.
_NEAR = (1, 2, 3, 4)
_TRIES = 30
_SET_COLORS = ("#1d5fc4", "#15803d", "#c2410c", "#6d28a8", "#be185d", "#0e7490", "#8a6d00")


def split(rows: list[Row], most: int, together: str | None, spread: bool) -> list[list[Row]]:
    """The fewest sets, as even as can be, in the list's order or else dealt in turn."""
    if spread:
        count = ceil(len(rows) / most)
        return [rows[first::count] for first in range(count)]
    sets: list[list[Row]] = [[]]
    left = len(rows)
    for group in grouped(rows, together or ""):
        share = ceil(left / ceil(left / most))
        if sets[-1] and (len(sets[-1]) >= share or len(sets[-1]) + len(group) > most):
            left -= len(sets[-1])
            sets.append([])
        sets[-1] += group
    return sets


def letter(index: int) -> str:
    before, last = divmod(index, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def set_color(index: int, first: str) -> str:
    """For a set after the first, whose colour as written is `first`."""
    try:
        own = bytes.fromhex(read_color(first)[1:])
    except Invalid:
        own = bytes(3)
    nearest = min(_SET_COLORS, key=lambda color: dist(bytes.fromhex(color[1:]), own))
    others = [color for color in _SET_COLORS if color != nearest]
    return others[(index - 1) % len(others)]


def share_out(cards: int, seats: int, pupils: int | None) -> dict[str, int]:
    """Facts for a game's notes. All are 0 if the size of the class is not known."""
    facts = dict.fromkeys(("pupils", "each", "several", "more", "extra", "sharing", "crowd"), 0)
    if pupils and pupils <= cards:
        each, extra = divmod(cards, pupils)
        facts |= {"each": each, "several": int(each > 1), "more": each + 1, "extra": extra}
    elif pupils and pupils <= 2 * cards:
        facts["sharing"] = pupils - cards
    elif pupils:
        facts["crowd"] = ceil(pupils / cards)
    return facts | {"pupils": pupils or 0, "groups": ceil((pupils or 0) / seats) if seats else 0}


def jumbled(ties: Sequence[frozenset[str]], random: Random) -> list[int]:
    """An order for cards in which, as far as can be, none lies near one that it is tied to."""
    order = random.sample(range(len(ties)), len(ties))

    def closeness(at: int) -> int:
        near = ((at + sign * step, step) for step in _NEAR for sign in (1, -1))
        return sum(
            10 if step == 1 else 1
            for other, step in near
            if 0 <= other < len(order) and ties[order[at]] & ties[order[other]]
        )

    for at in [*range(len(order))] * 2:
        for _ in range(_TRIES):
            if not closeness(at):
                break
            other = random.randrange(len(order))
            before = closeness(at) + closeness(other)
            order[at], order[other] = order[other], order[at]
            if closeness(at) + closeness(other) > before:
                order[at], order[other] = order[other], order[at]
    return order
