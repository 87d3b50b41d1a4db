"""Splitting a paragraph into runs, each of one style, direction, script and font."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from unicode_segmentation_rs import graphemes

from deckgen.pdf.typeface import Font
from deckgen.typeset.characters import needing_glyphs, script_of
from deckgen.typeset.emoji import Ink, asks_for_emoji, inline_emoji, is_emoji
from deckgen.typeset.errors import TooManyMarks
from deckgen.typeset.fallback import Cut, FontLibrary
from deckgen.typeset.inline import Inline
from deckgen.typeset.style import Shift

_PRIMARY_SCRIPTS = ("", "Latn", "Grek", "Cyrl")
_FIRST_EMOJI = "\u20e3"
_MOST_MARKS = 30  # On one letter. No language needs more: https://www.unicode.org/reports/tr15/.


class RunStyle(NamedTuple):
    """A span's style, combined with its block's."""

    cut: Cut
    shift: Shift
    icon: str | None
    color: str | None
    inline: Inline | None = None

    @property
    def is_drawing(self) -> bool:
        return bool(self.icon or self.inline)


class TextRun(NamedTuple):
    start: int
    end: int
    style: RunStyle
    level: int
    script: str
    font: Font | None  # None for a drawing, or for characters that no font has.


class _Grapheme(NamedTuple):
    start: int
    text: str
    style: RunStyle
    script: str


def split_runs(
    text: str,
    styles: Sequence[RunStyle],
    levels: Sequence[int],
    library: FontLibrary,
    ink: Ink | None,
) -> list[TextRun]:
    """With no `ink`, emoji are letters like any other."""
    if (runs := _plain_runs(text, styles, levels, library)) is not None:
        return runs
    units = _graphemes(text, styles)
    letter_fonts = _fonts_for_letters(units, library)
    emoji = _emoji_among(units, library) if max(text, default="") >= _FIRST_EMOJI else ()
    runs = []
    # Spaces, digits and punctuation belong to the script before them, or else to the first.
    nearest = next((unit for unit in units if unit.script), None)
    previous = None
    for unit in units:
        nearest = unit if unit.script else nearest
        style, font = unit.style, None
        if ink and unit.text in emoji and not style.is_drawing:
            style = style._replace(inline=inline_emoji(unit.text, ink))
        elif not (style.icon or style.inline):
            font = _font(unit, nearest, letter_fonts, library)
            if font is None and ink and is_emoji(unit.text):
                style = style._replace(inline=inline_emoji(unit.text, ink))
        traits = style, levels[unit.start], nearest.script if nearest else "", font
        start = (
            runs.pop().start
            if traits == previous and (font or not style.is_drawing)
            else unit.start
        )
        runs.append(TextRun(start, unit.start + len(unit.text), *traits))
        previous = traits
    return runs


def _plain_runs(
    text: str, styles: Sequence[RunStyle], levels: Sequence[int], library: FontLibrary
) -> list[TextRun] | None:
    """A short cut for left-to-right ASCII in a font that has all of it: only its style changes."""
    if not (text.isascii() and text.isprintable()) or any(levels):
        return None
    script = "Latn" if any(map(str.isalpha, text)) else ""
    runs, start = [], 0
    for style, same in groupby(styles):
        end = start + len(list(same))
        if style.icon or not (font := library.for_ascii(style.cut)):
            return None
        runs.append(TextRun(start, end, style, 0, script, font))
        start = end
    return runs


def _graphemes(text: str, styles: Sequence[RunStyle]) -> list[_Grapheme]:
    units = []
    start = 0
    for grapheme in graphemes(text, True):
        if len(grapheme) > 1 + _MOST_MARKS and len(needing_glyphs(grapheme)) > 1 + _MOST_MARKS:
            raise TooManyMarks(needing_glyphs(grapheme))
        units.append(_Grapheme(start, grapheme, styles[start], script_of(grapheme[0])))
        start += len(grapheme)
    return units


def _emoji_among(units: list[_Grapheme], library: FontLibrary) -> set[str]:
    asked = filter(asks_for_emoji, {unit.text for unit in units})
    return {each for each in asked if not library.is_decks_own(each) and is_emoji(each)}


def _fonts_for_letters(
    units: list[_Grapheme], library: FontLibrary
) -> dict[tuple[str, Cut], Font | None]:
    letters: dict[tuple[str, Cut], set[str]] = defaultdict(set)
    for unit in units:
        if unit.script:
            letters[unit.script, unit.style.cut].add(unit.text)
    return {
        (script, cut): library.preferred_for_all("".join(sorted(found)), script, cut)
        for (script, cut), found in letters.items()
    }


def _font(
    unit: _Grapheme,
    letter: _Grapheme | None,
    letter_fonts: dict[tuple[str, Cut], Font | None],
    library: FontLibrary,
) -> Font | None:
    """The font for a grapheme, given the nearest letter, which may be the grapheme itself."""
    cut = unit.style.cut
    if letter is None:
        return library.find(unit.text, "", cut)
    if unit is letter or _follows_letter(unit.text, letter.script):
        font = letter_fonts.get((letter.script, cut)) or library.find(
            letter.text, letter.script, cut
        )
        if font and (unit is letter or font.covers(needing_glyphs(unit.text))):
            return font
    return library.find(unit.text, "", cut)


def _follows_letter(grapheme: str, script: str) -> bool:
    """Punctuation matches its script, while numbers style the same throughout a deck."""
    if not needing_glyphs(grapheme):
        return True
    return script not in _PRIMARY_SCRIPTS and grapheme[0] not in "0123456789+-−×=%/"
