"""OpenDocument spreadsheets, which store each cell's text as it was shown."""

import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from deckgen.source.cells import MAX_COLUMNS, Cell, CellPlace, Worksheet
from deckgen.source.runs import StyledRun, cell_markup
from deckgen.source.workbook.archive import read_part
from deckgen.source.workbook.cell_values import error_cell, number_cell, text_cell, uncomputed_cell
from deckgen.source.workbook.grid import Book, SheetGrid, resting_place
from deckgen.source.workbook.pictures import SheetPicture

_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1, "pc": 12, "px": 0.75}
_GROUPS = re.compile(r"table-(header-)?(rows|columns)|table-(row|column)-group")
# Sizes and visibility are kept for so many rows of one repeated run.
_LONGEST_RUN = 1000


def read_ods(archive: ZipFile, book: Book) -> list[Worksheet]:
    file = _OdsFile(archive)
    tables = file.content.findall("{*}body/{*}spreadsheet/{*}table")
    if file.content.find("{*}body/{*}spreadsheet") is None:
        raise ValueError("a document of another kind")
    book.count_sheets(len(tables))
    return [_OdsSheet(file, table, book).read() for table in tables]


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    """By their names alone. LibreOffice's own `value-type` follows the standard one, and wins."""
    return {_local(name): value for name, value in element.attrib.items()}


def _points(length: str | None) -> float:
    found = re.fullmatch(r"(\d+\.?\d*)(\w\w)", length or "")
    return float(found[1]) * _POINTS.get(found[2], 1) if found else 0


def _children(parent: Element, name: str) -> Iterator[Element]:
    """Rows and columns may stand in groups."""
    for child in parent:
        if _local(child.tag) == name:
            yield child
        elif _GROUPS.fullmatch(_local(child.tag)):
            yield from _children(child, name)


class _OdsFile:
    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.names = archive, set(archive.namelist())
        self.part, self.style = cache(self._part), cache(self._style)
        self.content = fromstring(self.part("content.xml"))
        self.settings = fromstring(self.part("settings.xml") or b"<none/>")
        self.styles = {
            _attributes(style).get("name", ""): style
            for tree in (fromstring(self.part("styles.xml") or b"<none/>"), self.content)
            for style in tree.iterfind("*/{*}style")
        }

    def _part(self, name: str) -> bytes:
        return read_part(self.archive, name) if name in self.names else b""

    def _style(self, name: str | None) -> dict[str, str]:
        """All of a style's properties, with those that it inherits."""
        style = self.styles.get(name or "")
        if style is None:
            return {}
        properties = dict(self.style(_attributes(style).get("parent-style-name")))
        for group in style:
            properties |= _attributes(group)
        return properties


