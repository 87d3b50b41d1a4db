"""Sheets, rows and cells that know their place."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from deckgen.diagnostics import DeckError, Diagnostic, Place, Problems, failure
from deckgen.source.values import Text

MAX_CELLS = 300_000
MAX_COLUMNS = 250


@dataclass(frozen=True)
class CellPlace(Place):
    """`row` and `cell` count as a spreadsheet does, where a line break does not start a row."""

    row: int = 1
    cell: int = 1
    sheet: str = ""

    def at_word(self, word: str) -> Place:
        return self

    @property
    def address(self) -> str:
        sheet = f"sheet “{self.sheet}”, " if self.sheet else ""
        return f"{sheet}row {self.row}, column {column_letters(self.cell)}"


class PastedPicture(Text):
    """A picture that has no file of its own. The text is a name with the right suffix."""

    data: bytes

    @classmethod
    def of(cls, data: bytes, suffix: str, place: Place) -> "PastedPicture":
        picture = cls(f"pasted-{hashlib.sha256(data).hexdigest()[:12]}{suffix.lower()}", place)
        picture.data = data
        return picture


class Cell(Text):
    """A cell's text as the spreadsheet shows it, in card markup. It may be only a picture."""

    place: CellPlace
    # For a number, its plain digits: `1000` where `1,000.00` is shown.
    digits: str | None = None
    # Why the text may not be what the author sees. It matters only if the cell is used.
    doubt: Diagnostic | None = None
    # Whether it is merged with the cell to its right.
    is_wide: bool = False
    # For a cloze, whose text has gaps: the same text with its words.
    revealed: str | None = None
    # The name of a picture file beside the table, or a `PastedPicture`.
    picture: Text | None = None

    def reworded(self, text: str) -> "Cell":
        cell = Cell(text, self.place)
        vars(cell).update(vars(self))
        return cell


@dataclass(frozen=True)
class TableRow:
    """`cells` holds those that are not empty, by column, counting from 1.

    A cloze with several numbers gives several rows with one `number`.
    """

    number: int
    cells: Mapping[int, Cell]
    hidden: bool = False
    # Whether the workbook sets it apart as headings.
    is_styled: bool = False

    @property
    def place(self) -> CellPlace:
        return next(iter(self.cells.values())).place

    def read(self, column: int, problems: Problems) -> Cell | None:
        """The cell, after reporting any doubt about it."""
        cell = self.cells.get(column)
        if cell is not None and cell.doubt:
            problems.extend([with_address(cell.doubt)])
        return cell


@dataclass(frozen=True)
class Worksheet:
    """`rows` holds those that are not empty, and there is at least one."""

    name: str
    rows: tuple[TableRow, ...]
    hidden: bool = False
    # Whether the first row is headings, if the format itself says.
    has_headings: bool | None = None
    # What each column holds that is no part of a card, such as Anki's tags.
    note_columns: Mapping[int, str] = field(default_factory=dict)
    hidden_columns: frozenset[int] = frozenset()
    # What stands between the cells of a text file.
    separator: str = ""


def column_letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def with_address(diagnostic: Diagnostic) -> Diagnostic:
    """The same problem, with its row and column in words if it is in a cell."""
    place = diagnostic.place
    if not isinstance(place, CellPlace) or f"({place.address}" in diagnostic.message:
        return diagnostic
    return replace(diagnostic, message=f"{diagnostic.message} ({place.address})")


def warn_of_cells(
    problems: Problems, code: str, message: str, places: Sequence[CellPlace], mend: str
) -> None:
    """One warning for all the cells that have a problem, if any has."""
    if places:
        first, *others = dict.fromkeys(places)
        rows = list(dict.fromkeys(str(place.row) for place in others))
        listed = ", ".join(rows[:8]) + (f" and {len(rows) - 8:,} more" if len(rows) > 8 else "")
        also = f"; also row{'s' * (len(rows) > 1)} {listed}" if rows else ""
        problems.warn(code, f"{message} ({first.address}{also})", first, mend)


def too_many_cells(place: Place) -> DeckError:
    message = f"this table has more than the limit of {MAX_CELLS:,} cells"
    return failure("limit", message, place, "delete the rows and columns that it does not need.")


def too_many_columns(place: Place) -> DeckError:
    message = f"this table has more than the limit of {MAX_COLUMNS} columns"
    return failure("limit", message, place, "give each card a row, and each of its parts a column.")
