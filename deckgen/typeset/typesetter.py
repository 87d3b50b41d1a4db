"""Setting and fitting text in one language."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import ceil
from pathlib import Path

from deckgen.language import Language
from deckgen.pdf.typeface import Font
from deckgen.typeset.block import Block, line_pitch
from deckgen.typeset.emoji import Ink
from deckgen.typeset.errors import FONT_HOME, DoesNotFit, missing_glyph
from deckgen.typeset.fallback import Cut, FontLibrary
from deckgen.typeset.inline import InlinePicture
from deckgen.typeset.paragraph import Paragraph
from deckgen.typeset.spans import SpanReader
from deckgen.typeset.style import Family, Span, TextStyle
from deckgen.typeset.wrapping import LongWords, wrap

Text = str | Sequence[Span]

_SIZE_STEP = 0.25
_SURROGATE = re.compile("[\ud800-\udfff]")


class Typesetter:
    """Sets text, given as markup or as spans. Every method may raise MissingGlyph."""

    def __init__(
        self,
        language: str,
        font_folders: Sequence[Path] = (),
        chosen: Mapping[Family, str] | None = None,
        *,
        ink: Ink = "color",
        pictures: Mapping[str, InlinePicture] | None = None,
        font_home: str = FONT_HOME,
    ) -> None:
        """`chosen` names fonts, bundled or in `font_folders`, to use before any other.

        Raises UnknownFont, or BadFont for an unusable file in the folders, which need not exist.
        """
        self._language = Language.parse(language)
        self._library = FontLibrary(self._language, font_folders, chosen or {}, font_home)
        self.font_home = font_home
        self.right_to_left = self._language.right_to_left
        self.use(ink=ink, pictures=pictures or {})

    def use(self, *, ink: Ink, pictures: Mapping[str, InlinePicture]) -> None:
        """From now on, draw emoji in this ink, and one of these pictures for its `:name:`."""
        self._reader = SpanReader(self._language, self._library, ink, pictures)
        self._analysed = lru_cache(maxsize=1024)(self._analyse)

    @property
    def fonts_without_bold(self) -> list[Font]:
        """The fallback fonts in which bold letters have so far had to be set as plain ones."""
        return list(self._library.without_bold)

    def set(self, text: Text, style: TextStyle, width: float) -> Block:
        """Wrap text to a width. A word that is too long is hyphenated, or failing that cut."""
        return self._block(self._paragraphs(text, style), style, width, LongWords.CUT)

    def fit(
        self, text: Text, style: TextStyle, width: float, height: float, *, min_size: float = 7
    ) -> Block:
        """Set text as large as fits a box, hyphenating only if no size fits without."""
        paragraphs = self._paragraphs(text, style)
        block = self._block(paragraphs, style, width, LongWords.KEEP)
        if _fits(block, height):
            return block
        min_size = min(min_size, style.size)
        steps = ceil((style.size - min_size) / _SIZE_STEP)
        sizes = [style.size - step * _SIZE_STEP for step in range(steps)] + [min_size]
        for long_words in (LongWords.KEEP, LongWords.HYPHENATE):
            if largest := self._largest(paragraphs, style, sizes, width, height, long_words):
                return largest
        smallest = self._block(
            paragraphs, replace(style, size=min_size), width, LongWords.HYPHENATE
        )
        raise DoesNotFit(min_size, _fitting_share(smallest, height))

    def measure(self, text: Text, style: TextStyle) -> float:
        """The width that the text takes if nothing wraps."""
        lines = (p.line(0, len(p.text)) for p in self._paragraphs(text, style))
        return max((line.width for line in lines), default=0) * style.size

    def longest_word(self, text: Text, style: TextStyle) -> float:
        """The least width at which no word has to be divided."""
        words = (
            paragraph.line(start, end)
            for paragraph in self._paragraphs(text, style)
            for start, end in pairwise([0, *paragraph.word_ends])
        )
        return max((word.width for word in words), default=0) * style.size

    def _largest(
        self,
        paragraphs: list[Paragraph],
        style: TextStyle,
        sizes: list[float],
        width: float,
        height: float,
        long_words: LongWords,
    ) -> Block | None:
        def attempt(size: float) -> Block | None:
            block = self._block(paragraphs, replace(style, size=size), width, long_words)
            return block if _fits(block, height) else None

        index = bisect_left(sizes, True, key=lambda size: attempt(size) is not None)
        return attempt(sizes[index]) if index < len(sizes) else None

    def _block(
        self, paragraphs: list[Paragraph], style: TextStyle, width: float, long_words: LongWords
    ) -> Block:
        lines = tuple(line for p in paragraphs for line in wrap(p, width / style.size, long_words))
        return Block(lines, style, width, self.right_to_left, line_pitch(lines, style))

    def _paragraphs(self, text: Text, style: TextStyle) -> list[Paragraph]:
        spans = self._reader.spans(text)
        return self._analysed(spans, Cut(style.font, style.bold, style.italic))

    def _analyse(self, spans: tuple[Span, ...], cut: Cut) -> list[Paragraph]:
        # Halves of a UTF-16 pair cannot even be handed to the libraries below.
        if halves := _SURROGATE.findall("".join(span.text for span in spans)):
            raise missing_glyph("".join(halves), self._language)
        return self._reader.paragraphs(spans, cut)


def _fits(block: Block, height: float) -> bool:
    return block.width <= block.box_width + 1e-6 and block.height <= height + 1e-6


def _fitting_share(block: Block, height: float) -> float:
    """How much of the text is in the lines that fit, less whatever sticks out sideways."""
    head, _ = block.split(height)
    if head is None or block.box_width <= 0:
        return 0.0
    by_height = sum(line.length + 1 for line in head.lines) / sum(
        line.length + 1 for line in block.lines
    )
    by_width = block.box_width / block.width if block.width else 1.0
    return min(by_height, by_width, 0.99)
