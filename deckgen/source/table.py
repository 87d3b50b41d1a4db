"""A spreadsheet file, however it was saved, becomes sheets of placed cells."""

from collections.abc import Callable
from pathlib import Path

from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, failure
from deckgen.source.cells import Worksheet
from deckgen.source.decoding import decode
from deckgen.source.delimited import read_rows
from deckgen.source.files import read_bytes

_TEXT = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm")
_SAVE_AS = "open it, choose File > Save As, and pick Excel Workbook (.xlsx) or CSV."
_OTHERS = {
    ".xls": ("an old Excel workbook", _SAVE_AS),
    ".xlsb": ("a binary Excel workbook", _SAVE_AS),
    ".ods": ("an OpenDocument spreadsheet", _SAVE_AS),
    ".numbers": ("a Numbers spreadsheet", "in Numbers, choose File > Export To > Excel."),
    ".gsheet": ("a link to a Google sheet", "open it, and choose File > Download > Excel."),
}
_PICTURES = (".png", ".jpg", ".jpeg", ".svg")
_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_table(name: str | Path) -> bool:
    """Whether the name is that of a spreadsheet, even of a sort that cannot be read."""
    return str(name).lower().endswith((*_TEXT, *_WORKBOOKS, *_OTHERS))


def is_picture_folder(path: Path) -> bool:
    """Whether it is a folder with pictures and no deck.yaml."""
    if not path.is_dir() or (path / "deck.yaml").exists():
        return False
    return any(file.suffix.lower() in _PICTURES for file in path.iterdir())


def read_table(
    path: Path,
    problems: Problems,
    language: str = "en",
    is_heading: Callable[[str], bool] = lambda cell: False,
    separator: str | None = None,
    html: bool | None = False,
    row_separator: str | None = None,
) -> list[Worksheet]:
    """The sheets that hold anything, from CSV, TSV or XLSX. Raises DeckError if unreadable.

    `language` picks the code page of a file that is not Unicode, and the decimal sign of a
    workbook's numbers. `is_heading` helps to tell which sign separates a text file's cells.
    """
    suffix = path.suffix.lower()
    if suffix in _OTHERS:
        raise _unsupported(path, *_OTHERS[suffix])
    data = read_bytes(path)
    # The contents decide, as files are often renamed rather than converted.
    if data.startswith(_COMPOUND_FILE):
        what = "an old Excel workbook, or one with a password"
        raise _unsupported(path, what, f"remove any password; then {_SAVE_AS}")
    if data.startswith(_ZIP):
        # It subclasses openpyxl, which is slow to import.
        from deckgen.source.workbook import read_workbook

        return read_workbook(data, path, problems, language)
    rows = read_rows(decode(data, path, problems, language), is_heading)
    return [Worksheet("", rows)] if rows else []


def _unsupported(path: Path, what: str, mend: str) -> DeckError:
    message = f"this is {what}, which deckgen cannot read"
    return failure("unreadable", message, Place(SourceFile(path)), mend)
