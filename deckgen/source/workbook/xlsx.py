"""XLSX, read with openpyxl."""

import warnings
from collections.abc import Hashable
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from deckgen.source.cells import MAX_COLUMNS, Cell, CellPlace, Worksheet
from deckgen.source.runs import StyledRun, cell_markup
from deckgen.source.workbook.cell_values import (
    boolean_cell,
    built_in_format,
    error_cell,
    number_cell,
    text_cell,
    uncomputed_cell,
)
from deckgen.source.workbook.date_formats import EPOCH, EPOCH_1904
from deckgen.source.workbook.grid import Book, SheetGrid
from deckgen.source.workbook.xlsx_pictures import XlsxParts

_YES = ("1", "true")
_POINTS_PER_LETTER = 5.6


def read_xlsx(data: bytes, archive: ZipFile, book: Book) -> list[Worksheet]:
    with warnings.catch_warnings():
        # These are about styles and extensions that openpyxl would drop on saving.
        warnings.simplefilter("ignore")
        return _XlsxReader(data, archive, book).sheets()


class _BoundedReader(ExcelReader):
    """Opens no part more than once, so that the archive's size bounds the work."""

    book: Book

    def read_worksheets(self) -> None:
        parts = [relation.target for _, relation in self.parser.find_sheets()]
        self.book.count_sheets(len(parts))
        if len(set(parts)) < len(parts):
            raise ValueError("two sheets with one part")
        super().read_worksheets()

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """A chart holds no cards."""


class _CellParser(WorkSheetParser):
    """openpyxl's public readers either miss merged cells or fill in every cell of a huge range."""

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        cell["formula"], cell["metadata"] = element.findtext(FORMULA_TAG), element.get("vm")
        return cell


