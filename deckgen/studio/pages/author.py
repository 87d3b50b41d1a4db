"""Author: a form, a grid, and a gallery that follows the deck's files as they are saved."""

from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, request

from deckgen.deck.model import Card, CardSet
from deckgen.deck.schema import SIZES_MM
from deckgen.diagnostics import DeckError, Diagnostic
from deckgen.faces.looks import LOOKS
from deckgen.studio.editing.table_grid import TableGrid
from deckgen.studio.labels import language_name
from deckgen.studio.pages.common import answer, chosen_edition, has_errors, render, studio
from deckgen.studio.pages.editing import problems_by_cell
from deckgen.studio.pictures import RENDER_LOCK
from deckgen.studio.previews import Preview
from deckgen.translation.languages import known_codes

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
    """With `seen`, there is an answer only if the files have changed since that stamp.

    Nor is there one if they change again meanwhile: the newer cards should not wait for these.
    """
    edition, state = chosen_edition(), studio()
    stamp = state.stamp(edition)
    if answer("seen") == stamp:
        return "", 204
    shown: Preview | None
    try:
        preview = state.preview(edition)
        if not preview.lay_out(lambda: not answer("seen") or state.stamp(edition) == stamp):
            return "", 204
        is_drawn = not has_errors(preview.card_problems)
        if is_drawn:
            state.good_cards[edition] = preview
        diagnostics = (*preview.card_problems, *preview.rule_problems)
        shown = state.good_cards.get(edition, preview)
    except DeckError as error:
        diagnostics, shown, is_drawn = error.diagnostics, state.good_cards.get(edition), False
    grid = None
    with suppress(DeckError):
        grid = None if edition.deck.is_bundled else state.grid(edition.deck)
    with RENDER_LOCK:
        return render(
            "author.html",
            stamp=stamp,
            preview=shown,
            sets={each: _exhibits(shown, each) for each in shown.deck.sets} if shown else {},
            diagnostics=diagnostics,
            is_outdated=not is_drawn and edition in state.good_cards,
            grid=grid,
            is_table=isinstance(grid, TableGrid),
            cell_problems=problems_by_cell(grid, diagnostics) if grid else [],
            looks=LOOKS,
            sizes=SIZES_MM,
            codes=sorted(known_codes(), key=lambda code: language_name(code).casefold()),
            unused=request.args.getlist("unused"),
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
