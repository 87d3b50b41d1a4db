"""The translations that go along when a deck is copied to start another."""

from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path

from deckgen.authoring.starters import start_deck
from deckgen.deck.locate import is_bare_table, locate
from deckgen.deck.model import Deck
from deckgen.deck.spreadsheet.reading import TableOptions
from deckgen.diagnostics import DeckError, UsageError
from deckgen.source.files import read_bytes
from deckgen.translation.paths import (
    font_folders,
    is_bundled,
    languages_of,
    recorded_language,
    table_file,
    working_path,
)
from deckgen.translation.updating import WorkingCatalogue

_FONTS = (".ttf", ".otf", ".ttc", ".otc")


def start_with_translations(
    folder: Path,
    kind: str | None = None,
    source: str | PathLike[str] | None = None,
    table: TableOptions | None = None,
    keys: Mapping[str, str] | None = None,
) -> list[str]:
    """As `start_deck`, and a copy has the user's own translations of its `source`."""
    is_table = source is not None and not kind and is_bare_table(path := locate(source))
    if is_table and (language := recorded_language(table_file(path))):
        keys = {"language": language, **(keys or {})}
    return start_deck(folder, kind, source, table, keys, _own_translations)


def _own_translations(deck: Deck) -> dict[str, bytes]:
    """The user's catalogues and their fonts, by their paths in the copy. Raises DeckError."""
    file, files = deck.place.file.path, {}
    for language in languages_of(deck):
        if (path := working_path(file, language)).is_file():
            files[f"locales/{language}.po"] = _catalogue(deck, language, path)
    for folder in font_folders([file], None):
        for font in sorted(folder.rglob("*")):
            if font.suffix.lower() in _FONTS and font.is_file():
                name = font.relative_to(folder).as_posix().removeprefix("fonts/")
                files[f"fonts/{name}"] = font.read_bytes()
    return files


def _catalogue(deck: Deck, language: str, path: Path) -> bytes:
    """It replaces any that a bundled deck came with, and so is filled in from that."""
    if is_bundled(deck.place.file.path):
        # One that cannot be rewritten safely goes as it is, and a build says what is wrong.
        with suppress(DeckError, UsageError):
            working = WorkingCatalogue(deck, language)
            return working.merged(working.read()).as_bytes()
    return read_bytes(path)
