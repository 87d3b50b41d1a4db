"""Translate: each text beside its source, with its card redrawn as one types."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, request

from deckgen.deck.wording import Wording
from deckgen.diagnostics import Diagnostic, Problems
from deckgen.faces.faces import Drawing, Faces, typesetter_of
from deckgen.studio.editions import Edition
from deckgen.studio.pages.common import answer, chosen_edition, render, studio
from deckgen.studio.pictures import RENDER_LOCK
from deckgen.translation.builtin_messages import builtin_messages
from deckgen.translation.editor import CatalogueEditor, Conflict, Item
from deckgen.translation.languages import ENGLISH, known_codes, name_of

pages = Blueprint("translate", __name__)


@pages.get("/translate")
def show() -> str:
    edition = chosen_edition()
    source = studio().preview(Edition(edition.deck))
    if edition.language is None:
        codes = sorted(known_codes(), key=name_of)
        return render("languages.html", preview=source, codes=codes)
    with RENDER_LOCK:
        editor = studio().editor(edition, edition.language)
        return render(
            "translate.html",
            preview=source,
            editor=editor,
            items=editor.items(),
            misfits=_misfits(edition, editor),
            language_of=lambda item: ENGLISH if item.key in builtin_messages() else source.language,
        )


@pages.post("/translate")
def try_or_save() -> tuple[str, int]:
    """With the `revision` that the translator last saw, the text is saved as well as tried."""
    edition = chosen_edition()
    item_id, forms = request.form.get("item", ""), request.form.getlist("form")
    forms = [form.replace("\r\n", "\n") for form in forms]
    with RENDER_LOCK:
        editor = studio().editor(edition, edition.language or "")
        draft, outcome = editor.try_draft(item_id, forms), "tried"
        if revision := answer("revision"):
            try:
                editor.save(item_id, forms, revision)
                outcome = "saved"
            except Conflict:
                outcome = "conflict"
        items = editor.items()
        item = next(each for each in items if each.id == item_id)
        page = render(
            "draft.html",
            editor=editor,
            item=item,
            items=items,
            outcome=outcome,
            problems=draft.problems,
            pictures=_pictures(edition, item, draft.wording),
        )
    return page, 409 if outcome == "conflict" else 200


def _misfits(edition: Edition, editor: CatalogueEditor) -> dict[str, Diagnostic]:
    """By key, the saved translations that cannot be set on their cards."""
    if not editor.path.exists():
        return {}
    uses = studio().preview(replace(edition, variant=None)).faces.text_uses()
    return {key: use.fault for key, each in uses.items() for use in each if use.fault}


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
