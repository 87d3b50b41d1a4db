"""Excel's old binary format, read with xlrd, which gives each cell's format with its value."""

import io
import re
from itertools import pairwise
from typing import Any

import xlrd  # type: ignore[import-untyped]

from deckgen.source.cells import Cell, CellPlace, Worksheet
from deckgen.source.runs import StyledRun, cell_markup
from deckgen.source.workbook.cell_values import (
    boolean_cell,
    built_in_format,
    error_cell,
    number_cell,
    text_cell,
)
from deckgen.source.workbook.date_formats import EPOCH, EPOCH_1904
from deckgen.source.workbook.grid import Book, SheetGrid

# The headers of the record that stores pictures, and of its first picture.
_PICTURE_STORE = re.compile(rb"\x01\xf0.{6}\x07\xf0", re.DOTALL)
_FIRST_CUSTOM_FORMAT = 164
_CURRENCY_FORMATS = (5, 6, 7, 8, 41, 42, 43, 44)


def read_xls(data: bytes, book: Book) -> list[Worksheet]:
    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True}
    with xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options) as file:
        book.count_sheets(file.nsheets)
        sheets = [_XlsSheet(file, index, book).read() for index in range(file.nsheets)]
    if _PICTURE_STORE.search(data):
        message = "the pictures in an old .xls workbook cannot be read, so they are not printed"
        mend = "choose File > Save As, pick Excel Workbook (.xlsx), and use that file."
        book.problems.warn("ignored", message, book.start, mend)
    return sheets


class _XlsSheet:
    def __init__(self, file: Any, index: int, book: Book) -> None:
        self.file, self.book, self.sheet = file, book, file.sheet_by_index(index)
        self.grid = SheetGrid(book, self.sheet.name)
        file.unload_sheet(index)

    def read(self) -> Worksheet:
        sheet, grid = self.sheet, self.grid
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    self._add(row, column)
        for top, bottom, left, right in sheet.merged_cells:
            grid.merge(top + 1, left + 1, bottom, right)
        grid.hidden_rows = {n + 1 for n, row in sheet.rowinfo_map.items() if row.hidden}
        grid.hidden_columns = {n + 1 for n, column in sheet.colinfo_map.items() if column.hidden}
        if sheet.panes_are_frozen:
            grid.heading_rows.add(sheet.horz_split_pos)
        return grid.worksheet(bool(sheet.visibility))

    def _add(self, row: int, column: int) -> None:
        self.book.count(1)
        style = self.file.xf_list[self.sheet.cell_xf_index(row, column)]
        font, fill = self.file.font_list[style.font_index], style.background
        cell = self._cell(row, column, style, self.grid.place(row + 1, column + 1))
        if font.struck_out:
            self.grid.note("struck", row + 1, column + 1)
        colour = (fill.pattern_colour_index,) if fill.fill_pattern else None
        self.grid.put(cell, font.weight > 500, colour)

    def _cell(self, row: int, column: int, style: Any, place: CellPlace) -> Cell:
        kind, value = self.sheet.cell_type(row, column), self.sheet.cell_value(row, column)
        code = self._code(style.format_key)
        if kind == xlrd.XL_CELL_ERROR:
            return error_cell(xlrd.error_text_from_code.get(value, "#N/A"), place)
        if kind == xlrd.XL_CELL_BOOLEAN:
            return boolean_cell(bool(value), code, place)
        if kind != xlrd.XL_CELL_TEXT:
            epoch = EPOCH_1904 if self.file.datemode else EPOCH
            return number_cell(value, code, self.book.language, place, epoch)
        changes = self.sheet.rich_text_runlist_map.get((row, column), [])
        self.book.count(0, len(changes))
        # Positions count UTF-16 units, of which an emoji has two.
        units = value.encode("utf-16-le", "replace")
        runs = []
        edges = [(0, style.font_index), *changes, (len(units), 0)]
        for (start, number), (end, _) in pairwise(edges):
            font = self.file.font_list[number]
            words = units[2 * start : 2 * end].decode("utf-16-le", "replace")
            shift = {1: "^", 2: "~"}.get(font.escapement, "")
            runs.append(StyledRun(words, font.weight > 500, bool(font.italic), shift))
        return text_cell(cell_markup(runs), code, place)

    def _code(self, number: int) -> str:
        found = self.file.format_map.get(number)
        is_spelt_out = number >= _FIRST_CUSTOM_FORMAT or number in _CURRENCY_FORMATS
        if found and found.format_str and (is_spelt_out or found in self.file.format_list):
            return str(found.format_str)
        return built_in_format(number, self.book.language)
