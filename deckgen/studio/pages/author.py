"""Author: a gallery that follows the deck's files as they are saved."""

from dataclasses import dataclass

from flask import Blueprint

from deckgen.deck.model import Card, CardSet
from deckgen.diagnostics import DeckError, Diagnostic
from deckgen.studio.pages.common import answer, chosen_edition, has_errors, render, studio
from deckgen.studio.pictures import RENDER_LOCK
from deckgen.studio.previews import Preview

pages = Blueprint("author", __name__)


@dataclass(frozen=True)
class Exhibit:
    """`words` differ when the face's text does, which tells the page what to redraw first."""

    card: Card
    side: str
    picture: str
    words: int
    copies: int


@pages.get("/author")
def show() -> str | tuple[str, int]:
    """With `seen`, there is an answer only if the files have changed since that stamp."""
    edition, shop = chosen_edition(), studio()
    stamp = shop.stamp(edition)
    if answer("seen") == stamp:
        return "", 204
    with RENDER_LOCK:
        try:
            preview = shop.preview(edition)
            diagnostics: tuple[Diagnostic, ...] = preview.card_problems
            if not has_errors(diagnostics):
                shop.good_cards[edition] = preview
            shown: Preview | None = shop.good_cards.get(edition, preview)
        except DeckError as error:
            diagnostics, shown = error.diagnostics, shop.good_cards.get(edition)
        return render(
            "author.html",
            stamp=stamp,
            preview=shown,
            sets={each: _exhibits(shown, each) for each in shown.deck.sets} if shown else {},
            diagnostics=diagnostics,
            is_outdated=has_errors(diagnostics) and edition in shop.good_cards,
        )


@pages.get("/author/booklet")
def booklet() -> str:
    """Asked for after the cards, which should not wait for it."""
    edition, shop = chosen_edition(), studio()
    diagnostics: list[Diagnostic] = []
    if preview := shop.good_cards.get(edition):
        documents, diagnostics = preview.booklet
        if not has_errors(diagnostics):
            shop.good_booklets[edition] = preview, documents
    _, documents = shop.good_booklets.get(edition, (None, []))
    return render("booklet.html", documents=documents, diagnostics=diagnostics)


def _exhibits(preview: Preview, card_set: CardSet) -> list[Exhibit]:
    """Every front. A back of its own follows its card; backs that are shared come last."""
    sharing: dict[object, list[Card]] = {}
    for card in card_set.cards:
        sharing.setdefault(preview.faces.back(card), []).append(card)

    def back(cards: list[Card]) -> Exhibit:
        first, copies = cards[0], sum(card.copies for card in cards)
        words = hash(preview.wording.face(first, first.back))
        return Exhibit(first, "back", preview.back(first), words, copies)

    exhibits = []
    for card in card_set.cards:
        words = hash(preview.wording.face(card, card.front))
        exhibits.append(Exhibit(card, "front", preview.front(card), words, card.copies))
        if len(cards := sharing[preview.faces.back(card)]) == 1:
            exhibits.append(back(cards))
    return exhibits + [back(cards) for cards in sharing.values() if len(cards) > 1]
