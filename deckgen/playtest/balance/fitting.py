"""Weighted least squares, for the few dozen noisy trials of a search."""

from collections.abc import Sequence
from operator import mul

# A point, what was measured there, and how many games that rests on.
Sample = tuple[Sequence[float], float, float]


# The variance of one game's win or loss, roughly.
_NOISE = 0.2


def fit(samples: Sequence[Sample], likely: Sequence[float]) -> list[float]:
    """The best plane's intercept and slopes.

    `likely` is how steep each slope may be expected to be. One that the games leave in doubt is
    drawn toward flat, so that the search does not chase luck.
    """
    size = len(samples[0][0]) + 1
    rows = [[0.0] * (size + 1) for _ in range(size)]
    for point, value, weight in samples:
        terms = [1, *point, value]
        for row, term in zip(rows, terms, strict=False):
            for column, other in enumerate(terms):
                row[column] += weight * term * other
    for index in range(1, size):
        rows[index][index] += rows[0][0] * 1e-5 + _NOISE / likely[index - 1] ** 2
    # The matrix is positive definite, so elimination needs no pivoting.
    for index, pivot in enumerate(rows):
        pivot[:] = [each / pivot[index] for each in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [each - row[index] * part for each, part in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def predict(plane: Sequence[float], point: Sequence[float]) -> float:
    return plane[0] + float(sum(map(mul, plane[1:], point)))
