"""What the Author page's script asks for: the grid and the form as data, and saving them."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from threading import Lock
from typing import Any

from flask import Blueprint, abort, get_template_attribute, request
from pydantic import BaseModel, NonNegativeInt, ValidationError

from deckgen.deck.spreadsheet.problems import each_cell
from deckgen.diagnostics import DeckError, Diagnostic, UsageError
from deckgen.studio.decks import ListedDeck
from deckgen.studio.editing.deck_text import DeckText
from deckgen.studio.editing.grid import Grid, Row, RowChange, write_into
from deckgen.studio.editing.opening import open_grid
from deckgen.studio.editing.placing import (
    is_picture,
    keep_picture,
    missing_pictures,
    place_pictures,
    put_on_rows,
    spare_pictures,
)
from deckgen.studio.editing.settings import change_settings, menu_for, read_settings
from deckgen.studio.editing.table_grid import TableGrid
from deckgen.studio.editions import Edition
from deckgen.studio.labels import _
from deckgen.studio.pages.common import answer, chosen_deck, studio, whole_number
from deckgen.studio.pictures import RENDER_LOCK

pages = Blueprint("editing", __name__)

# Held from reading a deck's files to writing them, so that two pages cannot undo each other.
SAVING = Lock()
_MOST_ROWS = 10**6


class _SentRow(BaseModel):
    at: NonNegativeInt
    was: Row
    now: Row | None
    sent: Row | None = None


class _Changes(BaseModel):
    rows: list[_SentRow] = []
    settings: dict[str, str] = {}
    uses: dict[str, str] = {}


@pages.get("/author/grid")
def grid() -> dict[str, Any] | tuple[str, int]:
    """With `seen`, there is an answer only if the files have changed since that stamp."""
    deck = chosen_deck()
    return ("", 204) if answer("seen") == studio().stamp(Edition(deck)) else _state(deck)


@pages.post("/author/grid")
def save() -> dict[str, Any]:
    """`placed` says where each row is now, or has null if it clashed and was not saved."""
    deck, changes = chosen_deck(), _changes()
    with SAVING:
        try:
            opened = open_grid(deck)
        except DeckError:
            if changes.rows or changes.uses:
                raise
            # A setting, such as the separator, may be just what makes the table readable.
            change_settings(text := DeckText(deck.path), None, changes.settings)
            write_into(deck, {deck.path: text.as_bytes()})
            return _state(deck) | {"placed": []}
        placed = [opened.apply(_row_change(each)) for each in changes.rows]
        for key, use in changes.uses.items():
            menu, shared = menu_for(opened)
            if use not in menu or not isinstance(opened, TableGrid):
                raise UsageError(_("`{given}` is not one of the choices. Choose again.", given=use))
            opened.read_as(key, use, use in shared)
        change_settings(opened.text, opened, changes.settings)
        opened.save()
        return _state(deck) | {"placed": placed}


@pages.post("/author/pictures")
def add_pictures() -> dict[str, Any]:
    """Dropped ones, or a `spare` one. With `at`, they go on that row and those below it."""
    deck, at = chosen_deck(), whole_number(answer("at"), _("The row"), 0, _MOST_ROWS)
    with studio().uploads.taking(answer("drop"), request.files.getlist("files")) as drop, SAVING:
        opened = open_grid(deck)
        pictures = {name: path for name, path in drop.files.items() if is_picture(name.name)}
        spare = [name for name in spare_pictures(opened) if name == answer("spare")]
        if not (pictures or spare):
            raise UsageError(_("There is no picture among those files."))
        if at is None:
            place_pictures(opened, pictures)
        else:
            names = spare + [keep_picture(opened, path) for path in pictures.values()]
            at = put_on_rows(opened, at, answer("column") or "", names)
        opened.save()
        return _state(deck) | {"at": at}


def problems_by_cell(opened: Grid, diagnostics: Iterable[Diagnostic]) -> list[dict[str, object]]:
    remark = get_template_attribute("parts.html", "remark")
    return [
        {"at": cell[0], "key": cell[1], "severity": each.severity, "html": remark(each)}
        for each in each_cell(diagnostics)
        if (cell := opened.cell_at(each.place))
    ]


def _changes() -> _Changes:
    try:
        return _Changes.model_validate_json(request.form.get("changes", ""))
    except ValidationError:
        abort(400)


def _row_change(sent: _SentRow) -> RowChange:
    def tidy(row: Row | None) -> Row | None:
        texts = {
            k: t.replace("\r\n", "\n").replace("\0", "").strip() for k, t in (row or {}).items()
        }
        return None if row is None else {key: text for key, text in texts.items() if text}

    return RowChange(sent.at, sent.was, tidy(sent.now), tidy(sent.sent))


def _state(deck: ListedDeck) -> dict[str, Any]:
    """It waits for no card to be laid out. `rows` is null while the cards cannot be read."""
    state: dict[str, Any] = {"stamp": studio().stamp(Edition(deck)), "rows": None, "settings": {}}
    with suppress(DeckError):
        state["settings"] = read_settings(DeckText(deck.path).source)
    try:
        opened = studio().grid(deck)
    except DeckError:
        return state
    cards: dict[int, list[str]] = defaultdict(list)
    with RENDER_LOCK:
        try:
            preview = studio().preview(Edition(deck))
            problems = preview.deck.warnings
            for card in preview.deck.cards:
                if (at := opened.row_of(card)) is not None and at not in cards:
                    cards[at] += [preview.front(card), preview.back(card)]
        except DeckError as error:
            problems = error.diagnostics
    return state | {
        "rows": opened.rows,
        "columns": list(map(asdict, opened.columns)),
        "headingRow": opened.heading_row,
        "locked": opened.locked,
        "isTable": isinstance(opened, TableGrid),
        "menu": list(menu_for(opened)[0].items()),
        "cards": cards,
        "problems": problems_by_cell(opened, problems),
        "spare": spare_pictures(opened),
        "missing": missing_pictures(opened),
    }
