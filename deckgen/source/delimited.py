"""Cut text into cells. The csv module cannot place a cell, and lets a stray quote swallow rows."""

import re
from bisect import bisect_right
from collections.abc import Iterator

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

_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
# How Excel is told to keep the zeros of 007.
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def declared_separator(file: SourceFile) -> tuple[str, int] | None:
    """What Excel's `sep=` line gives, and where that line ends."""
    declared = _DECLARATION.match(file.text)
    return (declared[1], declared.end()) if declared else None


def split_rows(file: SourceFile, separator: str, between_rows: str, most: int) -> list[TableRow]:
    """Rows of at most `most` cells, from a file in which nothing is quoted, as Quizlet's are."""
    text = file.text
    spans: list[tuple[int, int]] = []
    start = 0
    for piece in text.split(between_rows, MAX_CELLS):
        end = start + len(piece)
        # The sign between rows may also stand inside a definition.
        if spans and between_rows.strip() and piece.strip() and separator not in piece:
            start = spans.pop()[0]
        spans.append((start, end))
        start = end + len(between_rows)
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
    rows, seen = [], 0
    for number, (start, end) in enumerate(spans, 1):
        cells = {}
        for column, written in enumerate(text[start:end].split(separator, most - 1), 1):
            line = bisect_right(line_starts, start)
            place = CellPlace(file, line, start - line_starts[line - 1] + 1, number, column)
            seen += 1
            if seen > MAX_CELLS or column > MAX_COLUMNS:
                raise too_many_cells(place) if seen > MAX_CELLS else too_many_columns(place)
            if written.strip():
                cells[column] = Cell(written.strip(), place)
            start += len(written) + len(separator)
        if cells:
            rows.append(TableRow(number, cells))
    return rows


def quoted_rows(
    file: SourceFile, separator: str, position: int = 0, row: int = 1
) -> Iterator[TableRow]:
    """The rows from `position` on, with cells quoted as in CSV. `row` numbers the first."""
    text, between = file.text, re.escape(separator)
    space = "" if separator == " " else " *+"
    pattern = re.compile(
        rf'(?:{space}"((?:[^"]++|"")*+)"{space}|([^{between}\n]*+))({between}|\n|\Z)'
    )
    line, line_start = text.count("\n", 0, position) + 1, position
    column, seen = 1, 0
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
