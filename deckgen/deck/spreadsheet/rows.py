"""Each row of a spreadsheet becomes the entry that the same card would have in YAML."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from deckgen.deck.spreadsheet.headings import BACK, FRONT, Headings, folded, is_note
from deckgen.diagnostics import Problems
from deckgen.source.cells import Cell, TableRow, Worksheet
from deckgen.source.values import Entries, Items, Text, Value

# One side of a flash card prints as a title up to this length.
LONGEST_TITLE = 30

_NUMERIC = ("id", "copies", "min_players")
_TOTALS = ("total", "totals", "sum", "grandtotal", "summe", "gesamt")


@dataclass(frozen=True)
class RowReader:
    headings: Headings
    # The type of each field that the deck declares.
    types: Mapping[str, str]
    problems: Problems

    def entries(self, sheet: Worksheet, header: TableRow) -> Iterator[Entries]:
        columns = self.headings.columns(header, self.problems)
        rows = [row for row in sheet.rows if row.number > header.number]
        self._report_above(sheet, header)
        self._report_unheaded(rows, header)
        if hidden := next((row for row in rows if row.hidden), None):
            mend = "to leave a card out, delete its row or give it 0 copies."
            self.problems.warn("hidden", "hidden rows are printed too", hidden.place, mend)
        headings = [*header.cells.values()]
        for row in rows:
            first, *others = row.cells.values()
            if [first, *others] == headings:
                continue
            if first.is_wide and not others:
                self._skip(row, "a heading, merged across the table")
            elif row is rows[-1] and _is_total(rows, columns):
                self._skip(row, "the total of the rows above")
            elif entry := self._entry(row, columns):
                yield entry

    def _skip(self, row: TableRow, what: str) -> None:
        message = f"this row looks like {what}, so it is not printed"
        self.problems.warn("ignored", message, row.place, "delete the row, or make it a card.")

    def _report_above(self, sheet: Worksheet, header: TableRow) -> None:
        for row in sheet.rows[: sheet.rows.index(header)]:
            is_title = len(row.cells) < min(2, len(header.cells))
            if not (is_title or is_note(next(iter(row.cells.values())))):
                message = f"the headings are in row {header.number}, and nothing above is printed"
                mend = "put the headings above every card, and start any note above them with #."
                self.problems.warn("ignored", message, row.place, mend)
                return

    def _report_unheaded(self, rows: list[TableRow], header: TableRow) -> None:
        last = max(header.cells)
        reported: set[int] = set()
        for row in rows:
            for column in row.cells.keys() - header.cells.keys() - reported:
                reported.add(column)
                place = row.cells[column].place
                mend = "give the column a heading; one that starts with # is kept as a note."
                if column < last:
                    message = "this column has no heading, so it is not printed"
                    self.problems.warn("ignored", message, place, mend)
                else:
                    mend += ' If a comma has split one cell in two, put the cell in "quotes".'
                    self.problems.error("invalid", "this cell has no heading", place, mend)

    def _entry(self, row: TableRow, columns: Mapping[int, str]) -> Entries:
        front, back = Entries((), row.place), Entries((), row.place)
        cells = {key: row.read(column, self.problems) for column, key in columns.items()}
        # Whole sides come last, to take whichever of title and text is still free.
        for key in sorted(cells, key=lambda key: key in (FRONT, BACK) and key not in self.types):
            if not (cell := cells[key]):
                continue
            side, name = (back, key[5:]) if key.partition(".")[0] == BACK else (front, key)
            if key in (FRONT, BACK) and key not in self.types:
                name = _part_for(cell.strip(), side)
            if name in side:
                message = "this side of the card has a title and text already"
                self.problems.error("duplicate", message, cell.place, "empty one of the cells.")
            side[Text(name, cell.place)] = self._value(key, cell)
        if back:
            front[Text("back", row.place)] = back
        return front

    def _value(self, key: str, cell: Cell) -> Value:
        type_ = self.types.get(key)
        is_number = key in _NUMERIC or type_ in ("number", "numbers")
        text = (is_number and cell.digits) or cell.strip()
        if type_ in ("numbers", "cards") or key == "stands_for":
            items = re.split(r"[,;\s]" if type_ == "numbers" else r"[,;\n]", text)
            return Items((Text(i.strip(), cell.place) for i in items if i.strip()), cell.place)
        return Text(text, cell.place)


def _part_for(text: str, side: Entries) -> str:
    is_short = len(text) <= LONGEST_TITLE and "\n" not in text
    return "title" if "title" not in side and (is_short or "text" in side) else "text"


def _is_total(rows: list[TableRow], columns: Mapping[int, str]) -> bool:
    """Whether the last row is labelled as a total, and its copies add up the others'."""
    column = next((column for column, key in columns.items() if key == "copies"), 0)
    *above, total = [row.cells.get(column, "0").strip() for row in rows]
    if not all(re.fullmatch(r"\d{1,9}([.,]0+)?", count) for count in (*above, total)):
        return False
    *counts, sum_ = [float(count.replace(",", ".")) for count in (*above, total)]
    is_labelled = folded(next(iter(rows[-1].cells.values()))) in _TOTALS
    return is_labelled and sum_ == sum(counts) > 0
