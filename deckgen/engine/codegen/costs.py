"""What generated code is charged against MAX_WORK, as far as that is known before a game."""

from itertools import islice

from deckgen.engine.faults import MAX_ITEMS
from deckgen.rules import kernel as k
from deckgen.rules.schema import MAX_PLAYERS

# Counting has a cost too. Going through a list that cannot be longer than this has a flat price.
SHORT = 128
# Over a short list, a fold's own price covers a body that costs no more than this.
LIGHT = 12
# A block of no more nodes than this is paid for by the block around it.
_SMALL = 60
_PRICES: dict[object, int] = {k.Move: 30, k.SetCounter: 15, k.Choose: 50, k.PickAtRandom: 40}
_PRICES |= {k.Fold: 60, "in": 10, "top_few": 15, "join": 15, "missing": 60}


def is_small(block: k.Block) -> bool:
    return next(islice(k.parts(block), _SMALL, None), None) is None


def price(node: object) -> int:
    """The work of one pass through a node, without the loops and blocks that pay their own."""
    inside = k.children(node)
    if isinstance(node, k.If):
        inside = [node.condition, *filter(is_small, (node.then, node.otherwise))]
    elif isinstance(node, k.Fold | k.ForEach):
        inside = [node.items]
    elif isinstance(node, k.Repeat):
        inside = [node.condition]
    elif isinstance(node, k.Section | k.Sealed):
        inside = [*filter(is_small, [node.body])]
    elif isinstance(node, k.Branch):
        inside = [node.when, *filter(None, [node.among]), *filter(is_small, [node.body])]
    own = _PRICES.get(node.name if isinstance(node, k.Op) else type(node), 1)
    return own + sum(map(price, inside))


def longest(items: k.Expr, cards: int) -> int:
    """The most entries that a list can have, in a deck of so many cards."""
    match items:
        case k.Const(tuple(entries)):
            return len(entries)
        case k.Op("list" | "single"):
            return len(items.args)
        case k.ByDesign():
            return max(len(row) if isinstance(row, tuple) else 0 for row in items.table)
        case k.Op("players" | "opponents" | "seats"):
            return MAX_PLAYERS
        case k.Op("contents"):
            return cards
        case k.Op("join", lists):
            return sum(longest(each, cards) for each in lists)
        case k.Op("distinct" | "top_few", (source, *_)) | k.Fold(items=source):
            return longest(source, cards)
    return MAX_ITEMS
