"""XLSX, read with openpyxl once the archive is known to be of a harmless size."""

import re
import warnings
import zipfile
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from deckgen.diagnostics import DeckError, Diagnostic, Place, Problems, SourceFile, failure
from deckgen.source.cell_formats import show_date, show_number, show_runs
from deckgen.source.cells import (
    MAX_CELLS,
    MAX_COLUMNS,
    Cell,
    CellPlace,
    TableRow,
    Worksheet,
    too_many_cells,
    too_many_columns,
)
from deckgen.source.files import MAX_FILE_BYTES

MAX_UNPACKED_BYTES = 50_000_000
MAX_SHEETS = 100

_MAX_TAGS = 10 * MAX_CELLS
_CELL_TAG = re.compile(rb"<(?:\w{1,9}:)?c[ >/]")


def read_workbook(data: bytes, path: Path, problems: Problems, language: str) -> list[Worksheet]:
    start = Place(SourceFile(path))
    try:
        _check_archive(data, start, problems)
        with warnings.catch_warnings():
            # These are about styles and extensions that openpyxl would drop on saving.
            warnings.simplefilter("ignore")
            return _Workbook(data, path, language).sheets()
    except DeckError:
        raise
    except _TooManySheets:
        message = f"this workbook has more than the limit of {MAX_SHEETS} sheets"
        raise failure("limit", message, start, "split it.") from None
    except Exception:
        # A damaged file can raise nearly anything from zipfile, zlib, the XML parser or openpyxl.
        message = "this file is damaged, or is not an Excel workbook"
        mend = "open it in a spreadsheet program, and save it again as .xlsx or CSV."
        raise failure("unreadable", message, start, mend) from None


def _check_archive(data: bytes, start: Place, problems: Problems) -> None:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile unpacks no more than a part declares, provided that it is asked for no more.
        too_large = sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES
        cells = tags = 0
        for part in [] if too_large else parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("a compression that no spreadsheet uses")
            with archive.open(part) as stream:
                content = stream.read(part.file_size + 1).replace(b"\0", b"")
            if b"<!ENTITY" in content:
                raise ValueError("entities, which no spreadsheet uses, can expand without bound")
            tags += content.count(b"<")
            if too_large := tags > _MAX_TAGS:
                break
            cells += len(_CELL_TAG.findall(content))
    if too_large:
        limits = f"{MAX_UNPACKED_BYTES // 10**6} MB or {_MAX_TAGS:,} XML tags"
        message = f"this workbook unpacks to more than the limit of {limits}"
        raise failure("limit", message, start, "copy just the cards into a new workbook.")
    if cells > MAX_CELLS:
        raise too_many_cells(start)
    if any("/media/" in part.filename for part in parts):
        message = "pictures inside a workbook are not printed"
        mend = "save each beside the workbook, and put its file name in a column headed Image."
        problems.warn("ignored", message, start, mend)


class _Reader(ExcelReader):
    """Opens no part more than once, so that the archive's size bounds the work."""

    def read_worksheets(self) -> None:
        parts = [relation.target for _, relation in self.parser.find_sheets()]
        if len(parts) > MAX_SHEETS:
            raise _TooManySheets
        if len(set(parts)) < len(parts):
            raise ValueError("two sheets with one part")
        super().read_worksheets()

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """A chart holds no cards."""


class _TooManySheets(Exception):
    pass


class _Parser(WorkSheetParser):
    """openpyxl's public readers either miss merged cells or fill in every cell of a huge range."""

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] != "str":
            cell["is_uncomputed"] = element.find(FORMULA_TAG) is not None
        return cell


@dataclass(frozen=True)
class _Column(SourceFile):
    """Stands in for the file, so that a diagnostic can quote a cell and point at it."""

    number: int = 1
    texts: dict[int, str] = field(default_factory=dict, repr=False, compare=False)

    def line(self, number: int) -> str:
        return " " * (self.number - 1) + self.texts.get(number, "").replace("\n", " ")


