"""Any table as the rows of one CSV file that gives the same cards."""

from dataclasses import dataclass, field
from pathlib import Path

from deckgen.deck.schema import TableEntry
from deckgen.deck.spreadsheet.context import TableContext
from deckgen.deck.spreadsheet.headings import folded
from deckgen.deck.spreadsheet.reading import (
    BACK,
    BACK_ROW,
    FRONT,
    FRONT_ROW,
    NOTE,
    SheetReading,
    TableOptions,
    TableReading,
)
from deckgen.diagnostics import Problems
from deckgen.source.anki import AnkiHeader
from deckgen.source.cells import Cell, PastedPicture, TableRow, Worksheet
from deckgen.source.separators import TextTable, named_separator
from deckgen.source.table import read_table
from deckgen.source.validation import validate
from deckgen.source.values import Entries
from deckgen.studio.editing.grid import Row

PICTURES = "pictures"
# In a column with one of these uses, the name of a file would be printed.
_WORDS = (FRONT, BACK, FRONT_ROW, BACK_ROW, "title", "text", "back.title", "back.text")


@dataclass
class TableRows:
    rows: list[Row] = field(default_factory=list)
    heading_row: int | None = None
    uses: dict[str, str] = field(default_factory=dict)
    # Where each sheet's rows and columns went, by the sheet's name and their numbers.
    places: dict[tuple[str, int], int] = field(default_factory=dict)
    keys: dict[tuple[str, int], str] = field(default_factory=dict)
    # Pictures that were inside a workbook, and need files of their own.
    pasted: dict[Path, bytes] = field(default_factory=dict)
    # Whether the cells are as in a text file, with any HTML and clozes still to be read.
    is_as_typed: bool = False
    has_clozes: bool = False
    # Whether a CSV file would lack what showed how to read the columns, such as that one is hidden.
    needs_uses: bool = False


def read_rows(file: Path, reading: TableReading | None, deck: Entries) -> TableRows:
    """With no `reading`, the first sheet's cells are given with no uses. Raises DeckError."""
    sheets, is_as_typed = _read_sheets(file, deck)
    table = TableRows(is_as_typed=is_as_typed)
    read = {each.name: each for each in reading.sheets} if reading else {}
    for sheet in [sheet for sheet in sheets if sheet.name in read] or sheets[:1]:
        _add_sheet(table, file, sheet, read.get(sheet.name))
    return table


def _read_sheets(file: Path, deck: Entries) -> tuple[list[Worksheet], bool]:
    problems = Problems()
    options = validate(TableEntry, deck["table"], problems) if deck.get("table") else None
    between, rows = (options.separator, options.row_separator) if options else (None, None)
    context = TableContext(deck, TableOptions(), problems)
    is_heading, html = context.headings.is_heading, bool(options and options.html)
    sheets = read_table(file, problems, context.language, is_heading, between, html, rows)
    source = sheets[0].rows[0].place.file if sheets else None
    if not (source and sheets[0].separator) or AnkiHeader.find(source):
        return sheets, False
    text = TextTable(source, problems, is_heading)
    return [text.read(between and named_separator(between), rows and named_separator(rows))], True


def _add_sheet(table: TableRows, file: Path, sheet: Worksheet, read: SheetReading | None) -> None:
    """The first sheet keeps its rows' numbers. The cards of the others follow it."""
    is_first, header = not table.rows, read.headings if read else None
    keys = _place_columns(table, sheet, read, is_first)
    table.needs_uses |= bool(sheet.hidden_columns or sheet.note_columns or not is_first)
    for row in sheet.rows if is_first or not read else read.rows:
        first, *others = row.cells.values()
        is_title = bool(read and read.title and row.number == read.title.number)
        if first.is_wide and not others and not is_title:
            continue  # A heading across the table would become a card.
        table.rows += [{} for _ in range(row.number - 1 - len(table.rows))] if is_first else []
        if header and is_first and row.number == header.number:
            table.heading_row = len(table.rows)
        table.places[first.place.sheet, first.place.row] = len(table.rows)
        table.rows.append(_cells(table, file, row, keys))
        table.keys |= {(first.place.sheet, number): keys[number] for number in row.cells}


def _place_columns(
    table: TableRows, sheet: Worksheet, read: SheetReading | None, is_first: bool
) -> dict[int, str]:
    """A later sheet's column joins the one with its heading, or else the one with its use."""
    keys = {number: str(number) for row in sheet.rows for number in row.cells}
    headings = {} if table.heading_row is None else table.rows[table.heading_row]
    taken: set[str] = set()
    for column in read.columns if read else ():
        key = str(column.number)
        if not is_first:
            alike = [k for k, use in table.uses.items() if use == column.use and k not in taken]
            headed = [k for k in alike if folded(headings.get(k, "")) == folded(column.heading)]
            is_labelled = column.use.endswith("row") or column.use == NOTE
            key = next(iter(headed if is_labelled else alike), _next_key(table))
            if column.heading:
                headings.setdefault(key, column.heading)
        keys[column.number], table.uses[key] = key, column.use
        taken.add(key)
    return keys


def _cells(table: TableRows, file: Path, row: TableRow, keys: dict[int, str]) -> Row:
    cells = {}
    for number, cell in row.cells.items():
        key, use = keys[number], table.uses.get(keys[number], "")
        text = (use in ("copies", "id") and cell.digits) or cell.strip()
        table.has_clozes |= cell.revealed is not None
        if text:
            cells[key] = text
        if cell.picture is not None:
            own = key if use not in _WORDS and not text else _picture_key(table, use)
            cells[own] = _picture_name(table, file, cell)
    return cells


def _picture_key(table: TableRows, use: str) -> str:
    """A picture that shares a column with words gets a column of its own."""
    wanted = {"back": "back.image", "back row": "back.image"}.get(use, "image")
    if not (key := next((key for key, each in table.uses.items() if each == wanted), None)):
        key, table.needs_uses = _next_key(table), True
        table.uses[key] = wanted
        if table.heading_row is not None and table.heading_row < len(table.rows):
            table.rows[table.heading_row][key] = "Picture" if wanted == "image" else "Back picture"
    return key


def _next_key(table: TableRows) -> str:
    return str(max(map(int, table.uses), default=0) + 1)


def _picture_name(table: TableRows, file: Path, cell: Cell) -> str:
    if isinstance(cell.picture, PastedPicture):
        table.pasted[file.parent / PICTURES / cell.picture] = cell.picture.data
        return f"{PICTURES}/{cell.picture}"
    return f"{file.name}/{cell.picture}" if file.is_dir() else str(cell.picture)
