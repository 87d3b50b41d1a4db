"""Choose a deck, or start one."""

from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from random import Random
from tempfile import TemporaryDirectory
from threading import Lock

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from deckgen.authoring.starters import KINDS
from deckgen.diagnostics import DeckError, OutputError, UsageError
from deckgen.files import free_name, is_safe_name
from deckgen.source.table import is_table
from deckgen.studio.decks import ListedDeck, new_deck_name, require_writable
from deckgen.studio.editions import Edition
from deckgen.studio.pages.common import answer, chosen_edition, one_of, render, studio
from deckgen.studio.previews import Preview
from deckgen.translation.copying import start_with_translations

pages = Blueprint("home", __name__)

# So that two requests cannot both find the same name free.
_STARTING = Lock()


@dataclass(frozen=True)
class Tile:
    """A deck with errors has no `preview`."""

    deck: ListedDeck
    preview: Preview | None = None
    pictures: tuple[str, ...] = ()


@pages.get("/")
def show() -> str:
    tiles = [_tile(deck) for deck in studio().decks().values()]
    # Decks that come with a teacher's guide are the ones that a teacher is looking for.
    tiles.sort(key=lambda tile: not (tile.preview and tile.preview.deck.guide))
    return render("home.html", tiles=tiles, folder=studio().folder)


@pages.post("/new")
def start() -> Response:
    """From dropped files, from a copy of a deck, or from an example."""
    if uploads := [upload for upload in request.files.getlist("files") if upload.filename]:
        with TemporaryDirectory() as scratch:
            table = _receive(uploads, Path(scratch))
            return _start(table.stem, source=table)
    if answer("deck"):
        deck = chosen_edition().deck
        return _start(f"my-{deck.folder.name}", source=deck.path)
    if not answer("kind"):
        raise UsageError("Choose a spreadsheet first.")
    kind = one_of("kind", KINDS)
    return _start(f"my-{kind}", kind)


def _tile(deck: ListedDeck) -> Tile:
    try:
        preview = studio().preview(Edition(deck))
    except (DeckError, UsageError):
        return Tile(deck)
    cards = preview.deck.sets[0].cards
    # Games that share a pack should not share a picture.
    fronts = map(preview.front, Random(deck.name).sample(cards, min(2, len(cards))))
    return Tile(deck, preview, (preview.back(cards[0]), *fronts))


def _start(wish: str, kind: str | None = None, source: Path | None = None) -> Response:
    with _STARTING:
        name = new_deck_name(studio().folder, wish)
        require_writable(studio().folder / name, studio().folder)
        start_with_translations(studio().folder / name, kind, source)
    return redirect(url_for("author.show", deck=name), 303)


def _receive(uploads: list[FileStorage], scratch: Path) -> Path:
    """Save a spreadsheet and any pictures that come with it, and return the spreadsheet."""
    files = {_bare_name(upload.filename or ""): upload for upload in uploads}
    tables = [name for name in files if is_table(name)]
    if len(tables) != 1:
        raise UsageError("Give one spreadsheet (.xlsx, .csv or .tsv), with any pictures it names.")
    for name, upload in files.items():
        try:
            upload.save(scratch / name)
        except OSError as error:
            raise OutputError(f"`{name}` cannot be saved: {error.strerror}.") from None
    return scratch / tables[0]


def _bare_name(given: str) -> str:
    """With no folder in it. A safe name is kept as it is, since the spreadsheet may use it."""
    name = PureWindowsPath(given).name
    if name.strip(". ") == name and name and all(map(is_safe_name, name.split("."))):
        return name
    stem, _, extension = name.rpartition(".")
    return free_name(stem, "file", ending=f".{free_name(extension, 'bin')}")