class _Workbook:
    def __init__(self, data: bytes, path: Path, language: str) -> None:
        self.path, self.language = path, language
        reader = _Reader(BytesIO(data), read_only=True, keep_links=False, rich_text=True)
        reader.read()
        self.book: Any = reader.wb
        self.has_several = len(self.book.sheetnames) > 1
        self.cells = self.letters = 0
        self.columns: dict[tuple[str, int], _Column] = {}

    def sheets(self) -> list[Worksheet]:
        return [sheet for sheet in map(self._sheet, self.book.worksheets) if sheet.rows]

    def _sheet(self, sheet: Any) -> Worksheet:
        book, name = self.book, str(sheet.title)
        grid: dict[int, dict[int, Cell]] = {}
        with sheet._get_source() as source:
            formats = book._date_formats, book._timedelta_formats
            parser = _Parser(source, sheet._shared_strings, True, book.epoch, *formats, True)
            for _, row in parser.parse():
                self._count(len(row), 0)
                for raw in row:
                    if raw["value"] is not None or raw.get("is_uncomputed"):
                        cell = self._cell(raw, name)
                        if cell.strip() or cell.doubt:
                            grid.setdefault(raw["row"], {})[raw["column"]] = cell
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            self._merge(merged, grid)
        hidden = {
            int(float(number))
            for number, attributes in parser.row_dimensions.items()
            if attributes.get("hidden") in ("1", "true")
        }
        rows = (TableRow(n, dict(sorted(grid[n].items())), n in hidden) for n in sorted(grid))
        return Worksheet(name, tuple(rows), sheet.sheet_state != "visible")

    def _merge(self, merged: Any, grid: dict[int, dict[int, Cell]]) -> None:
        """A cell that is merged down several rows belongs to each of them."""
        cell = grid.get(merged.min_row, {}).get(merged.min_col)
        if cell is not None:
            cell.is_wide = merged.max_col > merged.min_col
            self._count(merged.max_row - merged.min_row, 0)
            for number in range(merged.min_row + 1, merged.max_row + 1):
                if number in grid:
                    self._count(0, len(cell))
                    grid[number][merged.min_col] = cell

    def _cell(self, raw: dict[str, Any], sheet: str) -> Cell:
        row, column, value = raw["row"], raw["column"], raw["value"]
        if (sheet, column) not in self.columns:
            self.columns[sheet, column] = _Column(self.path, number=column)
        file = self.columns[sheet, column]
        place = CellPlace(file, row, column, row, column, sheet if self.has_several else "")
        if column > MAX_COLUMNS:
            raise too_many_columns(place)
        if value is None:
            cell = Cell("", place)
            message = "this formula has not been worked out"
            mend = "open the workbook in a spreadsheet program, and save it again."
            cell.doubt = Diagnostic("error", "cell", message, place, mend)
        elif raw["data_type"] == "e":
            cell = Cell(str(value), place)
            message = f"this cell shows the error {value}"
            cell.doubt = Diagnostic("error", "cell", message, place, "correct its formula.")
        elif isinstance(value, str | list):
            self._count(0, len(value) if isinstance(value, list) else 0)
            cell = Cell(show_runs(value), place)
        elif isinstance(value, bool):
            cell = Cell(str(value).upper(), place)
        else:
            show = show_number if isinstance(value, int | float) else show_date
            cell = show(value, self._format(raw["style_id"]), self.language, place)
        self._count(0, len(cell))
        file.texts[row] = cell
        return cell

    def _format(self, style: int) -> str:
        number = self.book._cell_styles[style or 0].numFmtId
        if number < BUILTIN_FORMATS_MAX_SIZE:
            return BUILTIN_FORMATS.get(number, "General")
        return str(self.book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE])[:255]

    def _count(self, cells: int, letters: int) -> None:
        """Many cells can share one string or one merged cell, however small the archive."""
        self.cells, self.letters = self.cells + cells, self.letters + letters
        if self.cells > MAX_CELLS:
            raise too_many_cells(Place(SourceFile(self.path)))
        if self.letters > MAX_FILE_BYTES:
            message = f"this workbook has more than the limit of {MAX_FILE_BYTES:,} characters"
            raise failure("limit", message, Place(SourceFile(self.path)), "split it.")
