"""Ways to settle a bill with cards, when no change is given. `worth` is each card's."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

MOST_LISTED = 200
# Above this, the table of sums that finds the cheapest payment is too wide.
_EXACT_UP_TO = 100_000


def _trimmed(cards: Sequence[int], worth: dict[int, int], bill: int) -> list[int]:
    """The first cards that are enough, without any that can be spared."""
    taken, spare = [], -bill
    for card in cards:
        taken.append(card)
        if (spare := spare + worth[card]) >= 0:
            break
    kept = []
    for card in taken:
        if worth[card] <= spare:
            spare -= worth[card]
        else:
            kept.append(card)
    return kept


def cheapest_payment(
    bill: int, worth: dict[int, int], face: Sequence[int] | dict[int, int], precious: Sequence[bool]
) -> list[int]:
    """Overpays least, and then spares the designs that are `precious`."""
    cards = sorted(worth, key=lambda card: precious[face[card]])
    if sum(worth.values()) > _EXACT_UP_TO:
        return _trimmed(sorted(cards, key=worth.__getitem__), worth, bill)
    # Bit n of sums[k] is set if some of the first k cards make exactly n.
    sums = [1]
    for card in cards:
        sums.append(sums[-1] | sums[-1] << worth[card])
    enough = sums.pop() >> bill
    total = bill + (enough & -enough).bit_length() - 1
    paid = []
    for card in reversed(cards):
        if not sums.pop() >> total & 1:
            paid.append(card)
            total -= worth[card]
    return paid


def minimal_payments(bill: int, worth: dict[int, int]) -> list[list[int]]:
    """One payment for each mix of values from which no card can be spared."""
    by_worth = defaultdict(list)
    for card, value in worth.items():
        by_worth[value].append(card)
    groups = sorted(by_worth.items(), reverse=True)
    # What the groups from each one on are worth together.
    rest = [*accumulate((value * len(cards) for value, cards in groups[::-1]), initial=0)][::-1]
    found: list[list[int]] = []
    # Depth first: the cards so far, what is owed, the next group, and the most to take from it.
    waiting: list[tuple[list[int], int, int, int]] = [([], bill, 0, len(worth))]
    while waiting and len(found) < MOST_LISTED:
        paid, owed, index, most = waiting.pop()
        if owed <= 0:
            found.append(paid)
        elif rest[index] >= owed:
            value, cards = groups[index]
            count = min(-(-owed // value), len(cards), most)
            if count * value + rest[index + 1] >= owed:
                waiting += [(paid, owed, index, count - 1)] if count else []
                more = paid + cards[:count] if count else paid
                waiting.append((more, owed - count * value, index + 1, len(worth)))
    return found
