"""The typesetter for a deck, with the fonts that it brings and chooses."""

from collections.abc import Sequence
from pathlib import Path

from deckgen.bundled import DECKS
from deckgen.deck.model import Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Place, Problems, SourceFile, failure, suggest
from deckgen.faces.looks import look_fonts
from deckgen.files import is_inside
from deckgen.typeset import BadFont, Typesetter, UnknownFont
from deckgen.typeset.errors import FONT_HOME
from deckgen.typeset.style import Family

_FAMILIES: dict[str, Family] = {"titles": "display", "text": "body"}


def typesetter_of(wording: Wording) -> Typesetter:
    """With the fonts that came with its translation. Raises DeckError."""
    catalogue = wording.catalogue
    return typesetter_for(wording.deck, catalogue.language, catalogue.font_folders)


def typesetter_for(
    deck: Deck, language: str | None = None, more: Sequence[Path] = ()
) -> Typesetter:
    """Raises DeckError for a font that is unusable, missing or outside the deck's folder.

    `more` are the user's own folders of fonts, for a bundled deck that they translate.
    """
    # A deck that extends a bundled one may inherit its choice, and so needs its fonts too.
    homes = dict.fromkeys([deck.folder, *(n.place.file.path.parent for n in deck.fonts.values())])
    chosen = {_FAMILIES[use]: name for use, name in (look_fonts(deck) | dict(deck.fonts)).items()}
    folders, home = [*map(_font_folder, homes), *more], FONT_HOME
    if more and is_inside(deck.folder, DECKS):
        home = f"the folder {SourceFile(more[0]).name}, beside the translation"
    try:
        return Typesetter(language or deck.language, folders, chosen, font_home=home)
    except BadFont as bad:
        message = f"this font cannot be used: {bad.reason}"
        mend = "replace it with a .ttf or .otf file, or take it out of the fonts folder."
        raise failure("font", message, Place(SourceFile(bad.path)), mend) from None
    except UnknownFont as unknown:
        name = chosen[unknown.family]
        mend = suggest(name, unknown.known, "put its .ttf or .otf file in the deck's fonts folder")
        raise failure("font", f"there is no font `{name}`", name.place, mend) from None


def warn_of_lost_bold(typesetter: Typesetter, problems: Problems) -> None:
    for font in typesetter.fonts_without_bold:
        message = f"{font.family} has no bold here, so its titles and bold words print as plain"
        mend = f"put its Bold .ttf or .otf file, or its variable font, in {typesetter.font_home}."
        problems.warn("font", message, Place(SourceFile(font.path)), mend)


def _font_folder(home: Path) -> Path:
    folder = home / "fonts"
    for path in (folder, *folder.rglob("*")) if not folder.is_symlink() else (folder,):
        if path.is_symlink() and not (path.exists() and is_inside(path, home)):
            message = "this link does not lead to a file in the deck's folder"
            mend = "put a copy of the font in its place."
            raise failure("outside", message, Place(SourceFile(path)), mend)
    return folder
