"""What to tell someone whose text has characters that no font can draw."""

import unicodedata

from deckgen.language import Language
from deckgen.typeset.errors import MissingGlyph
from deckgen.typeset.shaping import script_of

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


def missing_glyph(characters: str, language: Language) -> MissingGlyph:
    characters = "".join(dict.fromkeys(characters))
    strays = [character for character in characters if _is_stray(character)]
    fonts = dict.fromkeys(_font_for(c, language) for c in characters if c not in strays)
    advice = []
    if fonts:
        advice.append(
            f"Download {' and '.join(fonts)} from https://fonts.google.com/noto and put the "
            ".ttf or .otf files in the deck's fonts/ folder."
        )
    if "Noto Emoji" in fonts:
        advice.append("Or use an icon, such as :star:, instead of an emoji.")
    if strays:
        codes = ", ".join(f"U+{ord(character):04X}" for character in strays)
        advice.append(
            f"Retype the text without {codes}, which is not a standard printing character, or "
            "put the font that it was written for in the deck's fonts/ folder."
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
    is_emoji = character >= "\U0001f1e6" or unicodedata.east_asian_width(character) == "W"
    return "Noto Emoji" if is_emoji else "Noto Sans Symbols and Noto Sans Symbols 2"
