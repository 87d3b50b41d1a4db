"""Fonts for the words in an SVG. resvg sees no others, and would leave out what they lack."""

import re
import unicodedata
from functools import cached_property
from itertools import groupby
from pathlib import Path

from deckgen.faces.art.svg_document import Element
from deckgen.files import is_inside
from deckgen.language import Language
from deckgen.pdf.typeface import REGULAR, Font
from deckgen.typeset.characters import needing_glyphs
from deckgen.typeset.fallback import Cut, FontLibrary
from deckgen.typeset.font_files import (
    BUNDLED,
    bundled_font,
    folder_fonts,
    installed_fonts,
    system_folders,
)

PLAIN_FONT = "Noto Sans"
_OUTLINES = "turn its text into outlines (in Inkscape: Path, Object to Path)."
_SANS = "arial", "helvetica", "liberation sans", "arimo", "arialmt"
_SERIF = "times new roman", "times", "liberation serif", "tinos", "timesnewromanpsmt", "serif"
_MONO = "courier new", "courier", "liberation mono", "cousine", "monospace"
# The fonts of a group are equally wide, so that labels stay where their maker put them.
_ALIKE = {name: group for group in (_SANS, _SERIF, _MONO) for name in group}
_GENERIC = ("sans-serif", "sans", "serif", "monospace", "cursive", "fantasy", "system-ui")
# resvg shapes each run of one direction by the rules of its first script. These unseen marks of
# direction give the scripts of India and Thailand their own runs.
_NEEDS_SHAPING, _NEW_RUN = (
    re.compile("[\u0900-\u109f][\u0900-\u109f\u200c\u200d ]*"),
    "\u200f\u200e",
)
_HOLDS_TEXT = ("text", "tspan", "textPath", "a")


class SvgFonts:
    def __init__(self, home: Path | None, language: str) -> None:
        self._folders: list[Path] = []
        if home and all(is_inside(p, home) for p in (home / "fonts", *home.glob("fonts/**/*"))):
            self._folders.append(home / "fonts")
        self._language = Language.parse(language)
        self.languages = [language, self._language.code]
        self.files: dict[Path, None] = {}
        self._chosen: dict[str, list[Font]] = {}
        self._missing: dict[str, None] = {}
        self._mixed = ""

    def assign(self, root: Element) -> dict[str, str]:
        """Name a font that we have for every letter. Gives what may look wrong, and mends."""
        self._assign(root, "", in_text=False)
        differences = {}
        if names := ", ".join(f"`{name[:40]}`" for name in list(self._missing)[:3]):
            mend = f"put the font's file in the deck's fonts folder, or {_OUTLINES}"
            differences[f"asks for {names}, so its words print in {PLAIN_FONT} instead"] = mend
        if self._mixed:
            difference = f"needs several fonts for `{self._mixed}`, whose letters may print wrongly"
            differences[difference] = f"look at it, and if they do, {_OUTLINES}"
        return differences

    def width(self, text: str, families: str) -> float:
        """Roughly, in ems."""
        font = min(self._faces(families), key=_oddness)
        glyphs = (font.shaper.get_nominal_glyph(ord(letter)) for letter in text)
        em = font.units_per_em
        return float(sum(font.shaper.get_glyph_h_advance(g) if g else em for g in glyphs) / em)

    @cached_property
    def _library(self) -> FontLibrary:
        return FontLibrary(self._language, self._folders, {})

    @cached_property
    def _own(self) -> list[Font]:
        bundled = (bundled_font(path.stem) for path in sorted(BUNDLED.glob("*.ttf")))
        return [*folder_fonts(self._folders), *bundled]

    def _assign(self, element: Element, families: str, in_text: bool) -> None:
        if element.values.get("display") == "none":
            return
        if (own := element.values.pop("font-family", "inherit")) != "inherit":
            families = own
        in_text = element.tag == "text" or (in_text and element.tag in _HOLDS_TEXT)
        for child in element.children:
            self._assign(child, families, in_text)
        if not (in_text and element.text):
            return
        faces = self._faces(families if element.text.strip() else "")
        element.values["font-family"] = self._use(faces)
        content, element.content = element.content, []
        for each in content:
            element.content += self._runs(each, faces, element) if isinstance(each, str) else [each]

    def _runs(self, text: str, faces: list[Font], element: Element) -> list[Element | str]:
        """The text, with whatever its font lacks in spans of other fonts."""
        if " " not in element.values.get("x", ""):  # Or each letter has a place of its own.
            text = _NEEDS_SHAPING.sub(rf"{_NEW_RUN}\g<0>", text)
        chosen: list[tuple[str, str]] = []
        known: dict[str, str] = {}
        for letter in text:
            if letter.isspace() or not needing_glyphs(letter):
                chosen.append((letter, chosen[-1][1] if chosen else ""))
                continue
            if letter not in known:
                known[letter] = "" if faces[0].covers(letter) else self._fallback(letter, element)
            chosen.append((letter, known[letter]))
        fonts = {family for letter, family in known.items() if not letter.isdigit()}
        if len(fonts) > 2 or (len(fonts) > 1 and any(map(_has_marks, known))):
            self._mixed = self._mixed or text.strip()[:40]
        runs: list[Element | str] = []
        for family, letters in groupby(chosen, key=lambda each: each[1]):
            run = "".join(letter for letter, _ in letters)
            span = Element("tspan", {"font-family": family}, element.line, element.column, [run])
            runs.append(span if family else run)
        return runs

    def _fallback(self, letter: str, element: Element) -> str:
        font = self._library.find(letter, "", Cut("body", bold=False, italic=False))
        if font is None:
            message = f"has the character `{letter}` (U+{ord(letter):04X}), which no font has"
            mend = f"put a font that has it in the deck's fonts folder, or {_OUTLINES}"
            raise element.fault(message, mend)
        return self._use(self._family(font.family.casefold()) or [font])

    def _use(self, faces: list[Font]) -> str:
        # Where resvg chooses among fonts itself, it takes the first.
        plain_first = sorted(faces, key=_oddness)
        self.files |= dict.fromkeys(face.path for face in plain_first)
        return f'"{faces[0].family}"'

    def _faces(self, families: str) -> list[Font]:
        if families not in self._chosen:
            self._chosen[families] = self._choose(families) or self._family(PLAIN_FONT.casefold())
        return self._chosen[families]

    def _choose(self, families: str) -> list[Font]:
        names = [name for each in families.split(",")[:20] if (name := each.strip("'\" \t\n"))]
        for name in map(str.casefold, names):
            for alike in (name, *_ALIKE.get(name, ())):
                if faces := self._family(alike):
                    return faces
            if name in _GENERIC:
                return []
        self._missing |= dict.fromkeys(names[:1])
        return []

    def _family(self, name: str) -> list[Font]:
        """The deck's, ours, or the computer's. Illustrator names a font as PostScript does."""
        for installed in (False, True) if name not in _GENERIC else ():
            fonts = installed_fonts(system_folders()) if installed else self._own
            family = next((f.family for f in fonts if f.postscript_name.casefold() == name), name)
            if faces := [font for font in fonts if font.family.casefold() == family.casefold()]:
                return faces
        return []


def _has_marks(letter: str) -> bool:
    """Those that a font must place itself, unlike the one accent of an é."""
    return unicodedata.category(letter)[0] == "M" or len(unicodedata.normalize("NFD", letter)) > 2


def _oddness(font: Font) -> tuple[bool, float]:
    return font.italic, abs(font.weight - REGULAR)
