"""A column of a list prints as one design: what its faces share is settled by seeing them all."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from deckgen.faces.content import Content

_LONGEST_NAME = 30  # Characters. More is a sentence.
_LONGEST_FIGURE = 16
_LONGEST_OPTION_LABEL = 2
_FORMULA_MARKS = ("$", "\\(", "\\ce{", "^", "~", "=")
_LONGEST_SUM = 12
_UNPRINTED = re.compile(r"\\[a-zA-Z]+|\\[()]|[${}^~_]")
# The faces that are tried for size: so many from all through a long list, and its fullest.
_SAMPLE, _FULLEST = 150, 50
COMFORTABLE = 14  # Points.


@dataclass(frozen=True)
class Column:
    """The conditions that hold for all its faces, and the size of type in each part."""

    flags: frozenset[str] = frozenset()
    sizes: Mapping[str, float] = field(default_factory=dict)


def survey(
    faces: Sequence[Content], type_sizes: Callable[[Content, Column], Mapping[str, float]]
) -> Column:
    """`type_sizes` gives the largest type that fits each part of one face."""
    unsized = Column(frozenset(_flags(faces)))
    by_length = sorted(faces, key=_length, reverse=True)
    sample = by_length[:: max(1, len(faces) // _SAMPLE)]
    tried = {face: type_sizes(face, unsized) for face in {*sample, *by_length[:_FULLEST]}}
    typical: dict[str, list[float]] = defaultdict(list)
    for face in sample:
        for part, size in tried[face].items():
            typical[part].append(size)
    sizes = {}
    for part, found in typical.items():
        least = _least_shared(sorted(found)[min(len(found) - 1, max(1, len(found) // 10))])
        sizes[part] = min(each[part] for each in tried.values() if each.get(part, 0) >= least)
    return Column(unsized.flags, sizes)


def _least_shared(usual: float) -> float:
    """How far one face may bring down the size that nine in ten can have. Large type gives more."""
    return min(max(COMFORTABLE, 0.45 * usual), 0.65 * usual)


def _flags(faces: Sequence[Content]) -> Iterator[str]:
    titles = _markups(faces, "title")
    if _often([len(t) > _LONGEST_NAME or any(m in t for m in _FORMULA_MARKS) for t in titles]):
        yield "running text"
        if not _often([len(_UNPRINTED.sub("", each)) > _LONGEST_SUM for each in titles]):
            yield "short formulas"
    if _often([each.count("\n") > 1 for each in _markups(faces, "text") or titles]):
        yield "several lines"
    rows = [row for face in faces for _, row in face.labelled]
    labels = _markups(rows, "label")
    if len(labels) < len(rows):
        yield "long values"  # With no label to stand opposite, a value is centred.
    elif labels and all(len(label) <= _LONGEST_OPTION_LABEL for label in labels):
        yield "short labels"
    elif any(len(value) > _LONGEST_FIGURE for value in _markups(rows, "text")):
        yield "long values"


def _markups(faces: Sequence[Content], name: str) -> list[str]:
    parts = (part for face in faces for part in (face, *dict(face.panels).values()))
    return [part.texts[name].markup for part in parts if name in part.texts]


def _often(answers: list[bool]) -> bool:
    return 4 * sum(answers) > len(answers)


def _length(face: Content) -> int:
    texts = (each for _, words in face.words for each in (words, words.second) if each)
    inner = (_length(panel) for _, panel in face.panels)
    return sum(len(each.markup) for each in texts) + max(inner, default=0)
