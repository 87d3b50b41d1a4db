"""CSV and TSV. The csv module cannot say where a cell is, and lets a stray quote swallow rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from deckgen.diagnostics import DeckError, Diagnostic, SourceFile
from deckgen.source.cells import (
    MAX_CELLS,
    MAX_COLUMNS,
    Cell,
    CellPlace,
    TableRow,
    too_many_cells,
    too_many_columns,
    with_address,
)

_SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 30
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
# How Excel is told to keep the zeros of 007.
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def read_rows(file: SourceFile, is_heading: Callable[[str], bool]) -> tuple[TableRow, ...]:
    if declared := _DECLARATION.match(file.text):
        return tuple(_rows(file, declared[1], declared.end()))
    usual = "," if file.path.suffix.lower() == ".csv" else "\t"
    separators = [usual, *(s for s in _SEPARATORS if s != usual and s in file.text)]
    return tuple(_rows(file, max(separators, key=lambda s: _fit(file, s, is_heading))))


def _fit(file: SourceFile, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, int]:
    """How many headings the separator brings out, and how many rows it cuts to one width."""
    rows: list[TableRow] = []
    with suppress(DeckError):
        rows.extend(islice(_rows(file, separator), _SAMPLE_ROWS))
    found = [(sum(map(is_heading, row.cells.values())), len(row.cells)) for row in rows]
    headings, width = max(found, default=(0, 0))
    if headings and width == 1:
        return headings, 0
    widths = Counter(max(row.cells) for row in rows if max(row.cells) > 1)
    return headings, max(widths.values(), default=0)


def _rows(file: SourceFile, separator: str, position: int = 0) -> Iterator[TableRow]:
    text, between = file.text, re.escape(separator)
    space = "" if separator == " " else " *+"
    pattern = re.compile(
        rf'(?:{space}"((?:[^"]++|"")*+)"{space}|([^{between}\n]*+))({between}|\n|\Z)'
    )
    # A spreadsheet hides the `sep=` line, so it is a line but not a row.
    line, line_start = 2 if position else 1, position
    row, column, seen = 1, 1, 0
    cells: dict[int, Cell] = {}
    while position < len(text) or cells:
        found = pattern.match(text, position)
        assert found
        quoted, bare, end = found.groups()
        written = bare if quoted is None else quoted.replace('""', '"')
        seen += 1
        if seen > MAX_CELLS or written.strip():
            place = CellPlace(file, line, position - line_start + 1, row, column)
            if seen > MAX_CELLS or column > MAX_COLUMNS:
                raise too_many_cells(place) if seen > MAX_CELLS else too_many_columns(place)
            if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
                raise _unclosed(place)
            kept = _KEPT_AS_TEXT.fullmatch(written)
            cells[column] = Cell(kept[1] if kept else written, place)
        if breaks := found[0].count("\n"):
            line, line_start = line + breaks, text.rfind("\n", position, found.end()) + 1
        position, column = found.end(), column + 1
        if end != separator:
            if cells:
                yield TableRow(row, cells)
            row, column, cells = row + 1, 1, {}


def _unclosed(place: CellPlace) -> DeckError:
    message = "the quote that opens this cell is not closed at its end"
    mend = 'end the cell with a quote, and double any quote inside it: "a ""big"" cell".'
    return DeckError([with_address(Diagnostic("error", "syntax", message, place, mend))])
