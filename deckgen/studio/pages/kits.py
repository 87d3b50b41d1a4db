"""Kits: all that is saved in `output/`, each with its options and its files."""

from contextlib import suppress
from io import BytesIO

from flask import Blueprint, abort, g, send_file
from werkzeug import Response

from deckgen.diagnostics import UsageError
from deckgen.studio.decks import ListedDeck, require_writable
from deckgen.studio.editions import Edition
from deckgen.studio.jobs import BackgroundJob
from deckgen.studio.kits import SavedKit, saved_kits
from deckgen.studio.labels import _
from deckgen.studio.pages.common import answer, chosen_deck, go_to, render, studio

pages = Blueprint("kits", __name__)


@pages.get("/kits")
def show() -> str:
    kits = list(saved_kits(studio().folder).values())
    if answer("deck"):
        deck = chosen_deck()
        kits.sort(key=lambda kit: kit.deck != deck.folder.name)
    return render("kits.html", kits=kits, is_outdated=_is_outdated)


@pages.get("/kits/<name>")
def kit(name: str, job: BackgroundJob | None = None) -> str:
    """`job` has just made it."""
    found = _kit(name)
    deck = _deck_of(found)
    g.edition = deck and Edition(deck, language=found.answers.get("lang"))
    return render("kit.html", kit=found, job=job, is_outdated=_is_outdated(found))


@pages.get("/kits/<name>/files/<file>")
def download(name: str, file: str) -> Response:
    found = _kit(name)
    if file == f"{name}.zip":
        return send_file(BytesIO(found.zipped()), as_attachment=True, download_name=file)
    if file not in (each.path for each in found.files):
        abort(404, _("There is no such file."))
    return send_file(
        BytesIO((found.folder / file).read_bytes()), as_attachment=True, download_name=file
    )


@pages.post("/kits/delete")
def delete() -> Response:
    if found := saved_kits(studio().folder).get(answer("name") or ""):
        require_writable(found.folder, studio().folder)
        found.delete()
    return go_to(".show", deck=answer("deck"))


def _kit(name: str) -> SavedKit:
    found = saved_kits(studio().folder).get(name)
    if found is None:
        abort(404, _("This kit is no longer in the folder `output`."))
    return found


def _deck_of(kit: SavedKit) -> ListedDeck | None:
    return studio().decks().get(kit.answers.get("deck", kit.deck))


def _is_outdated(kit: SavedKit) -> bool:
    with suppress(UsageError):
        if kit.stamp and (deck := _deck_of(kit)):
            return (
                kit.stamp
                != Edition(deck, None, kit.answers.get("lang"), kit.answers.get("with")).stamp
            )
    return False
