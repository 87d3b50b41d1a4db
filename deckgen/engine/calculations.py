"""The kernel's calculations: ranges, sets, runs and groups. Each pays for its own work."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise
from math import comb
from typing import Any, assert_never

from deckgen.diagnostics import Place
from deckgen.engine.faults import MAX_ITEMS, fault
from deckgen.engine.position import Position
from deckgen.rules.kernel import Calculation


def calculate(position: Position, name: Calculation, place: Place, *args: Any) -> Any:
    first = args[0]
    position.spend(20 if isinstance(first, int) else 20 + 4 * len(first), place)
    match name:
        case "range":
            _allow(args[1] - first + 1, position, place)
            return tuple(range(first, args[1] + 1))
        case "odds":
            right = min(max(first, 0), 100)
            return (1,) * right + (0,) * (100 - right)
        case "different":
            return len(set(first))
        case "largest_set":
            return max(Counter(first).values(), default=0)
        case "sets":
            return sum(count // max(args[1], 1) for count in Counter(first).values())
        case "in_sets":
            return _in_sets(first, args[1], max(args[2], 1))
        case "longest_run":
            return _longest_run(set(first), args[1])
        case "in_order":
            return all(a <= b for a, b in pairwise(first))
        case "groups":
            return _groups(first, range(max(args[1], 0), args[2] + 1), args[3:], position, place)
        case "leftover":
            return _leftover(dict(zip(first, args[1], strict=True)), args[2], position, place)
    assert_never(name)


def _allow(entries: int, position: Position, place: Place) -> None:
    if entries > MAX_ITEMS:
        fault("range", place)
    position.spend(4 * max(entries, 0), place)


def _in_sets(items: Sequence[int], values: Sequence[int], size: int) -> tuple[int, ...]:
    """The items that make up whole sets, set by set."""
    alike: dict[int, list[int]] = defaultdict(list)
    for item, value in zip(items, values, strict=True):
        alike[value].append(item)
    return tuple(item for some in alike.values() for item in some[: len(some) // size * size])


def _longest_run(ranks: set[int], either_end: Sequence[int]) -> int:
    """`either_end` is empty, or a rank and the other place where it can stand."""
    longest = length = 0
    for rank in sorted(ranks):
        length = length + 1 if rank - 1 in ranks else 1
        longest = max(longest, length)
    if either_end and either_end[0] in ranks:
        return max(longest, _longest_run(ranks - {either_end[0]} | {either_end[1]}, ()))
    return longest


def _groups(
    cards: Sequence[int],
    sizes: range,
    keys: Sequence[Sequence[int]],
    position: Position,
    place: Place,
) -> tuple[tuple[int, ...], ...]:
    """With `keys`, each a value for every card, only the groups that agree in one of them."""
    alike: dict[object, list[int]] = defaultdict(list)
    for number, values in enumerate(keys or [[0] * len(cards)]):
        for card, value in zip(cards, values, strict=True):
            alike[number, value].append(card)
    wanted = []
    total = 0
    for some in alike.values() or [[]]:
        for size in range(sizes.start, min(sizes.stop, len(some) + 1)):
            wanted.append((some, size))
            if (total := total + comb(len(some), size)) > MAX_ITEMS:
                fault("groups", place)
            position.spend(comb(len(some), size) * (size + 1), place)
    return tuple(dict.fromkeys(g for some, size in wanted for g in combinations(some, size)))


def _leftover(
    worth: dict[int, int], groups: Sequence[Sequence[int]], position: Position, place: Place
) -> int:
    """The least that the cards can be worth once groups that share no card are laid aside."""
    bits = {card: 1 << n for n, card in enumerate(worth)}
    # By the cards laid aside, what they are worth.
    laid = {0: 0}
    for group in groups:
        if all(card in bits for card in group):
            position.spend(4 * (len(laid) + len(group)), place)
            mask, saved = sum({bits[card] for card in group}), sum(map(worth.__getitem__, {*group}))
            laid |= {used | mask: total + saved for used, total in laid.items() if not used & mask}
            if len(laid) > MAX_ITEMS:
                fault("groups", place)
    return sum(worth.values()) - max(laid.values())
