"""Where catalogues are kept."""

import re
from contextlib import suppress
from pathlib import Path

from deckgen.bundled import DECKS
from deckgen.deck.locate import DECK_FILES
from deckgen.deck.model import Deck
from deckgen.deck.proofread import authored_messages
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, failure
from deckgen.files import is_inside
from deckgen.language import standard_spelling
from deckgen.source.files import read_source

# The catalogues of deckgen's own words.
OWN_LOCALES = Path(__file__).resolve().parent / "locales"
# Names the deck's file, unless that is deck.yaml, as several decks can share a folder.
DECK_HEADER = "X-Deckgen-Deck"
# The language that a table with no YAML is written in, unless that is English.
SOURCE_HEADER = "X-Source-Language"

_SOURCE = re.compile(rf'^"{SOURCE_HEADER}: ([\w-]{{1,35}})\\n"', re.MULTILINE)
_OWNER = re.compile(rf'^"{DECK_HEADER}: ([^\\/\n\0]{{1,200}})\\n"', re.MULTILINE)


def is_bundled(deck_file: Path) -> bool:
    return deck_file.resolve().parent.parent == DECKS


def is_maintained(deck_file: Path) -> bool:
    """Whether this is a bundled deck in a checkout, rather than inside an installed package."""
    return is_bundled(deck_file) and not is_inside(DECKS, OWN_LOCALES.parents[1])


def catalogues_in(folder: Path) -> dict[str, Path]:
    """By language, however each file's name spells it."""
    named = ((standard_spelling(path.stem), path) for path in sorted(folder.glob("*.[pP][oO]")))
    found: dict[str, Path] = {}
    for code, path in named:
        if code and path.is_file() and (code not in found or path.stem == code):
            found[code] = path
    return found


def catalogue_in(folder: Path, language: str) -> Path:
    """Whether or not it exists yet."""
    return catalogues_in(folder).get(language, folder / f"{language}.po")


def beside(deck_file: Path, language: str) -> Path:
    """The catalogue in a deck's own folder. Raises DeckError if a link leads it out of there."""
    folder = deck_file.parent
    path = catalogue_in(folder / "locales", language)
    if deck_file.name not in DECK_FILES:
        apart = catalogue_in(folder / "locales" / deck_file.stem, language)
        path = apart if apart.exists() or _is_taken(path, deck_file) else path
    if is_inside(path, folder):
        return path
    message = "this link does not lead to a file in the deck's folder"
    raise failure("outside", message, Place(SourceFile(path)), "put the file itself in its place.")


def _is_taken(path: Path, deck_file: Path) -> bool:
    owners: tuple[str, ...] = DECK_FILES
    with suppress(DeckError):
        if named := _OWNER.search(read_source(path, Problems()).text):
            owners = (named[1],)
    return deck_file.name not in owners and any((deck_file.parent / o).exists() for o in owners)


def working_path(deck_file: Path, language: str, folder: Path | None = None) -> Path:
    """The catalogue that a translator edits. For a bundled deck it is in their own `folder`."""
    if is_bundled(deck_file):
        return catalogue_in(_users_folder(deck_file, folder), language)
    return beside(deck_file, language)


def deck_catalogues(deck_files: list[Path], language: str, folder: Path | None) -> list[Path]:
    """Those that exist for a deck and for what it extends. An earlier one wins."""
    paths = (
        path
        for file in deck_files
        for path in (working_path(file, language, folder), beside(file, language))
    )
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def neighbouring_catalogues(deck: Deck, language: str, folder: Path | None) -> list[Path]:
    """For a deck made from a table: those of other decks, in its folder or the user's."""
    if not deck.tables:
        return []
    own = {path.resolve() for path in deck_catalogues(deck_files(deck), language, folder)}
    found = []
    for home in (deck.folder, folder or Path.cwd()):
        # Those of the tables in a folder, then those of the decks just below it.
        folders = [
            home / "locales",
            *sorted(home.glob("locales/*/")),
            *sorted(home.glob("*/locales")),
        ]
        paths = (catalogues_in(each).get(language) for each in folders)
        found += [path.resolve() for path in paths if path and is_inside(path, home)]
    return [path for path in dict.fromkeys(found) if path not in own]


def deck_files(deck: Deck) -> list[Path]:
    """The deck's file, then those of the decks that it takes texts from."""
    files = [deck.place.file.path]
    if "extends" in deck.source:
        places = (message.place for message, _ in authored_messages(deck, Wording(deck)))
        others = dict.fromkeys(place.file.path for place in places if place)
        files += sorted(others, key=is_bundled)
    return list(dict.fromkeys(files))


def languages_of(deck: Deck, folder: Path | None = None) -> list[str]:
    """The language that a deck is written in, then each that it has a catalogue for."""
    files, codes = deck_files(deck), set[str]()
    for file in files:
        locales = file.parent / "locales"
        for each in (locales, locales / file.stem, _users_folder(file, folder)):
            codes.update(catalogues_in(each))
    others = sorted(codes - {deck.language})
    return [deck.language, *(code for code in others if deck_catalogues(files, code, folder))]


def table_file(table: Path) -> Path:
    """What stands for a deck's file, for a table or a folder of pictures with no YAML."""
    return table / DECK_FILES[0] if table.is_dir() else table


def recorded_language(file: Path) -> str | None:
    """The language that a table's catalogues were translated from, if they say."""
    locales = file.parent / "locales"
    for code in (*catalogues_in(locales / file.stem), *catalogues_in(locales)):
        with suppress(DeckError):
            text = read_source(beside(file, code), Problems()).text
            owner, found = _OWNER.search(text), _SOURCE.search(text)
            if found and (owner[1] if owner else DECK_FILES[0]) == file.name:
                return standard_spelling(found[1])
    return None


def font_folders(files: list[Path], folder: Path | None) -> tuple[Path, ...]:
    """A bundled deck's folder is not the user's, so their fonts sit beside their catalogues."""
    return tuple(_users_folder(file, folder) for file in files if is_bundled(file))


def _users_folder(deck_file: Path, folder: Path | None) -> Path:
    return (folder or Path.cwd()) / "locales" / deck_file.resolve().parent.name
