"""Splitting a paragraph into runs, each of one look, direction, script and font."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from unicode_segmentation_rs import graphemes

from deckgen.typeset.characters import needing_glyphs
from deckgen.typeset.fallback import Cut, FontLibrary
from deckgen.typeset.font import Font
from deckgen.typeset.shaping import script_of
from deckgen.typeset.style import Shift

_PRIMARY_SCRIPTS = ("", "Latn", "Grek", "Cyrl")


class Look(NamedTuple):
    """A span's look, combined with its block's."""

    cut: Cut
    shift: Shift
    icon: str | None
    color: str | None


class Run(NamedTuple):
    start: int
    end: int
    look: Look
    level: int
    script: str
    font: Font | None  # None for an icon, or for characters that no font has.


class _Grapheme(NamedTuple):
    start: int
    text: str
    look: Look
    script: str


def split_runs(
    text: str, looks: Sequence[Look], levels: Sequence[int], library: FontLibrary
) -> list[Run]:
    if (runs := _plain_runs(text, looks, levels, library)) is not None:
        return runs
    units = _graphemes(text, looks)
    letter_fonts = _fonts_for_letters(units, library)
    runs = []
    # Spaces, digits and punctuation belong to the script before them, or else to the first.
    nearest = next((unit for unit in units if unit.script), None)
    previous = None
    for unit in units:
        nearest = unit if unit.script else nearest
        font = None if unit.look.icon else _font(unit, nearest, letter_fonts, library)
        traits = unit.look, levels[unit.start], nearest.script if nearest else "", font
        start = runs.pop().start if traits == previous and not unit.look.icon else unit.start
        runs.append(Run(start, unit.start + len(unit.text), *traits))
        previous = traits
    return runs


def _plain_runs(
    text: str, looks: Sequence[Look], levels: Sequence[int], library: FontLibrary
) -> list[Run] | None:
    """A short cut for left-to-right ASCII in a font that has all of it: only its look changes."""
    if not (text.isascii() and text.isprintable()) or any(levels):
        return None
    script = "Latn" if any(map(str.isalpha, text)) else ""
    runs, start = [], 0
    for look, same in groupby(looks):
        end = start + len(list(same))
        if look.icon or not (font := library.for_ascii(look.cut)):
            return None
        runs.append(Run(start, end, look, 0, script, font))
        start = end
    return runs


def _graphemes(text: str, looks: Sequence[Look]) -> list[_Grapheme]:
    units = []
    start = 0
    for grapheme in graphemes(text, True):
        units.append(_Grapheme(start, grapheme, looks[start], script_of(grapheme[0])))
        start += len(grapheme)
    return units


def _fonts_for_letters(
    units: list[_Grapheme], library: FontLibrary
) -> dict[tuple[str, Cut], Font | None]:
    letters: dict[tuple[str, Cut], set[str]] = defaultdict(set)
    for unit in units:
        if unit.script:
            letters[unit.script, unit.look.cut].add(unit.text)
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
    cut = unit.look.cut
    if letter is None:
        return library.find(unit.text, "", cut)
    if unit is letter or _follows_letter(unit.text, letter.script):
        font = letter_fonts.get((letter.script, cut)) or library.find(
            letter.text, letter.script, cut
        )
        if font and (unit is letter or font.covers(unit.text)):
            return font
    return library.find(unit.text, "", cut)


def _follows_letter(grapheme: str, script: str) -> bool:
    """Punctuation matches its script, while numbers look the same throughout a deck."""
    if not needing_glyphs(grapheme):
        return True
    return script not in _PRIMARY_SCRIPTS and grapheme[0] not in "0123456789+-−×=%/"
