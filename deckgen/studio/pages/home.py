"""Choose a deck, or start one."""

from dataclasses import dataclass
from random import Random

from flask import Blueprint, request
from werkzeug import Response

from deckgen.authoring.starters import KINDS
from deckgen.diagnostics import DeckError, UsageError
from deckgen.studio.decks import ListedDeck
from deckgen.studio.editions import Edition
from deckgen.studio.guards import only_once
from deckgen.studio.labels import _
from deckgen.studio.pages.common import (
    answer,
    chosen_deck,
    go_to,
    one_of,
    render,
    studio,
)
from deckgen.studio.previews import Preview
from deckgen.studio.starting import new_deck, start_from_files, start_from_rows
from deckgen.translation.copying import start_with_translations

pages = Blueprint("home", __name__)

_MOST_NAMED = 10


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


@pages.post("/uploads")
def receive() -> tuple[str, int]:
    """A part of a drop that is too large for one request."""
    studio().uploads.add(answer("drop") or "", request.files.getlist("files"))
    return "", 204


@pages.post("/new")
@only_once
def start() -> Response:
    """From dropped files, from pasted rows, from a copy of a deck, or from an example."""
    home, uploads = studio().folder, request.files.getlist("files")
    if answer("drop") or any(upload.filename for upload in uploads):
        with studio().uploads.taking(answer("drop"), uploads) as drop:
            deck, unused = start_from_files(home, drop.files)
        return go_to("author.show", deck=deck.name, unused=unused[:_MOST_NAMED])
    if "rows" in request.form:
        title = (answer("title") or _("My cards")).replace("{", "{{").replace("}", "}}")
        return go_to("author.show", deck=start_from_rows(home, title, request.form["rows"]).name)
    if not (answer("deck") or answer("kind")):
        raise UsageError(_("Give one spreadsheet or list, or some pictures."))
    source = chosen_deck() if answer("deck") else None
    kind = None if source else one_of("kind", KINDS)
    with new_deck(home, f"my-{source.folder.name if source else kind}") as deck:
        start_with_translations(deck.folder, kind, source.path if source else None)
    return go_to("author.show", deck=deck.name)


def _tile(deck: ListedDeck) -> Tile:
    try:
        preview = studio().preview(Edition(deck))
    except (DeckError, UsageError):
        return Tile(deck)
    cards = preview.deck.sets[0].cards
    # Games that share a pack should not share a picture.
    fronts = map(preview.front, Random(deck.name).sample(cards, min(2, len(cards))))
    return Tile(deck, preview, (preview.back(cards[0]), *fronts))
