"""Translate: each text beside its source, with its card redrawn as one types."""

from functools import partial
from typing import Any

from flask import Blueprint, get_template_attribute, request

from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Drawing, Faces, typesetter_of
from deckgen.studio.editions import Edition
from deckgen.studio.labels import language_name
from deckgen.studio.pages.common import answer, chosen_edition, render, studio
from deckgen.studio.pictures import RENDER_LOCK
from deckgen.studio.translating import Standing
from deckgen.translation.builtin_messages import builtin_messages
from deckgen.translation.editor import Conflict, Item
from deckgen.translation.languages import ENGLISH, known_codes

pages = Blueprint("translate", __name__)


@pages.get("/translate")
def show() -> str:
    edition = chosen_edition()
    source = studio().preview(Edition(edition.deck))
    if edition.language is None:
        codes = sorted(known_codes(), key=lambda code: language_name(code).casefold())
        return render("languages.html", preview=source, codes=codes)
    with RENDER_LOCK:
        translating = studio().translating(edition.deck, edition.language)
        standings = translating.standings()
        return render(
            "translate.html",
            preview=source,
            editor=translating.editor,
            standings=standings,
            items=_as_data(standings),
            language_of=lambda item: ENGLISH if item.key in builtin_messages() else source.language,
        )


@pages.get("/translate/state")
def state() -> dict[str, Any] | tuple[str, int]:
    """Every text as the file has it. With `seen`, only if anything has changed since."""
    edition = chosen_edition()
    stamp = edition.stamp
    if answer("seen") == stamp:
        return "", 204
    with RENDER_LOCK:
        translating = studio().translating(edition.deck, edition.language or "")
        standings, progress = (
            translating.standings(),
            get_template_attribute("entries.html", "progress"),
        )
        return {
            "stamp": stamp,
            "progress": progress(standings, edition, translating.editor),
            "items": _as_data(standings),
        }


@pages.post("/translate")
def try_or_save() -> tuple[dict[str, object], int]:
    """With the `revision` that the translator last saw, the text is saved instead of tried."""
    edition = chosen_edition()
    item_id, forms = request.form.get("item", ""), request.form.getlist("form")
    forms = [form.replace("\r\n", "\n") for form in forms]
    with RENDER_LOCK:
        editor = studio().translating(edition.deck, edition.language or "").editor
        if revision := answer("revision"):
            try:
                return {"forms": editor.save(item_id, forms, revision).forms}, 200
            except Conflict:
                return {"conflict": True}, 409
        draft = editor.try_draft(item_id, forms)
        item = next(each for each in editor.items() if each.id == item_id)
        return {
            "remarks": get_template_attribute("entries.html", "faults")(draft.problems),
            "pictures": _pictures(edition, item, draft.wording),
        }, 200


def _as_data(standings: list[Standing]) -> dict[str, dict[str, object]]:
    label, remarks = (get_template_attribute("entries.html", name) for name in ("label", "remarks"))
    return {
        each.item.id: {
            "forms": each.item.forms,
            "repeated": each.item.repeated,
            "revision": each.item.revision,
            "state": each.state,
            "label": label(each),
            "remarks": remarks(each),
        }
        for each in standings
    }


def _pictures(edition: Edition, item: Item, wording: Wording) -> list[str]:
    """The text's card as it was written, and as it is now translated."""
    source = studio().preview(Edition(edition.deck, item.variant))
    if item.card is None or item.card not in source.deck.by_id:
        return []
    original = (source.back if item.on_back else source.front)(source.deck.by_id[item.card])
    draw = partial(_face, wording, item.card, item.on_back)
    return [original, studio().pictures.new("draft").face("draft", draw)]


def _face(wording: Wording, card_id: str, on_back: bool) -> Drawing:
    faces = Faces(wording, typesetter_of(wording), Problems())
    return (faces.back if on_back else faces.front)(wording.deck.by_id[card_id])
