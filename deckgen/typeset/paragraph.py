"""Text between two line breaks, analysed once and then cut into lines of any width."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, compress
from operator import attrgetter

from deckgen.language import Language
from deckgen.typeset.breaks import Break, addresses_in, cuts_inside, word_breaks
from deckgen.typeset.characters import (
    BIDI_CONTROLS,
    COLLAPSING,
    ICON,
    needing_glyphs,
    without_bidi_controls,
)
from deckgen.typeset.direction import embedding_levels, visual_order
from deckgen.typeset.emoji import Ink
from deckgen.typeset.errors import TooManyMarks
from deckgen.typeset.fallback import FontLibrary
from deckgen.typeset.line import Fragment, Line, room_for
from deckgen.typeset.runs import RunStyle, TextRun, split_runs
from deckgen.typeset.shaping import shape

_CONTEXT = 3  # Enough to see past an Arabic letter's vowel marks.

Divider = Callable[[str, Language], list[Break]]


class Paragraph:
    def __init__(
        self,
        text: str,
        styles: Sequence[RunStyle],
        language: Language,
        library: FontLibrary,
        ink: Ink | None,
    ) -> None:
        self.language = language
        self._library = library
        _, levels = embedding_levels(text, language.right_to_left)
        # Direction marks have done their work, and would only get in the way from here on.
        kept = [character not in BIDI_CONTROLS for character in text]
        self.text = without_bidi_controls(text)
        self._runs = split_runs(
            self.text, list(compress(styles, kept)), list(compress(levels, kept)), library, ink
        )
        self._lines: dict[tuple[int, int, bool], Line] = {}
        self._divisions: dict[tuple[int, Divider], list[Break]] = {}
        for run in () if self.text.isascii() else self._runs:
            shaped = self._fragment(run, 0, len(self.text)).shaped
            if shaped and (cluster := shaped.sprawling_cluster()):
                raise TooManyMarks(cluster.text)

    @cached_property
    def word_ends(self) -> list[int]:
        return word_breaks(self.text, self.language)

    @cached_property
    def _addresses(self) -> list[range]:
        return addresses_in(self.text)

    def divisions(self, word: int, find: Divider) -> list[Break]:
        """The breaks inside a word, found once however many lines it fills."""
        if (word, find) not in self._divisions:
            start = self.word_ends[word - 1] if word else 0
            # A hyphen would become part of an address.
            divide = cuts_inside if any(start in each for each in self._addresses) else find
            inside = divide(self.text[start : self.word_ends[word]], self.language)
            self._divisions[word, find] = [Break(start + at, hyphen) for at, hyphen in inside]
        return self._divisions[word, find]

    def missing_characters(self) -> str:
        lost = [run for run in self._runs if run.font is None and not run.style.is_drawing]
        return "".join(map(self._missing_from, lost))

    def _missing_from(self, run: TextRun) -> str:
        """Blame an unknown accent rather than the letter that carries it, where possible."""
        text = needing_glyphs(self.text[run.start : run.end])
        unknown = (c for c in text if not self._library.find(c, run.script, run.style.cut))
        return "".join(unknown) or text

    def estimate_width(self, start: int, end: int) -> float:
        """A line's width without shaping it, which may differ a little at its two ends."""
        return self._offsets[self._trim(start, end)] - self._offsets[start]

    def line(self, start: int, end: int, hyphen: bool = False) -> Line:
        key = start, end, hyphen
        if key not in self._lines:
            last = self._trim(start, end)
            fragments = self._fragments(start, last, hyphen)
            width = sum(fragment.width for fragment in fragments)
            room = room_for(fragments) if ICON in self.text else ()
            ends_word = last < end or end == len(self.text)
            self._lines[key] = Line(fragments, width, end - start, ends_word, *room)
        return self._lines[key]

    def _trim(self, start: int, end: int) -> int:
        while end > start and self.text[end - 1] in COLLAPSING:
            end -= 1
        return end

    @cached_property
    def _offsets(self) -> Sequence[float]:
        advances = [0.0] * len(self.text)
        for run in self._runs:
            fragment = self._fragment(run, 0, len(self.text))
            if fragment.shaped is None:
                advances[run.start] = fragment.width
                continue
            scale = fragment.scale / fragment.shaped.font.units_per_em
            for start, glyph in zip(fragment.shaped.starts, fragment.shaped.glyphs, strict=True):
                advances[run.start + start] += glyph.advance * scale
        return array("d", accumulate(advances, initial=0.0))

    def _fragments(self, start: int, end: int, hyphen: bool) -> tuple[Fragment, ...]:
        first = bisect_right(self._runs, start, key=attrgetter("end"))
        last = bisect_left(self._runs, end, key=attrgetter("start"))
        runs = self._runs[first:last] if start < end else []
        fragments = [self._fragment(run, start, end) for run in runs]
        if hyphen and runs:
            fragments.append(self._hyphen(runs[-1]))
            runs.append(runs[-1])
        return tuple(fragments[index] for index in visual_order([run.level for run in runs]))

    def _fragment(self, run: TextRun, line_start: int, line_end: int) -> Fragment:
        start, end = max(run.start, line_start), min(run.end, line_end)
        before = self.text[max(line_start, start - _CONTEXT) : start]
        after = self.text[end : min(line_end, end + _CONTEXT)]
        return self._shape(self.text[start:end], run, (before, after))

    def _hyphen(self, run: TextRun) -> Fragment:
        font = self._library.find("-", "", run.style.cut)
        return self._shape("-", run._replace(font=font), ("", ""))

    def _shape(self, text: str, run: TextRun, context: tuple[str, str]) -> Fragment:
        right_to_left = run.level % 2 == 1
        shaped = None
        if run.font is not None:
            shaped = shape(text, run.font, run.script, self.language.tag, right_to_left, context)
        return Fragment(shaped, run.style, run.script, right_to_left)
