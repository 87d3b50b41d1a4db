"""Turning spans into paragraphs, where one character holds the place of each drawing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from deckgen.language import Language
from deckgen.typeset.characters import BIDI_CONTROLS, COLLAPSING, FORMULA_GAP, ICON
from deckgen.typeset.emoji import Ink
from deckgen.typeset.errors import missing_glyph
from deckgen.typeset.fallback import Cut, FontLibrary
from deckgen.typeset.icons import icon_names
from deckgen.typeset.inline import InlinePicture
from deckgen.typeset.line import Line
from deckgen.typeset.markup import escape_markup, parse_markup
from deckgen.typeset.paragraph import Paragraph
from deckgen.typeset.runs import RunStyle
from deckgen.typeset.style import Span

_NEWLINE = re.compile("\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_O_BY_DIGIT = re.compile(r"\dO|O\d")
_LEFT_TO_RIGHT, _POP_DIRECTION = "\u2066", "\u2069"

Stretch = tuple[str, RunStyle]


class SpanReader:
    def __init__(
        self,
        language: Language,
        library: FontLibrary,
        ink: Ink,
        pictures: Mapping[str, InlinePicture],
    ) -> None:
        self._language, self._library, self._ink = language, library, ink
        self._pictures, self._names = pictures, frozenset(pictures)

    def spans(self, text: str | Sequence[Span]) -> tuple[Span, ...]:
        if isinstance(text, str):
            return parse_markup(text, self._names)
        if not self._names:
            return tuple(text)
        return tuple(part for span in text for part in self._with_pictures(span))

    def paragraphs(self, spans: Sequence[Span], cut: Cut) -> list[Paragraph]:
        """Blank lines at the end are dropped. Raises MissingGlyph."""
        # Rubik's O is all but its 0, and 2O2 would read as a number.
        is_rubik = cut.family == "display" and not self._library.is_chosen("display")
        if is_rubik and any(_O_BY_DIGIT.search(span.text) for span in spans if not span.maths):
            cut = Cut("body", True, cut.italic)
        text = ""
        styles: list[RunStyle] = []
        for index, span in enumerate(spans):
            own_cut = Cut(cut.family, cut.bold or span.bold, cut.italic or span.italic)
            style = RunStyle(own_cut, span.shift, None, span.color)
            if span.maths:
                stretches = list(self._formula(spans, index, style))
            else:
                stretches = [self._stretch(span, style)]
            for own, own_style in stretches:
                own = own.lstrip(" ") if text.endswith(_POP_DIRECTION + "\n") else own
                text += own
                styles += [own_style] * len(own)
        text = text.rstrip("\n" + COLLAPSING + BIDI_CONTROLS)
        paragraphs, start = [], 0
        for words in text.split("\n") if text else ():
            own_styles = styles[start : start + len(words)]
            paragraphs.append(
                Paragraph(words, own_styles, self._language, self._library, self._ink)
            )
            start += len(words) + 1
        self._check(paragraphs)
        return paragraphs

    def _check(self, paragraphs: list[Paragraph]) -> None:
        if missing := "".join(paragraph.missing_characters() for paragraph in paragraphs):
            raise missing_glyph(missing, self._language, self._library.home)

    def _with_pictures(self, span: Span) -> Iterator[Span]:
        """Whoever parsed this span did not know the names of the pictures."""
        if span.maths or ":" not in span.text:
            yield span
            return
        for part in parse_markup(escape_markup(span.text).replace("\\:", ":"), self._names):
            is_escaped = part.icon and part.icon not in self._names
            yield (
                replace(span, text=f":{part.icon}:")
                if is_escaped
                else replace(span, text=part.text, icon=part.icon)
            )

    def _stretch(self, span: Span, style: RunStyle) -> Stretch:
        if not span.icon:
            return _NEWLINE.sub("\n", span.text).replace("\t", " "), style
        if span.icon in self._pictures:
            return ICON, style._replace(icon=span.icon, inline=self._pictures[span.icon].inline())
        if span.icon not in icon_names():
            raise ValueError(f"There is no icon called {span.icon!r}.")
        return ICON, style._replace(icon=span.icon)

    def _formula(self, spans: Sequence[Span], index: int, style: RunStyle) -> Iterator[Stretch]:
        """A formula alone on its line is displayed, and one that is displayed gets its own line."""
        from deckgen.typeset.maths.formula import set_formula  # Few decks need its tables.

        span, blank = spans[index], " \t" + BIDI_CONTROLS
        before = "".join(each.text or ICON for each in spans[max(0, index - 2) : index])
        after = "".join(each.text or ICON for each in spans[index + 1 : index + 3])
        starts_line = before.rstrip(blank)[-1:] in ("", "\n")
        ends_line = after.lstrip(blank + ".,;?").partition("\n")[0] == ""
        is_display = span.maths == "display" or (starts_line and ends_line)
        pieces = set_formula(span.text, is_display, self._ink != "mono", self._words)
        plain = style._replace(cut=Cut("body", False, False))
        yield "\n" * (is_display and not starts_line) + _LEFT_TO_RIGHT, plain
        for number, (inline, is_ready) in enumerate(pieces, 1):
            yield ICON, style._replace(inline=inline)
            if number < len(pieces):
                yield " " if is_ready else FORMULA_GAP, plain
        yield _POP_DIRECTION + "\n" * (is_display and not ends_line), plain

    def _words(self, text: str, bold: bool, italic: bool) -> Line:
        """Text inside a formula."""
        styles = [RunStyle(Cut("body", bold, italic), "none", None, None)] * len(text)
        paragraph = Paragraph(text, styles, self._language, self._library, None)
        self._check([paragraph])
        return paragraph.line(0, len(paragraph.text))
