"""Outlines and patterns as PDF paths, in a box whose bottom left is the origin, and pips."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, cos, hypot, pi, sin, sqrt

_ARC = 0.4477  # How far from its corner a Bézier handle lies, in radii, for a quarter circle.
_RAYS = 14
_ROUNDED = "%.3f %.3f m " + f"%.3f %.3f l {'%.3f ' * 6}c " * 4 + "h"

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


@lru_cache(maxsize=512)
def outline(shape: str, width: float, height: float, radius: float) -> str:
    if shape == "oval":
        return rounded_box(0, 0, width, height, width / 2, height / 2)
    if shape == "burst":
        return _star(width, height, (1, 0.62, 0.86, 0.6, 0.97, 0.64) * 4)
    if shape == "seal":
        return _star(width, height, (1, 0.9) * 20)
    if shape == "triangle":
        return _polygon([(0, 0), (width, 0), (width / 2, height)])
    if shape == "ribbon":
        notch = min(height, width) / 4
        right = (width, 0), (width - notch, height / 2), (width, height)
        return _polygon([(0, 0), *right, (0, height), (notch, height / 2)])
    radius = min(radius, width / 2, height / 2)
    return rounded_box(0, 0, width, height, radius, radius)


@lru_cache(maxsize=128)
def pattern(name: str, width: float, height: float, unit: float) -> str:
    """Operators that paint a pattern in the current colours. `unit` sets the size of its grain."""
    x, y = width / 2, height / 2
    if name == "rays":
        reach = hypot(x, y) * 1.05
        angles = [(n + 0.5) * pi / _RAYS for n in range(2 * _RAYS)]
        tips = [(x + reach * cos(angle), y + reach * sin(angle)) for angle in angles]
        return " ".join(_polygon([(x, y), *tips[n : n + 2]]) for n in range(0, len(tips), 2)) + " f"
    if name == "grid":
        step = 5 * unit
        across_at = (x % step + n * step for n in range(ceil(width / step)))
        up_at = (y % step + n * step for n in range(ceil(height / step)))
        lines = [f"{at:.2f} 0 m {at:.2f} {height:.2f} l" for at in across_at]
        lines += [f"0 {at:.2f} m {width:.2f} {at:.2f} l" for at in up_at]
        return f"{0.2 * unit:.2f} w {' '.join(lines)} S"
    # A dot is a line of no length with round ends. They fade to nothing before the box's sides.
    step, dots = max(4.4 * unit, max(width, height) / 60), []
    rows, columns = int(y / step * 2), int(x / step) + 1
    for row in range(-rows, rows + 1):
        for column in range(-columns, columns + 1):
            across, up = (column + row % 2 / 2) * step, row * step / 2
            far = ((abs(across) / x) ** 4 + (abs(up) / y) ** 4) ** 0.25 if x and y else 1
            if (size := min(0.66, 2.2 * (1 - far)) * step) > 0.08 * step:
                at = f"{x + across:.1f} {y + up:.1f}"
                dots.append(f"{size:.1f} w {at} m {x + across + 0.01:.2f} {y + up:.1f} l S")
    return "\n".join(dots)


def rounded_box(x: float, y: float, width: float, height: float, rx: float, ry: float) -> str:
    right, top = x + width, y + height
    if min(rx, ry) <= 0:
        return _polygon([(x, y), (right, y), (right, top), (x, top)])
    p, q = rx * _ARC, ry * _ARC
    numbers = (
        *(x + rx, y, right - rx, y, right - p, y, right, y + q, right, y + ry),
        *(right, top - ry, right, top - q, right - p, top, right - rx, top),
        *(x + rx, top, x + p, top, x, top - q, x, top - ry),
        *(x, y + ry, x, y + q, x + p, y, x + rx, y),
    )
    return _ROUNDED % numbers


def _star(width: float, height: float, reaches: tuple[float, ...]) -> str:
    step = 2 * pi / len(reaches)
    return _polygon(
        (width / 2 * (1 + reach * sin(n * step)), height / 2 * (1 + reach * cos(n * step)))
        for n, reach in enumerate(reaches)
    )


def _polygon(points: Iterable[tuple[float, float]]) -> str:
    first, *rest = (f"{x:.3f} {y:.3f}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l h"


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
