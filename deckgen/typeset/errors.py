"""The ways in which text can fail to be set, and what to tell its author."""

import unicodedata

from deckgen.language import Language
from deckgen.typeset.characters import script_of
from deckgen.typeset.style import Family

# Where to put a font that is missing.
FONT_HOME = "the deck's fonts/ folder"

_HAN_SCRIPTS = {"Hira": "JP", "Kana": "JP", "Hang": "KR", "Bopo": "TC"}
# Other scripts' fonts are named by the first word of their letters' Unicode names.
_SCRIPT_NAMES = {
    "Cans": "Canadian Aboriginal",
    "Lana": "Tai Tham",
    "Mtei": "Meetei Mayek",
    "Nkoo": "NKo",
    "Olck": "Ol Chiki",
    "Rohg": "Hanifi Rohingya",
    "Tale": "Tai Le",
    "Talu": "New Tai Lue",
    "Tavt": "Tai Viet",
}


class DoesNotFit(Exception):
    """The text overflows its box even at `min_size`, where about `fitting_share` of it fits."""

    def __init__(self, min_size: float, fitting_share: float) -> None:
        super().__init__(min_size, fitting_share)
        self.min_size = min_size
        self.fitting_share = fitting_share

    def __str__(self) -> str:
        return (
            f"Only about {self.fitting_share:.0%} of the text fits, even at {self.min_size:g} pt."
        )


class MissingGlyph(Exception):
    """No font has these characters."""

    def __init__(self, characters: str, advice: str) -> None:
        super().__init__(characters, advice)
        self.characters = characters
        self.advice = advice

    def __str__(self) -> str:
        return f"No font has {self.characters!r}. {self.advice}"


class TooManyMarks(MissingGlyph):
    """One letter has more marks than can be printed. The last of them is blamed."""

    def __init__(self, letter: str) -> None:
        advice = f"Retype this letter with fewer accents or other marks: it has {len(letter) - 1}."
        super().__init__(letter[-1], advice)
        self.args = (letter,)

    def __str__(self) -> str:
        return f"A letter has too many marks. {self.advice}"


class BadFormula(MissingGlyph):
    """A formula cannot be read. Like a missing letter, it can be printed at no size."""

    def __init__(self, reason: str, advice: str, source: str = "") -> None:
        super().__init__(source, advice)
        self.args = (reason, advice, source)
        self.reason = reason

    def __str__(self) -> str:
        return f"The formula {self.characters!r} cannot be set: {self.reason}; {self.advice}"


class UnknownFont(Exception):
    """The font chosen for `family` is not among those `known`."""

    def __init__(self, family: Family, known: list[str]) -> None:
        super().__init__(family, known)
        self.family = family
        self.known = known

    def __str__(self) -> str:
        return f"The {self.family} font must be one of: {', '.join(self.known)}."


def missing_glyph(characters: str, language: Language, home: str = FONT_HOME) -> MissingGlyph:
    characters = "".join(dict.fromkeys(characters))
    strays = [character for character in characters if _is_stray(character)]
    fonts = dict.fromkeys(_font_for(c, language) for c in characters if c not in strays)
    advice = []
    if fonts:
        advice.append(
            f"Download {' and '.join(fonts)} from https://fonts.google.com/noto and put the "
            f".ttf or .otf files in {home}."
        )
    if strays:
        codes = ", ".join(f"U+{ord(character):04X}" for character in strays)
        advice.append(
            f"Retype the text without {codes}, which is not a standard printing character, or "
            f"put the font that it was written for in {home}."
        )
    return MissingGlyph(characters, " ".join(advice))


def _is_stray(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Co", "Cs")


def _font_for(character: str, language: Language) -> str:
    script = script_of(character)
    if script in _HAN_SCRIPTS:
        return f"Noto Sans {_HAN_SCRIPTS[script]}"
    if script == "Hani" or "\u3000" <= character <= "\u33ff" or "\uff00" <= character <= "\uffef":
        return f"Noto Sans {language.han_region}"
    if script == "Tibt":
        return "Noto Serif Tibetan"
    if script:
        first_word = unicodedata.name(character, script).split()[0].title()
        return f"Noto Sans {_SCRIPT_NAMES.get(script, first_word)}"
    return "Noto Sans Symbols and Noto Sans Symbols 2"
