"""Where a line may end: https://www.unicode.org/reports/tr14/, tailored by language."""

import re
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from unicode_segmentation_rs import graphemes, line_break_units

from deckgen.language import Language
from deckgen.typeset.characters import COLLAPSING, FORMULA_GAP, ICON, MIXED_NUMBER_GAP, SOFT_HYPHEN

if TYPE_CHECKING:
    from budoux import Parser
    from pyphen import Pyphen  # type: ignore[import-untyped]

_THAI = re.compile("[\u0e01-\u0e5b]{2,}")
_HANGUL = re.compile("[\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3]")
_HAN = re.compile("[\u4e00-\u9fff]")
_WORD = re.compile(r"[^\W\d_]{5,}")
_ARROW = re.compile(r"<[-=]+>?|(?<![-=])[-=]+>")
_ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.[a-z]{2,4}(?![^\W_])|\w[\\_]\w")
# French puts spaces inside guillemets and before some signs, and people type ordinary ones.
_FRENCH_SPACE = re.compile(r"[«‹] +|(?<! ) +(?=[»›%€])")


class Break(NamedTuple):
    """A line may end before the character at `position`."""

    position: int
    hyphen: bool = False


def word_breaks(text: str, language: Language) -> list[int]:
    """The ends of the words of a paragraph, each with the spaces after it."""
    ends = set(_standard_breaks(text)) | _thai_breaks(text)
    if language.code == "fr":
        ends -= {match.end() for match in _FRENCH_SPACE.finditer(text)}
    for arrow in _ARROW.finditer(text) if "<" in text or ">" in text else ():
        ends -= set(range(arrow.start() + 1, arrow.end()))
    ends -= {gap.end() for gap in MIXED_NUMBER_GAP.finditer(text)}
    ends = {end for end in ends if not _is_inside_word(text, end, language)}
    return sorted(ends.intersection(_grapheme_ends(text)) | {len(text)})


def addresses_in(text: str) -> list[range]:
    """Where there are web and mail addresses, and names of files."""
    return [range(*word.span()) for word in re.finditer(r"\S+", text) if _ADDRESS.search(word[0])]


def breaks_inside(word: str, language: Language) -> list[Break]:
    """Where a word that is too long for any line may be divided."""
    if ICON + FORMULA_GAP + ICON in word:
        return [Break(gap.end()) for gap in re.finditer(f"{ICON}{FORMULA_GAP}(?={ICON})", word)]
    if SOFT_HYPHEN in word:
        return [Break(match.end(), True) for match in re.finditer(SOFT_HYPHEN + "(?=.)", word)]
    if _HANGUL.search(word):
        return [Break(end) for end in _standard_breaks(word)[:-1]]
    return [
        Break(match.start() + position, True)
        for match in _WORD.finditer(word)
        for position in _hyphenation_points(match[0], language)
    ]


def cuts_inside(word: str, language: Language) -> list[Break]:
    """The last resort, in any language: between any two letters."""
    return [Break(end) for end in _grapheme_ends(word.rstrip(" "))[:-1]]


def _grapheme_ends(text: str) -> list[int]:
    return list(accumulate(map(len, graphemes(text, True))))


def _standard_breaks(text: str) -> list[int]:
    # An icon sticks to its neighbours as a letter does.
    text = text.replace(ICON, "a")
    if _HAN.search(text):  # Chinese has no spaces to show which way its quotation marks face.
        text = text.replace("“", "「").replace("”", "」")
    return list(accumulate(map(len, line_break_units(text))))


def _is_inside_word(text: str, position: int, language: Language) -> bool:
    before, after = text[position - 1 : position], text[position : position + 1]
    if before == SOFT_HYPHEN or (before in COLLAPSING and after in COLLAPSING):
        return True
    # Korean has spaces between words, though the standard breaks it at any syllable.
    is_korean = language.code == "ko" or _HANGUL.match(before) or _HANGUL.match(after)
    return bool(is_korean) and (before.isalnum() or before in ")%") and after.isalnum()


def _thai_breaks(text: str) -> set[int]:
    return {
        match.start() + end
        for match in _THAI.finditer(text)
        for end in accumulate(map(len, _thai_parser().parse(match[0])[:-1]))
    }


@cache
def _thai_parser() -> "Parser":
    import budoux

    return budoux.load_default_thai_parser()


def _hyphenation_points(word: str, language: Language) -> list[int]:
    hyphenator = _hyphenator(language)
    if hyphenator is None or len(word.lower()) != len(word):
        return []
    # A point with data changes the word's spelling, as in Hungarian.
    return [int(point) for point in hyphenator.positions(word) if not point.data]


@cache
def _hyphenator(language: Language) -> "Pyphen | None":
    """Load a language's patterns, which takes a second for German."""
    import pyphen

    tag = {"no": "nb", "en": "en-US"}.get(language.tag, language.tag)
    name = pyphen.language_fallback(tag)
    if name is None or language.code == "th":
        return None
    return pyphen.Pyphen(lang=name, left=2, right=3)