class _XlsxReader:
    def __init__(self, data: bytes, archive: ZipFile, book: Book) -> None:
        reader = _BoundedReader(BytesIO(data), read_only=True, keep_links=False, rich_text=True)
        reader.book = self.book = book
        reader.read()
        self.file: Any = reader.wb
        book.count_sheets(len(self.file.sheetnames))
        self.parts = XlsxParts(archive)
        self.epoch = EPOCH_1904 if self.file.epoch.year == 1904 else EPOCH
        # openpyxl renumbers formats, and has some of the built-in ones wrong.
        styles = self.parts.tree("xl/styles.xml")
        codes = {
            code.get("numFmtId"): code.get("formatCode")
            for code in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        numbers = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf")]
        # Programs that cannot work formulas out store 0, and ask for this.
        settings = self.parts.tree("xl/workbook.xml").iterfind("{*}calcPr")
        self.awaits_results = any(found.get("fullCalcOnLoad") in _YES for found in settings)
        changes = enumerate(styles.iterfind("{*}dxfs/{*}dxf"))
        self.reformatting = {n for n, change in changes if change.find("{*}numFmt") is not None}
        self.codes = [codes.get(n) or built_in_format(int(n), book.language) for n in numbers]

    def sheets(self) -> list[Worksheet]:
        sheets = [self._sheet(sheet) for sheet in self.file.worksheets]
        if self.parts.unused_media():
            message = "a picture in this workbook is in no cell, so it is not printed"
            mend = "if it belongs on a card, paste it onto that card's row."
            self.book.problems.warn("ignored", message, self.book.start, mend)
        return sheets

    def _sheet(self, sheet: Any) -> Worksheet:
        grid = SheetGrid(self.book, str(sheet.title))
        with sheet._get_source() as source:
            parser: Any = _CellParser(source, sheet._shared_strings, True, rich_text=True)
            for _, row in parser.parse():
                self.book.count(len(row))
                for raw in row:
                    self._add(raw, grid)
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            grid.merge(merged.min_row, merged.min_col, merged.max_row, merged.max_col)
        for cells in parser.formatting:
            if any(rule.dxfId in self.reformatting for rule in cells.rules):
                for area in cells.sqref.sorted()[:1]:
                    grid.note("conditional", area.min_row, area.min_col)
        self._lay_out(parser, sheet._worksheet_path, grid)
        self._mark_headings(parser, sheet._worksheet_path, grid)
        return grid.worksheet(sheet.sheet_state != "visible")

    def _lay_out(self, parser: Any, part: str, grid: SheetGrid) -> None:
        """What is hidden, and where the pictures lie."""
        rows = {int(float(number)): row for number, row in parser.row_dimensions.items()}
        columns = {
            number: column
            for column in parser.column_dimensions.values()
            for number in range(int(column["min"]), min(int(column["max"]), MAX_COLUMNS) + 1)
        }
        grid.hidden_rows = {n for n, row in rows.items() if row.get("hidden") in _YES}
        grid.hidden_columns = {n for n, column in columns.items() if column.get("hidden") in _YES}
        usual = getattr(parser, "sheet_format", None)

        def height(row: int) -> float:
            return float(rows.get(row, {}).get("ht") or (usual and usual.defaultRowHeight) or 15)

        def width(column: int) -> float:
            letters = columns.get(column, {}).get("width") or (usual and usual.defaultColWidth)
            return float(letters or 8.7) * _POINTS_PER_LETTER

        self.parts.add_floating(part, grid, height, width)

    def _mark_headings(self, parser: Any, part: str, grid: SheetGrid) -> None:
        for view in parser.views.sheetView if hasattr(parser, "views") else ():
            if view.pane and view.pane.state in ("frozen", "frozenSplit") and view.pane.ySplit:
                grid.heading_rows.add(int(view.pane.ySplit))
        tables = map(self.parts.tree, self.parts.links(part, "table").values())
        ranges = [table.get("ref") for table in tables if table.get("headerRowCount") != "0"]
        ranges += [parser.auto_filter.ref] if hasattr(parser, "auto_filter") else []
        grid.heading_rows |= {range_boundaries(cells)[1] or 1 for cells in ranges if cells}

    def _add(self, raw: dict[str, Any], grid: SheetGrid) -> None:
        row, column, value, formula = raw["row"], raw["column"], raw["value"], raw["formula"]
        if (formula or raw["metadata"]) and (
            picture := self.parts.in_cell(raw["metadata"], formula or "")
        ):
            grid.paste(row, column, picture)
        elif value is not None or (formula is not None and raw["data_type"] != "str"):
            style = self.file._cell_styles[raw["style_id"] or 0]
            font = self.file._fonts[style.fontId]
            runs = value if isinstance(value, list) else []
            if font.strike or any(getattr(run, "font", font).strike for run in runs):
                grid.note("struck", row, column)
            if formula is not None and value == 0 and self.awaits_results:
                grid.note("zero", row, column)
            cell = self._cell(raw, font, grid.place(row, column))
            grid.put(cell, bool(font.b), self._fill(style.fillId))

    def _fill(self, number: int) -> Hashable:
        fill = self.file._fills[number] if number else None
        return number if fill and getattr(fill, "patternType", "gradient") else None

    def _cell(self, raw: dict[str, Any], font: Any, place: CellPlace) -> Cell:
        value = raw["value"]
        code = self.codes[raw["style_id"] or 0] if self.codes else "General"
        if value is None:
            return uncomputed_cell(place)
        if raw["data_type"] == "e":
            return error_cell(str(value), place)
        if isinstance(value, bool):
            return boolean_cell(value, code, place)
        if isinstance(value, str | list):
            self.book.count(0, len(value) if isinstance(value, list) else 0)
            runs = [_run(part, font) for part in ([value] if isinstance(value, str) else value)]
            return text_cell(cell_markup(runs), code, place)
        if not isinstance(value, int | float):
            value = to_excel(value, self.epoch)  # type: ignore[no-untyped-call]
            code = built_in_format(14, "") if code == "General" else code
        return number_cell(value, code, self.book.language, place, self.epoch)


def _run(part: Any, cell_font: Any) -> StyledRun:
    font = getattr(part, "font", cell_font)
    shift = {"superscript": "^", "subscript": "~"}.get(font.vertAlign, "")
    return StyledRun(str(part), bool(font.b), bool(font.i), shift)
