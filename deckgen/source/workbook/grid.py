"""Collect the cells, looks and pictures of a workbook's sheets, within limits."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path

from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.source.cells import (
    MAX_CELLS,
    MAX_COLUMNS,
    Cell,
    CellPlace,
    TableRow,
    Worksheet,
    too_many_cells,
    too_many_columns,
    warn_of_cells,
)
from deckgen.source.files import MAX_FILE_BYTES
from deckgen.source.workbook.pictures import SheetPicture

MAX_SHEETS = 100

# Headings are looked for in so many rows, and compared with as many below.
_TOP_ROWS = 12
_WARNINGS = {
    "crowded": ("this cell has several pictures, and only one is printed", "give each a row."),
    "stray": ("a picture here is on no card's row, so it is not printed", "move it onto one."),
    "unreadable": (
        "a picture here is only linked, or is of a kind that cannot be printed",
        "save it as PNG or JPEG, and insert that file in its place.",
    ),
    "drawing": (
        "a chart, shape, text box or group here is not printed",
        "copy it, and paste it back as a picture.",
    ),
    "cropped": (
        "a picture here is cropped or turned in the workbook, but prints as it was inserted",
        "change it in a picture editor, and insert it again.",
    ),
    "zero": (
        "this formula's saved result is 0, but it may never have been worked out",
        "open the workbook in a spreadsheet program, recalculate it, and save it again.",
    ),
    "conditional": (
        "conditional formatting changes how numbers are shown from here on, and is not applied",
        "give the cells that format themselves.",
    ),
    "struck": ("words that are struck out print as plain words", "delete those not wanted."),
}


@dataclass(frozen=True)
class _Column(SourceFile):
    """Stands in for the file, so that a diagnostic can quote a cell and point at it."""

    number: int = 1
    texts: dict[int, str] = field(default_factory=dict, repr=False, compare=False)

    def line(self, number: int) -> str:
        return " " * (self.number - 1) + self.texts.get(number, "").replace("\n", " ")


class Book:
    """What the sheets of one file share."""

    def __init__(self, path: Path, problems: Problems, language: str) -> None:
        self.path, self.problems, self.language = path, problems, language
        self.start = Place(SourceFile(path))
        self.has_several = False
        self._cells = self._letters = 0

    def count_sheets(self, sheets: int) -> None:
        self.has_several = sheets > 1
        if sheets > MAX_SHEETS:
            message = f"this workbook has more than the limit of {MAX_SHEETS} sheets"
            raise failure("limit", message, self.start, "split it.")

    def count(self, cells: int, letters: int = 0) -> None:
        """Many cells can share one string or one merged cell, however small the file."""
        self._cells, self._letters = self._cells + cells, self._letters + letters
        if self._cells > MAX_CELLS:
            raise too_many_cells(self.start)
        if self._letters > MAX_FILE_BYTES:
            message = f"this workbook has more than the limit of {MAX_FILE_BYTES:,} characters"
            raise failure("limit", message, self.start, "split it.")


class SheetGrid:
    """Rows and columns count from 1."""

    def __init__(self, book: Book, name: str) -> None:
        self.book, self.name = book, name
        self.cells: dict[int, dict[int, Cell]] = {}
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        # Rows that are frozen, or that head a filter or a table.
        self.heading_rows: set[int] = set()
        self._looks: dict[tuple[int, int], tuple[bool, Hashable]] = {}
        self._columns: dict[int, _Column] = {}
        self._merges: list[tuple[int, int, int, int]] = []
        self._pictures: list[tuple[int, int, SheetPicture]] = []
        self._noted: dict[str, list[CellPlace]] = defaultdict(list)

    def place(self, row: int, column: int) -> CellPlace:
        if column not in self._columns:
            self._columns[column] = _Column(self.book.path, number=column)
        sheet = self.name if self.book.has_several else ""
        return CellPlace(self._columns[column], row, column, row, column, sheet)

    def put(self, cell: Cell, is_bold: bool = False, fill: Hashable = None) -> None:
        row, column = cell.place.row, cell.place.cell
        if column > MAX_COLUMNS:
            raise too_many_columns(cell.place)
        self.book.count(0, len(cell))
        if cell.strip() or cell.doubt or cell.picture:
            self.cells.setdefault(row, {})[column] = self._columns[column].texts[row] = cell
            if len(self.cells) <= 2 * _TOP_ROWS:
                self._looks[row, column] = is_bold, fill

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        self._merges.append((top, left, bottom, right))

    def paste(self, row: int, column: int, picture: SheetPicture) -> None:
        self.book.count(1)
        self._pictures.append((row, column, picture))

    def note(self, kind: str, row: int, column: int) -> None:
        self._noted[kind].append(self.place(row, column))

    def worksheet(self, hidden: bool) -> Worksheet:
        self._place_pictures()
        for merged in self._merges:
            self._spread(*merged)
        for kind, places in self._noted.items() if not hidden else ():
            message, mend = _WARNINGS[kind]
            warn_of_cells(self.book.problems, "ignored", message, places, mend)
        styled = self.heading_rows | self._rows_set_apart()
        rows = tuple(
            TableRow(n, dict(sorted(cells.items())), n in self.hidden_rows, n in styled)
            for n, cells in sorted(self.cells.items())
        )
        return Worksheet(self.name, rows, hidden, hidden_columns=frozenset(self.hidden_columns))

    def _spread(self, top: int, left: int, bottom: int, right: int) -> None:
        """A cell that is merged down several rows belongs to each of them."""
        cell = self.cells.get(top, {}).get(left)
        if cell is not None:
            cell.is_wide = right > left
            self.book.count(bottom - top)
            for number in range(top + 1, bottom + 1):
                if number in self.cells:
                    self.book.count(0, len(cell))
                    self.cells[number][left] = cell

    def _place_pictures(self) -> None:
        worded = set(self.cells)
        first = min(worded, default=0)
        rows_by_column = defaultdict(set)
        for row, column, _ in self._pictures:
            rows_by_column[column].add(row)
        for row, column, picture in sorted(self._pictures, key=lambda pasted: pasted[:2]):
            old = self.cells.get(row, {}).get(column)
            # A row of its own is a card only in a column of pictures; else it is a logo.
            is_card = row in worded or (row > first and len(rows_by_column[column]) > 1)
            if not is_card or column > MAX_COLUMNS:
                self.note("stray", row, column)
            elif old is not None and old.picture:
                self.note("crowded", row, column)
            elif pasted := picture.pasted(place := self.place(row, column)):
                cell = Cell("", place) if old is None else old
                cell.picture = pasted
                self.cells.setdefault(row, {})[column] = cell
            else:
                self.note("unreadable", row, column)

    def _rows_set_apart(self) -> set[int]:
        """Those that are all bold or filled, in a way that the rows below are not."""
        numbers = sorted(self.cells)[: 2 * _TOP_ROWS]
        styled = set()
        for index, row in enumerate(numbers[:-1][:_TOP_ROWS], 1):
            looks = {c: self._looks[row, c] for c in self.cells[row] if (row, c) in self._looks}
            below = numbers[index : index + _TOP_ROWS]
            if all(map(any, looks.values())) and any(
                all(self._looks.get((other, column)) != look for other in below)
                for column, look in looks.items()
            ):
                styled.add(row)
        return styled


def resting_place(first: int, offset: float, length: float, size: Callable[[int], float]) -> int:
    """The row or column of a floating picture that starts `offset` into the `first`.

    A picture that was dropped a little too high belongs to the next row.
    """
    for _ in range(MAX_CELLS):
        if offset < size(first) or not offset:
            break
        first, offset = first + 1, offset - size(first)
    left = size(first) - offset
    return first + (offset > left and min(length - left, size(first + 1)) > left)
