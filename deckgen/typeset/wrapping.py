"""Filling lines, first come first served. Widths are in ems."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from enum import IntEnum

from deckgen.typeset.breaks import Break, breaks_inside, cuts_inside
from deckgen.typeset.line import Line
from deckgen.typeset.paragraph import Paragraph

TOLERANCE = 1e-9  # Text set to its own measured width must not wrap through rounding.
# What kerning and joining change at the ends of a line: as a rule, and at most.
_ESTIMATE_ERROR, _WORST_ERROR = 0.3, 3.0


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
    word = bisect_right(paragraph.word_ends, start)
    if word == len(paragraph.word_ends):
        return Break(start)
    narrowest = Break(paragraph.word_ends[word])
    for choices in _choices(paragraph, start, word, long_words):
        near = _near_enough(paragraph, start, choices, width)
        for choice in reversed(near):
            # Shaping the rest of a very long word again for every line would take quadratic time.
            hopeless = paragraph.estimate_width(start, choice.position) > width + _WORST_ERROR
            if not hopeless and paragraph.line(start, *choice).width <= width:
                return choice
        narrowest = min([narrowest, *near])
    return narrowest


def _choices(
    paragraph: Paragraph, start: int, word: int, long_words: LongWords
) -> Iterator[Iterable[Break]]:
    """Places to end a line that starts in the given word, from the best kind to the worst."""
    ends = paragraph.word_ends
    yield (Break(ends[index]) for index in range(word, len(ends)))
    for allowed, find in (LongWords.HYPHENATE, breaks_inside), (LongWords.CUT, cuts_inside):
        if long_words >= allowed:
            breaks = paragraph.divisions(word, find)
            first = bisect_right(breaks, Break(start, hyphen=True))
            yield map(breaks.__getitem__, range(first, len(breaks)))


def _near_enough(
    paragraph: Paragraph, start: int, choices: Iterable[Break], width: float
) -> list[Break]:
    """The choices worth shaping: the first, and those estimated to fit or very nearly."""
    near: list[Break] = []
    previous = None
    for choice in choices:
        estimate = paragraph.estimate_width(start, choice.position)
        if near and estimate > width + _ESTIMATE_ERROR:
            break
        if estimate == previous and choice.hyphen:  # A row of soft hyphens is one choice.
            near.pop()
        near.append(choice)
        previous = estimate
    return near
