"""The typesetter for a deck, with the fonts that it brings and chooses."""

from pathlib import Path

from deckgen.deck.model import Deck
from deckgen.diagnostics import Place, SourceFile, failure, suggest
from deckgen.faces.looks import look_fonts
from deckgen.files import is_inside
from deckgen.typeset import BadFont, Typesetter, UnknownFont
from deckgen.typeset.style import Family

_FAMILIES: dict[str, Family] = {"titles": "display", "text": "body"}


def typesetter_for(deck: Deck, language: str | None = None) -> Typesetter:
    """Raises DeckError for a font that is unusable, missing or outside the deck's folder."""
    # A deck that extends a bundled one may inherit its choice, and so needs its fonts too.
    homes = dict.fromkeys([deck.folder, *(n.place.file.path.parent for n in deck.fonts.values())])
    chosen = {_FAMILIES[use]: name for use, name in (look_fonts(deck) | dict(deck.fonts)).items()}
    try:
        return Typesetter(language or deck.language, list(map(_font_folder, homes)), chosen)
    except BadFont as bad:
        message = f"this font cannot be used: {bad.reason}"
        mend = "replace it with a .ttf or .otf file, or take it out of the fonts folder."
        raise failure("font", message, Place(SourceFile(bad.path)), mend) from None
    except UnknownFont as unknown:
        name = chosen[unknown.family]
        mend = suggest(name, unknown.known, "put its .ttf or .otf file in the deck's fonts folder")
        raise failure("font", f"there is no font `{name}`", name.place, mend) from None


def _font_folder(home: Path) -> Path:
    folder = home / "fonts"
    for path in (folder, *folder.rglob("*")) if not folder.is_symlink() else (folder,):
        if path.is_symlink() and not (path.exists() and is_inside(path, home)):
            message = "this link does not lead to a file in the deck's folder"
            mend = "put a copy of the font in its place."
            raise failure("outside", message, Place(SourceFile(path)), mend)
    return folder
