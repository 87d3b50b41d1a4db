"""Choosing a font for a character: the chosen one, bundled fonts, the deck's, then the system's."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckgen.language import Language
from deckgen.pdf.typeface import BOLD, REGULAR, Font
from deckgen.typeset.characters import needing_glyphs
from deckgen.typeset.errors import FONT_HOME, UnknownFont
from deckgen.typeset.font_files import (
    BUNDLED,
    bundled_font,
    folder_fonts,
    installed_fonts,
    system_folders,
)
from deckgen.typeset.style import Family

_SCRIPT_FAMILIES = {
    "Arab": "NotoSansArabic",
    "Hebr": "NotoSansHebrew",
    "Deva": "NotoSansDevanagari",
    "Thai": "NotoSansThai",
}
# The same Chinese character is drawn differently from one country to the next.
_HAN_FAMILIES = {
    "JP": r"JP\b|Source Han Sans$|Hiragino (Sans$|Kaku)|Yu Gothic|Meiryo|MS P?Gothic|IPA|Takao",
    "KR": r"KR?\b|Apple SD Gothic|Malgun|Nanum|Gulim|Dotum",
    "SC": r"(SC|CN|GB)\b|YaHei|DengXian|SimHei|SimSun|WenQuanYi",
    "TC": r"(TC|TW|CNS)\b|JhengHei|MingLiU",
    "HK": r"(HK|HC)\b|JhengHei|MingLiU",
}
_BUNDLED_FAMILIES = {
    "Noto Sans": [f"NotoSans-{cut}" for cut in ("Regular", "Bold", "Italic", "BoldItalic")],
    "Rubik": ["Rubik-ExtraBold"],
    "Andika": [f"Andika-{cut}" for cut in ("Regular", "Bold", "Italic", "BoldItalic")],
}
_LEAST_BOLD = 550
_ASCII = "".join(map(chr, range(0x20, 0x7F)))
_PLAIN_FAMILY = re.compile("Sans|Gothic|Hei|PingFang|Meiryo|Segoe UI|Nirmala|Arial")


class Cut(NamedTuple):
    """Which member of a family is wanted."""

    family: Family
    bold: bool
    italic: bool

    @property
    def heavy(self) -> bool:
        return self.bold or self.family == "display"


class FontLibrary:
    def __init__(
        self,
        language: Language,
        folders: Sequence[Path],
        chosen: Mapping[Family, str],
        home: str = FONT_HOME,
    ) -> None:
        self._language, self.home = language, home
        # Fonts that were all that there was for some bold letter.
        self.without_bold: dict[Font, None] = {}
        self._folder_fonts = folder_fonts(folders)
        self._chosen = {family: self._named(family, name) for family, name in chosen.items()}
        self._ranked: dict[tuple[bool, Cut], list[Font]] = {}
        self._for_ascii: dict[Cut, Font | None] = {}
        self._found: dict[tuple[str, str, Cut], Font | None] = {}

    def find(self, grapheme: str, script: str, cut: Cut) -> Font | None:
        """The first font that has the whole grapheme."""
        key = grapheme, script, cut
        if key not in self._found:
            font = self._found[key] = _first_covering(self._candidates(script, cut), grapheme)
            is_light = font and script and cut.heavy and font.weight < _LEAST_BOLD
            if font and is_light and font.path.parent != BUNDLED and not self._is_named(font):
                self.without_bold[font] = None
        return self._found[key]

    def preferred_for_all(self, letters: str, script: str, cut: Cut) -> Font | None:
        """One chosen or bundled font for all these letters, so no word changes font halfway."""
        return _first_covering(self._preferred(script, cut), letters)

    def is_decks_own(self, grapheme: str) -> bool:
        """Whether the deck brings a font of emoji that has it, as it once had to."""
        fonts = (font for font in self._folder_fonts if "Emoji" in font.family)
        return _first_covering(fonts, grapheme) is not None

    def is_chosen(self, family: Family) -> bool:
        return family in self._chosen

    def for_ascii(self, cut: Cut) -> Font | None:
        """The first choice of font, if it has every printable ASCII character."""
        if cut not in self._for_ascii:
            first = next(self._preferred("Latn", cut))
            self._for_ascii[cut] = first if first.covers(_ASCII) else None
        return self._for_ascii[cut]

    def _is_named(self, font: Font) -> bool:
        return any(font in faces for faces in self._chosen.values())

    def _candidates(self, script: str, cut: Cut) -> Iterator[Font]:
        yield from self._preferred(script, cut)
        yield bundled_font("NotoSansMath-Regular")
        for installed in (False, True):
            if (installed, cut) not in self._ranked:
                fonts = installed_fonts(system_folders()) if installed else self._folder_fonts
                self._ranked[installed, cut] = sorted(fonts, key=lambda f: self._rank(f, cut))
            yield from self._ranked[installed, cut]

    def _named(self, family: Family, name: str) -> list[Font]:
        """The faces of a font, named by its family or by one of its files."""
        wanted = _squashed(name)
        own = self._folder_fonts
        if faces := [f for f in own if wanted == _squashed(f.family)] or [
            f for f in own if wanted in (_squashed(f.path.name), _squashed(f.path.stem))
        ]:
            return faces
        for known, files in _BUNDLED_FAMILIES.items():
            if wanted == _squashed(known):
                return list(map(bundled_font, files))
        raise UnknownFont(family, sorted({*_BUNDLED_FAMILIES, *(font.family for font in own)}))

    def _preferred(self, script: str, cut: Cut) -> Iterator[Font]:
        yield from sorted(self._chosen.get(cut.family, ()), key=lambda f: self._rank(f, cut))
        # Rubik lacks most Vietnamese letters: only the odd title could use it.
        if cut.family == "display" and self._language.code != "vi":
            yield bundled_font("Rubik-ExtraBold")
        weight = "Bold" if cut.heavy else "Regular"
        if script in _SCRIPT_FAMILIES:
            yield bundled_font(f"{_SCRIPT_FAMILIES[script]}-{weight}")
        slanted = "BoldItalic" if cut.heavy else "Italic"
        yield bundled_font(f"NotoSans-{slanted if cut.italic else weight}")
        for family in _SCRIPT_FAMILIES.values():
            yield bundled_font(f"{family}-{weight}")

    def _rank(self, font: Font, cut: Cut) -> tuple[float, ...]:
        """Sort the fonts that suit the language and look most like Noto Sans to the front."""
        region = self._language.han_region
        return (
            not re.search(_HAN_FAMILIES[region], font.family),
            not (region == "HK" and re.search(_HAN_FAMILIES["TC"], font.family)),
            not _PLAIN_FAMILY.search(font.family) or "Mono" in font.family,
            font.italic != cut.italic,
            abs(font.width_class - 100),
            abs(font.weight - (BOLD if cut.heavy else REGULAR)),
            not font.family.startswith("Noto"),
        )


def _squashed(name: str) -> str:
    return re.sub(r"^fonts/|[\s_-]", "", name.casefold())


def _first_covering(fonts: Iterable[Font], text: str) -> Font | None:
    text = needing_glyphs(text)
    return next((font for font in fonts if font.covers(text)), None)
