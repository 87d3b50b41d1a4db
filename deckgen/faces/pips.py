"""Where the pips of a playing card go."""

from math import ceil, sqrt

MAX_PIPS = 100

_THIRDS = (0, 1 / 3, 2 / 3, 1)
# For each count, how far down its pips are: in both side columns, and in the middle one.
_TRADITIONAL: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (0, 1)),
    3: ((), (0, 0.5, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (0.5,)),
    6: ((0, 0.5, 1), ()),
    7: ((0, 0.5, 1), (0.25,)),
    8: ((0, 0.5, 1), (0.25, 0.75)),
    9: (_THIRDS, (0.5,)),
    10: (_THIRDS, (1 / 6, 5 / 6)),
}


def pip_places(count: int, width: float, height: float) -> tuple[float, list[tuple[float, float]]]:
    """The size of a pip, and each one's centre from the top left of the box."""
    if count == 1:
        return min(width, height) * 0.9, [(width / 2, height / 2)]
    if width > height:
        size, places = pip_places(count, height, width)
        return size, [(x, y) for y, x in places]
    if count in _TRADITIONAL:
        sides, middle = _TRADITIONAL[count]
        size = min(width / 2.6, height / 4.2)
        shares = [(x, y) for x in (0, 1) for y in sides] + [(0.5, y) for y in middle]
        return size, [
            (size / 2 + x * (width - size), size / 2 + y * (height - size)) for x, y in shares
        ]
    columns = ceil(sqrt(count * width / height)) if width else 1
    rows = ceil(count / columns)
    places = []
    for row in range(rows):
        filled = min(columns, count - row * columns)
        across = ((n + 0.5 + (columns - filled) / 2) * width / columns for n in range(filled))
        places += [(x, (row + 0.5) * height / rows) for x in across]
    return min(width / columns, height / rows), places
