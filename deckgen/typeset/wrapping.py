"""Filling lines, first come first served. Widths are in ems."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import takewhile

from .breaks import Break, breaks_inside, grapheme_ends
from .line import Line
from .paragraph import Paragraph

TOLERANCE = 1e-9  # Text set to its own measured width must not wrap through rounding.


class LongWords(IntEnum):
    """What may be done to a word that is wider than a whole line."""

    KEEP = 0
    HYPHENATE = 1
    CUT = 2


def wrap(paragraph: Paragraph, width: float, long_words: LongWords) -> list[Line]:
    """Break a paragraph into lines. What cannot be divided overflows a line of its own."""
    width += TOLERANCE
    lines = []
    start = 0
    while True:
        end = _line_end(paragraph, start, width, long_words)
        lines.append(paragraph.line(start, *end))
        start = end.position
        if start >= len(paragraph.text):
            return lines


def _line_end(paragraph: Paragraph, start: int, width: float, long_words: LongWords) -> Break:
    ends = paragraph.word_ends
    index = bisect_right(ends, start)
    if index == len(ends):
        return Break(start)
    narrowest = Break(ends[index])
    for choices in _choices(paragraph, start, index, long_words):
        if found := _last_that_fits(paragraph, start, choices, width):
            return found
        narrowest = min([narrowest, *choices[:1]])
    return narrowest


def _choices(
    paragraph: Paragraph, start: int, word: int, long_words: LongWords
) -> Iterator[list[Break]]:
    """Places to end a line that starts in the given word, from the best kind to the worst."""
    ends = paragraph.word_ends
    yield [Break(end) for end in ends[word:]]
    if long_words >= LongWords.HYPHENATE:
        word_start = ends[word - 1] if word else 0
        points = breaks_inside(paragraph.text[word_start : ends[word]], paragraph.language)
        yield [Break(word_start + at, hyphen) for at, hyphen in points if word_start + at > start]
    if long_words >= LongWords.CUT:
        rest = paragraph.text[start : ends[word]].rstrip(" ")
        yield [Break(start + end) for end in grapheme_ends(rest)[:-1]]


def _last_that_fits(
    paragraph: Paragraph, start: int, choices: Sequence[Break], width: float
) -> Break | None:
    # Estimates pick the candidates, a little generously; shaping the line has the last word.
    def is_near(choice: Break) -> bool:
        return paragraph.estimate_width(start, choice.position) <= width + 0.3

    for choice in reversed(list(takewhile(is_near, choices)) or choices[:1]):
        if paragraph.line(start, *choice).width <= width:
            return choice
    return None
