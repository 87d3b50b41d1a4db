"""Weighted least squares, for the few dozen noisy trials of a search."""

from collections.abc import Sequence

# A point, what was measured there, and how many games that rests on.
Sample = tuple[Sequence[float], float, float]


def fit(samples: Sequence[Sample]) -> list[float]:
    """The best plane's intercept and slopes. A light ridge flattens what the data leave open."""
    size = len(samples[0][0]) + 1
    rows = [[0.0] * (size + 1) for _ in range(size)]
    for point, value, weight in samples:
        terms = [1, *point, value]
        for row, term in zip(rows, terms, strict=False):
            for column, other in enumerate(terms):
                row[column] += weight * term * other
    for index in range(1, size):
        rows[index][index] += rows[0][0] * 1e-5
    # The matrix is positive definite, so elimination needs no pivoting.
    for index, pivot in enumerate(rows):
        pivot[:] = [each / pivot[index] for each in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [each - row[index] * part for each, part in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def predict(plane: Sequence[float], point: Sequence[float]) -> float:
    return plane[0] + sum(slope * x for slope, x in zip(plane[1:], point, strict=True))
