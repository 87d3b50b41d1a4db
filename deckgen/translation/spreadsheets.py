"""Send a catalogue out as XLSX or CSV, and take it back."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from pathlib import Path

from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, UsageError, failure
from deckgen.files import write_file
from deckgen.language import Language
from deckgen.source.cells import Worksheet, with_address
from deckgen.source.table import read_table
from deckgen.translation import rows
from deckgen.translation.po import PoFile
from deckgen.translation.progress import PARTS
from deckgen.translation.rows import COLUMNS, EntryRow, rows_of, with_rows
from deckgen.translation.updating import WorkingCatalogue

_NEEDED = (rows.KEY, rows.SOURCE, rows.TRANSLATION)
_HEADINGS = {column.lower(): column for column in COLUMNS}
_WIDTHS = (26, 50, 50, 8, 17, 45, 25, 30, 30, 16, 11)
# A spreadsheet program would run such a cell as a formula. An apostrophe in front stops it.
_LIKE_A_FORMULA = re.compile(r"'*\s*[=+\-@]")


def export_spreadsheet(working: WorkingCatalogue, path: Path) -> PoFile:
    """Updates the catalogue first. Raises UsageError rather than write over anyone's work."""
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise UsageError(f"Give `{path}` a name that ends in .xlsx or .csv.")
    document = working.merged(working.read())
    if path.exists() and _holds_other_work(path, document, working.language):
        raise UsageError(
            f"`{path}` exists, and holds something that the catalogue does not. "
            "Take it in with --import, or choose another name."
        )
    working.write(document)
    catalogue = working.read()
    progress = {each.part: each for each in working.progress(catalogue)}
    parts = [f"{list(PARTS).index(t.part) + 1} {progress[t.part]}" for t in working.texts]
    table = list(rows_of(document, catalogue.plurals, parts))
    is_csv = path.suffix.lower() == ".csv"
    write_file(path, _csv(table) if is_csv else _workbook(table, working.language))
    return document


def import_spreadsheet(working: WorkingCatalogue, path: Path, problems: Problems) -> int:
    """Returns how many entries changed. Raises DeckError, and then changes nothing."""
    before = working.merged(working.read())
    after = _with_spreadsheet(before, path, working.language, problems)
    problems.raise_errors()
    working.write(after)
    return len(set(after.entries) - set(before.entries))


def _holds_other_work(path: Path, document: PoFile, language: str) -> bool:
    problems = Problems()
    try:
        return _with_spreadsheet(document, path, language, problems) != document or bool(
            problems.diagnostics
        )
    except DeckError:
        return True


def _with_spreadsheet(document: PoFile, path: Path, language: str, problems: Problems) -> PoFile:
    found, path = Problems(), path.absolute()
    sheets = read_table(path, found, language, lambda cell: cell.strip().lower() in _HEADINGS)
    read = [row for sheet in sheets for row in _rows_in(sheet, found)]
    if not read:
        message = f"this has no rows under the headings {', '.join(_NEEDED)}"
        mend = "use a spreadsheet that --export made, and keep its first row."
        raise failure("missing-key", message, Place(SourceFile(path)), mend)
    document = with_rows(document, read, found)
    problems.extend(map(with_address, found.diagnostics))
    return document


def _rows_in(sheet: Worksheet, problems: Problems) -> Iterator[EntryRow]:
    """Columns may be in any order, and rows above the headings are passed over."""
    columns: dict[str, int] = {}
    for row in sheet.rows:
        named = {_HEADINGS.get(cell.strip().lower(), ""): n for n, cell in row.cells.items()}
        if all(column in named for column in _NEEDED):
            columns = {name: number for name, number in named.items() if name}
        elif columns:
            cells = {name: row.read(number, problems) for name, number in columns.items()}
            texts = {name: _unguarded(str(cell or "")) for name, cell in cells.items()}
            yield EntryRow(texts, (cells[rows.TRANSLATION] or row).place)


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell


def _csv(table: Iterable[list[str]]) -> bytes:
    stream = StringIO()
    guarded = ([f"'{c}" if _LIKE_A_FORMULA.match(c) else c for c in row] for row in table)
    csv.writer(stream).writerows(guarded)
    # Without the byte-order mark, Excel takes UTF-8 for the computer's code page.
    return stream.getvalue().encode("utf-8-sig")


def _workbook(table: list[list[str]], language: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter

    book, stream = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = language[:31], "A2"
    order = 2 if Language.parse(language).right_to_left else 0
    wrapped = Alignment(wrap_text=True, vertical="top")
    translated = Alignment(wrap_text=True, vertical="top", readingOrder=order)
    part, state = COLUMNS.index(rows.PART), COLUMNS.index(rows.STATE)
    for number, row in enumerate(table, 1):
        starts_part = number > 1 and row[part] != table[number - 2][part]
        shade = "EEEEEE" if row[state] == rows.REPEAT else "FFF8DC"
        for column, (heading, text) in enumerate(zip(COLUMNS, row, strict=True), 1):
            # A text's own apostrophe must not be taken for a guard when it comes back.
            guard = "'" if text.startswith("'") and _LIKE_A_FORMULA.match(text) else ""
            cell = sheet.cell(number, column, guard + text or None)
            # Typed as text, so that neither this nor whatever replaces it becomes a formula.
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
            if number == 1:
                cell.font = Font(bold=True)
            elif heading == rows.TRANSLATION:
                cell.alignment, cell.fill = translated, PatternFill("solid", fgColor=shade)
            elif heading == rows.PART:
                cell.font = Font(bold=starts_part, color="000000" if starts_part else "777777")
            if starts_part:
                cell.border = Border(top=Side("medium"))
    for column, width in enumerate(_WIDTHS, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.auto_filter.ref = sheet.dimensions
    book.save(stream)
    return stream.getvalue()
