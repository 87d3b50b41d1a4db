"""Filling lines, first come first served. Widths are in ems."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from enum import IntEnum

from deckgen.typeset.breaks import Break, breaks_inside, grapheme_ends
from deckgen.typeset.line import Line
from deckgen.typeset.paragraph import Paragraph

TOLERANCE = 1e-9  # Text set to its own measured width must not wrap through rounding.
_ESTIMATE_ERROR = 0.3  # What kerning and joining can change at the ends of a line.


class LongWords(IntEnum):
    """What may be done to a word that is wider than a whole line."""

    KEEP = 0
    HYPHENATE = 1
    CUT = 2


def wrap(paragraph: Paragraph, width: float, long_words: LongWords) -> list[Line]:
    """Break a paragraph into lines. What cannot be divided overflows a line of its own."""
    width += TOLERANCE
    if (whole := paragraph.line(0, len(paragraph.text))).width <= width:
        return [whole]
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
        near = _near_enough(paragraph, start, choices, width)
        for choice in reversed(near):
            if paragraph.line(start, *choice).width <= width:
                return choice
        narrowest = min([narrowest, *near])
    return narrowest


def _choices(
    paragraph: Paragraph, start: int, word: int, long_words: LongWords
) -> Iterator[Iterable[Break]]:
    """Places to end a line that starts in the given word, from the best kind to the worst."""
    ends = paragraph.word_ends
    yield map(Break, ends[word:])
    if long_words >= LongWords.HYPHENATE:
        word_start = ends[word - 1] if word else 0
        points = breaks_inside(paragraph.text[word_start : ends[word]], paragraph.language)
        yield [Break(word_start + at, hyphen) for at, hyphen in points if word_start + at > start]
    if long_words >= LongWords.CUT:
        rest = paragraph.text[start : ends[word]].rstrip(" ")
        yield [Break(start + end) for end in grapheme_ends(rest)[:-1]]


def _near_enough(
    paragraph: Paragraph, start: int, choices: Iterable[Break], width: float
) -> list[Break]:
    """The choices worth shaping: the first, and those estimated to fit or very nearly."""
    near: list[Break] = []
    for choice in choices:
        if near and paragraph.estimate_width(start, choice.position) > width + _ESTIMATE_ERROR:
            break
        near.append(choice)
    return near