class _OdsSheet:
    def __init__(self, file: _OdsFile, table: Element, book: Book) -> None:
        self.file, self.table, self.book = file, table, book
        self.grid = SheetGrid(book, _attributes(table).get("name", ""))
        self.heights: dict[int, float] = {}
        self.widths: dict[int, float] = {}
        self.column_styles: dict[int, str | None] = {}
        self.drawings = [(1, 1, shape) for shape in table.iterfind("{*}shapes/*")]

    def read(self) -> Worksheet:
        self._read_columns()
        number = 1
        for row in _children(self.table, "table-row"):
            number += self._read_row(row, number)
        for drawing in self.drawings:
            self._draw(*drawing)
        self._mark_headings()
        style = self.file.style(_attributes(self.table).get("style-name"))
        return self.grid.worksheet(style.get("display") == "false")

    def _read_columns(self) -> None:
        first = 1
        for column in map(_attributes, _children(self.table, "table-column")):
            end = first + max(1, int(column.get("number-columns-repeated", 1)))
            for number in range(first, min(end, MAX_COLUMNS + 1)):
                style = self.file.style(column.get("style-name"))
                self.widths[number] = _points(style.get("column-width"))
                self.column_styles[number] = column.get("default-cell-style-name")
                if column.get("visibility", "visible") != "visible":
                    self.grid.hidden_columns.add(number)
            first = end

    def _read_row(self, element: Element, first: int) -> int:
        """Returns how many rows it stands for. Empty ones cost nothing, however many."""
        row = _attributes(element)
        rows = range(first, first + max(1, int(row.get("number-rows-repeated", 1))))
        column = 1
        for cell in element:
            attributes = _attributes(cell)
            columns = range(column, column + int(attributes.get("number-columns-repeated", 1)))
            if len(cell) or attributes.keys() & {"value-type", "formula"}:
                self.book.count(len(rows) * len(columns))
                for number in rows:
                    for index in columns:
                        self._add(cell, attributes, number, index)
            column = columns.stop
        height = _points(self.file.style(row.get("style-name")).get("row-height"))
        if first < 10 * _LONGEST_RUN:
            self.heights |= dict.fromkeys(rows[:_LONGEST_RUN], height)
        if row.get("visibility", "visible") != "visible" and first in self.grid.cells:
            self.grid.hidden_rows.update(rows)
        return len(rows)

    def _add(self, element: Element, attributes: dict[str, str], row: int, column: int) -> None:
        grid = self.grid
        self.drawings += [(row, column, child) for child in element if ":drawing:" in child.tag]
        if _local(element.tag) == "covered-table-cell":
            return
        style = self.file.style(attributes.get("style-name") or self.column_styles.get(column))
        runs: list[StyledRun] = []
        for paragraph in element.iterfind("{*}p"):
            runs += [*self._runs(paragraph, style, (row, column)), StyledRun("\n")]
        text = cell_markup(runs[:-1]) or " " * bool(runs)
        cell = self._cell(text, attributes, grid.place(row, column))
        fill = style.get("background-color", "transparent")
        grid.put(cell, _is_bold(style), None if fill == "transparent" else fill)
        down, across = (int(attributes.get(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
        if down > 1 or across > 1:
            grid.merge(row, column, row + down - 1, column + across - 1)

    def _cell(self, text: str, attributes: dict[str, str], place: CellPlace) -> Cell:
        kind, value = attributes.get("value-type"), attributes.get("value")
        if kind == "error" or ("formula" in attributes and re.fullmatch(r"#[A-Z/0]+[!?]", text)):
            return error_cell(text, place)
        if kind in ("float", "percentage", "currency") and value:
            plain = number_cell(float(value), "General", self.book.language, place)
            if text.strip("# "):
                return plain.reworded(re.sub("  +", " ", text).strip())
            if text.isspace():
                return number_cell(float(value), ";;;", self.book.language, place)
            # Programs other than spreadsheets store the value alone.
            if kind == "percentage":
                return number_cell(float(value), "General%", self.book.language, place)
            return plain
        if not text.strip() and not kind and "formula" in attributes and not self._is_computed():
            return uncomputed_cell(place)
        stored = (attributes.get(f"{name}-value") for name in ("string", "date", "time", "boolean"))
        return text_cell(text or next(filter(None, stored), ""), "General", place)

    def _is_computed(self) -> bool:
        """LibreOffice stores nothing for a formula whose result is empty."""
        return b"Office" in self.file.part("meta.xml")

    def _runs(
        self, element: Element, style: dict[str, str], at: tuple[int, int]
    ) -> Iterator[StyledRun]:
        height = style.get("text-position", "0").split()[0]
        shift = "~" if height.startswith(("sub", "-")) else "" if height in ("0", "0%") else "^"
        run = StyledRun("", _is_bold(style), style.get("font-style") == "italic", shift)
        if style.get("text-line-through-style", "none") != "none":
            self.grid.note("struck", *at)
        yield run._replace(text=element.text or "")
        for child in element:
            name, attributes = _local(child.tag), _attributes(child)
            self.book.count(0, 10)
            if name == "s":
                yield run._replace(text=" " * min(int(attributes.get("c", 1)), 10))
            elif name in ("tab", "line-break"):
                yield run._replace(text="\t" if name == "tab" else "\n")
            elif name != "annotation":
                own = self.file.style(attributes.get("style-name"))
                yield from self._runs(child, style | own, at)
            yield run._replace(text=child.tail or "")

    def _draw(self, row: int, column: int, shape: Element) -> None:
        frame = shape[0] if _local(shape.tag) == "a" and len(shape) else shape
        at = _attributes(frame)
        top, height = _points(at.get("y")), _points(at.get("height"))
        left, width = _points(at.get("x")), _points(at.get("width"))
        row = resting_place(row, top, height, lambda n: self.heights.get(n) or 12.8)
        column = resting_place(column, left, width, lambda n: self.widths.get(n) or 64)
        image = frame.find("{*}image")
        if image is None or frame.find("{*}object") is not None:
            self.grid.note("drawing", row, column)
            return
        style = self.file.style(at.get("style-name"))
        if re.search("[1-9]", style.get("clip", "")) or "transform" in at:
            self.grid.note("cropped", row, column)
        name, mirror = _attributes(image).get("href", ""), style.get("mirror", "")
        data = self.file.part(name.removeprefix("./"))
        flips = "horizontal" in mirror, "vertical" in mirror
        self.grid.paste(row, column, SheetPicture(name, data, (0, 0, 0, 0), *flips))

    def _mark_headings(self) -> None:
        for entry in self.file.settings.iterfind(".//{*}config-item-map-entry"):
            if _attributes(entry).get("name") == self.grid.name:
                settings = {_attributes(item).get("name"): item.text for item in entry}
                if settings.get("VerticalSplitMode") == "2":
                    self.grid.heading_rows.add(int(settings.get("VerticalSplitPosition") or 0))
        ranges = self.file.content.iterfind("{*}body/*/{*}database-ranges/*")
        for cells in map(_attributes, ranges):
            found = re.match(r"'?(.*?)'?\.[A-Z]+(\d+):", cells.get("target-range-address", ""))
            has_filter = cells.get("display-filter-buttons") == "true"
            if found and found[1] == self.grid.name and has_filter:
                self.grid.heading_rows.add(int(found[2]))


def _is_bold(style: dict[str, str]) -> bool:
    return style.get("font-weight") in ("bold", "600", "700", "800", "900")
