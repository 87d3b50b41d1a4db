"""The grid of a deck whose cards are in a table.

The table that the user brought is never written to. The first change copies it to a CSV file beside
it, and points deck.yaml at that.
"""

import csv
import os
import re
from contextlib import suppress
from io import StringIO
from pathlib import Path

from deckgen.deck.limits import MAX_CARDS
from deckgen.deck.locate import Tables, read_deck
from deckgen.deck.model import Card
from deckgen.deck.spreadsheet.context import section, text_of
from deckgen.deck.spreadsheet.headings import folded
from deckgen.deck.spreadsheet.reading import NOTE
from deckgen.diagnostics import DeckError, Place, Problems, UsageError
from deckgen.files import free_name
from deckgen.source.cells import MAX_COLUMNS, CellPlace, column_letters
from deckgen.source.table import is_table
from deckgen.studio.decks import ListedDeck
from deckgen.studio.editing.deck_text import DeckText
from deckgen.studio.editing.grid import Column, Grid, Row
from deckgen.studio.editing.table_rows import read_rows
from deckgen.studio.labels import _

WORKING_ENDING = "-edited.csv"
_SIDES = ("front", "back")
_PICTURES = ("image", "back.image")
_FORMULA = re.compile(r"[=@]|[+-](?![\d.,]+$)|0\d+$")


