"""The means that lays rows along the inner edges of a rectangle of square tiles."""

from math import isqrt
from random import Random

from deckgen.deck.games.pieces import Batch, Piece
from deckgen.deck.games.rows import Side
from deckgen.source.schema import Id, Model

# Anticlockwise, so that a quarter turn moves each edge on by one.
EDGES = ("bottom", "right", "top", "left")
_BOTTOM, _RIGHT, _TOP, _LEFT = range(4)

# A tile and one of its edges, then its neighbour and the edge that they share.
_Joint = tuple[int, int, int, int]


class Tiles(Model):
    """The two columns that meet at each joint."""

    one: Id
    other: Id


def tiles(batch: Batch, options: Tiles) -> list[Piece]:
    """The rows join all the tiles up, so different rows leave only one solution."""
    names, random = [batch.column(options.one), batch.column(options.other)], batch.random("tiles")
    down, across = shape_for(len(batch.rows))
    joints = _joints(down, across, len(batch.rows), random)
    edges: list[dict[int, dict[str, Side | None]]] = [{} for _ in range(down * across)]
    ties: list[set[str]] = [set() for _ in edges]
    for row, joint in zip(batch.rows, joints, strict=True):
        for name, (tile, edge) in zip(random.sample(names, 2), (joint[:2], joint[2:]), strict=True):
            edges[tile][edge] = {name: row.sides.get(name)}
            ties[tile].add(row.id)
    batch.facts |= {"down": down, "across": across}
    batch.facts["gaps"] = _count(down, across) - len(joints)
    places = {row.id: row.place for row in batch.rows}
    # Numbered by chance, as an id can be seen when a lost tile is printed again.
    numbers = random.sample(range(1, len(edges) + 1), len(edges))
    pieces = []
    for tile, number in enumerate(numbers):
        turns = random.randrange(4)
        values = {name: edges[tile].get((edge + turns) % 4) for edge, name in enumerate(EDGES)}
        place = places[min(ties[tile])]
        pieces.append(
            Piece(str(number), place, values, frozenset(ties[tile]), 90 * turns, tile // across)
        )
    return pieces


def shape_for(rows: int) -> tuple[int, int]:
    """The tiles down and across: the fewest, near to a square, with a joint for each row."""
    shapes = [(d, d + more) for d in range(1, isqrt(rows) + 2) for more in (0, 1, 2)]
    fitting = [(d, a) for d, a in shapes if d * a - 1 <= rows <= _count(d, a)]
    return min(fitting, key=lambda shape: (shape[0] * shape[1], shape[1] - shape[0]))


def _count(down: int, across: int) -> int:
    return 2 * down * across - down - across


def _joints(down: int, across: int, wanted: int, random: Random) -> list[_Joint]:
    """So many of the rectangle's joints, in any order, among them a tree that spans it."""
    joints = [(n, _RIGHT, n + 1, _LEFT) for n in range(down * across) if (n + 1) % across]
    joints += [(n, _BOTTOM, n + across, _TOP) for n in range((down - 1) * across)]
    random.shuffle(joints)
    islands = list(range(down * across))
    tree, spare = list[_Joint](), list[_Joint]()
    for joint in joints:
        one, other = islands[joint[0]], islands[joint[2]]
        (spare if one == other else tree).append(joint)
        islands = [one if each == other else each for each in islands]
    return random.sample((tree + spare)[:wanted], wanted)