class TableGrid(Grid):
    """Columns are keyed by their numbers, from 1. Raises DeckError if the table is unreadable."""

    def __init__(self, deck: ListedDeck, text: DeckText, file: Path) -> None:
        super().__init__(deck, text)
        tables = Tables()
        # A table is read before its cards are judged, and is most wanted when they have errors.
        with suppress(DeckError, UsageError):
            read_deck(deck.path, Problems(), tables)
        self.reading = next((each for each in tables.readings if each.path == file), None)
        self._table = table = read_rows(file, self.reading, text.source)
        self.rows, self.heading_row, self.uses = table.rows, table.heading_row, table.uses
        self.file = self.working_file = file
        if not file.name.endswith(WORKING_ENDING):
            name = free_name(
                file.stem, "cards", lambda n: os.path.lexists(file.parent / n), WORKING_ENDING
            )
            self.working_file = file.parent / name
        self.columns = [
            Column(str(n), self.uses.get(str(n), ""), column_letters(n))
            for n in range(1, self._width + 1)
        ]
        self._options = section(text.source, "table")
        written = {name: text_of(text.source["table"], name) for name in self._options}
        named = {str(name): str(use) for name, use in section(self._options, "columns").items()}
        named |= {written[side]: side for side in _SIDES if written.get(side)}
        found = {name: self._column_named(name) for name in named}
        # The uses that deck.yaml states, rather than leaves to be worked out.
        self._stated = {key: self.uses.get(key, named[name]) for name, key in found.items() if key}
        self._named_as = self._names()
        self._is_changed = False

    @property
    def game(self) -> str:
        """The name of its ready-made game, if it has one."""
        written = self.text.source.get("game")
        return text_of(written, "name").lower() if written else ""

    @property
    def changed_original(self) -> Path | None:
        """The table that this is a working copy of, if someone has saved that since."""
        stem = self.file.name.removesuffix(WORKING_ENDING)
        tables = (f for f in self.file.parent.iterdir() if is_table(f.name) and f != self.file)
        originals = (file for file in tables if free_name(file.stem, "cards") == stem)
        with suppress(OSError):
            saved = self.file.stat().st_mtime_ns
            return next((file for file in originals if file.stat().st_mtime_ns > saved), None)
        return None

    def cell_at(self, place: Place) -> tuple[int, str] | None:
        is_ours = self.file in (place.file.path, place.file.path.parent)
        if not (isinstance(place, CellPlace) and is_ours):
            return None
        at = self._table.places.get((place.sheet, place.row))
        key = self._table.keys.get((place.sheet, place.cell), str(place.cell))
        return None if at is None else (at, key)

    def row_of(self, card: Card) -> int | None:
        return cell[0] if (cell := self.cell_at(card.place)) else None

    def picture_column(self) -> str:
        if key := next((key for key, use in self.uses.items() if use.endswith("image")), None):
            return key
        key = str(self._width + 1)
        self.uses[key] = "image"
        if self.heading_row is not None:
            self.set_cell(self.heading_row, key, "Picture")
        return key

    def read_as(self, key: str, use: str, is_shared: bool) -> None:
        """Unless the use `is_shared`, a column that had it takes this one's, so that sides swap.

        Every column's use is then stated, so that no other changes of itself.
        """
        if not any(key in row for row in self.rows):
            raise UsageError(_("Type something in this column first."))
        old = self.uses.get(key, NOTE)
        swapped = {k: old for k, each in self.uses.items() if each == use and not is_shared}
        self.uses |= swapped | {key: use}
        self._state_all()

    def state(self, key: str, use: str) -> None:
        self.uses[key] = self._stated[key] = use

    def forget_uses(self, keeping_notes: bool = False) -> None:
        self._stated = {k: u for k, u in self._stated.items() if keeping_notes and u == NOTE}
        self._named_as = {"": ""}

    def save(self) -> None:
        if self._is_changed:
            if self.working_file != self.file:
                self._move_to_working_file()
            self.files[self.working_file] = csv_bytes(self.rows)
        if (names := self._names()) != self._named_as:
            for side in _SIDES:
                self.text.set(["table", side], None)
            for name in section(self._options, "columns").keys() - names.keys():
                self.text.set(["table", "columns", name], None)
            for name, use in names.items():
                self.text.set(["table", "columns", name], use)
            if not names:
                self.text.set(["table", "columns"], None)
        super().save()

    def _move_to_working_file(self) -> None:
        if self._table.has_clozes:
            raise UsageError(_("The gaps in these cards cannot be kept here. Change them in Anki."))
        self.files |= self._table.pasted
        cards = self.working_file.relative_to(self.deck.folder.resolve()).as_posix()
        self.text.set(["cards"], cards)
        for option in ("separator", "row_separator"):
            self.text.set(["table", option], None)
        self.text.set(["table", "headings"], "no" if self.heading_row is None else "yes")
        if not self._table.is_as_typed:
            self.text.set(["table", "html"], None)
        if self._table.needs_uses:
            self._state_all()

    def _state_all(self) -> None:
        """A column with no cards in it yet is left open."""
        filled = {k for at, row in enumerate(self.rows) if at != self.heading_row for k in row}
        self._stated = {k: u for k, u in self.uses.items() if k in filled or u != NOTE}
        if self.game:
            # A game decides for itself whose pictures a new column holds.
            self._stated = {k: u for k, u in self._stated.items() if u not in _PICTURES}

    @property
    def _width(self) -> int:
        return max((int(key) for row in (*self.rows, self.uses) for key in row), default=2)

    @property
    def _headings(self) -> Row:
        return {} if self.heading_row is None else self.rows[self.heading_row]

    def _column_named(self, name: str) -> str | None:
        headed = (key for key, text in self._headings.items() if folded(text) == folded(name) != "")
        lettered = (c.key for c in self.columns if c.letter == name.strip().upper())
        return next(headed, None) or next(lettered, None)

    def _names(self) -> dict[str, str]:
        """The stated uses as deck.yaml has them: by heading if that is plain, or by letter."""
        headings, names = list(map(folded, self._headings.values())), {}
        for key, use in self._stated.items():
            heading = self._headings.get(key, "")
            is_plain = (
                folded(heading) and headings.count(folded(heading)) == 1 and heading.isprintable()
            )
            if any(key in row for row in self.rows):
                names[heading if is_plain else column_letters(int(key))] = use
        return names

    def _put(self, at: int, row: Row) -> None:
        if not all(key.isdecimal() and 0 < int(key) <= MAX_COLUMNS for key in row):
            raise UsageError(_("A list can have at most {most} columns.", most=MAX_COLUMNS))
        self._is_changed |= self.rows[at] != row
        self.rows[at] = row

    def _insert(self, at: int, row: Row) -> int:
        if len(self.rows) > MAX_CARDS:
            raise UsageError(_("A list can have at most {most} rows.", most=MAX_CARDS))
        self.rows.insert(at, {})
        if self.heading_row is not None and at <= self.heading_row:
            self.heading_row += 1
        self._put(at, row)
        return at

    def _delete(self, at: int) -> None:
        if at == self.heading_row:
            raise UsageError(_("This row holds the headings, so it stays."))
        if self.heading_row is not None and at < self.heading_row:
            self.heading_row -= 1
        del self.rows[at]
        self._is_changed = True


def csv_bytes(rows: list[Row]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    keys = [str(n + 1) for n in range(max((int(key) for row in rows for key in row), default=0))]
    stream = StringIO()
    cells = ([_as_text(row.get(key, "")) for key in keys] for row in rows)
    csv.writer(stream, quoting=csv.QUOTE_ALL).writerows(cells)
    return stream.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """So that a spreadsheet program shows it, and does not work it out. deckgen reads both back."""
    if not _FORMULA.match(cell):
        return cell
    return f" {cell}" if '"' in cell else f'="{cell}"'
