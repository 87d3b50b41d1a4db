"""A list of cards, however it was saved, becomes sheets of placed cells."""

import re
from collections.abc import Callable
from pathlib import Path

from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, failure
from deckgen.source.anki import AnkiHeader
from deckgen.source.cells import Worksheet
from deckgen.source.files import MAX_FILE_BYTES, MAX_WORKBOOK_BYTES, read_bytes, read_source
from deckgen.source.json_list import is_json_deck, read_json_list
from deckgen.source.notes import NoteReader
from deckgen.source.picture_folder import is_picture_folder as is_picture_folder
from deckgen.source.picture_folder import read_picture_folder
from deckgen.source.separators import TextTable, named_separator

_TEXT = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xltx", ".xls", ".ods", ".ots")
_SAVE_AS = "open it, choose File > Save As, and pick Excel Workbook (.xlsx) or CSV."
_EXPORT_NOTES = "in Anki, choose File > Export, and pick Notes in Plain Text."
_OTHERS = {
    ".fods": ("a flat OpenDocument spreadsheet", _SAVE_AS),
    ".xlsb": ("a binary Excel workbook", _SAVE_AS),
    ".numbers": ("a Numbers spreadsheet", "in Numbers, choose File > Export To > Excel."),
    ".gsheet": ("a link to a Google sheet", "open it, and choose File > Download > Excel."),
    ".apkg": ("an Anki package", _EXPORT_NOTES),
    ".colpkg": ("an Anki collection", _EXPORT_NOTES),
}
_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_NOT_PLAIN_TEXT = re.compile(r"(?i)\s*(<\?xml|<!doctype html|<html\b|\{\\rtf)")


def is_table(name: str | Path) -> bool:
    """Whether the name is that of a list of cards, even of a sort that cannot be read."""
    if str(name).lower().endswith(".json"):
        is_file = isinstance(name, Path) and name.is_file()
        return not (is_file and is_json_deck(read_bytes(Path(name))))
    return str(name).lower().endswith((*_TEXT, *_WORKBOOKS, *_OTHERS))


def read_table(
    path: Path,
    problems: Problems,
    language: str = "en",
    is_heading: Callable[[str], bool] = lambda cell: False,
    separator: str | None = None,
    html: bool | None = False,
    row_separator: str | None = None,
) -> list[Worksheet]:
    """The sheets that hold anything. Raises DeckError if the file or folder is unreadable.

    `language` picks the code page of a file that is not Unicode, and the decimal sign and month
    names of a workbook. `is_heading` helps to tell which sign separates a text file's cells.
    If `html` is None, any HTML is read with a warning. Anki's own `#html` line outranks it.
    """
    suffix = path.suffix.lower()
    if path.is_dir() and suffix != ".numbers":
        return [sheet for sheet in [read_picture_folder(path, problems)] if sheet.rows]
    if suffix in _OTHERS:
        raise _unsupported(path, *_OTHERS[suffix])
    data = read_bytes(path, MAX_WORKBOOK_BYTES if suffix in _WORKBOOKS else MAX_FILE_BYTES)
    notes = NoteReader(html)
    # The contents decide, as files are often renamed rather than converted.
    if data.startswith((_ZIP, _COMPOUND_FILE)):
        # It brings in libraries that are slow to import.
        from deckgen.source.workbook.reading import read_workbook

        sheets = read_workbook(data, path, problems, language)
    else:
        file = read_source(path, problems, language)
        table = TextTable(file, problems, is_heading)
        separator = separator and named_separator(separator)
        if _NOT_PLAIN_TEXT.match(file.text):
            mend = "open it, and save it as an Excel Workbook (.xlsx), CSV or plain text."
            raise _unsupported(path, "a web page or a formatted document", mend)
        if suffix == ".json":
            sheets = [read_json_list(file, problems)]
        elif anki := AnkiHeader.find(file):
            sheets = [anki.read(table, separator)]
            notes = NoteReader(html if anki.html is None else anki.html, is_anki=True)
        else:
            sheets = [table.read(separator, row_separator and named_separator(row_separator))]
    return [read for sheet in sheets if (read := notes.read(sheet, problems)).rows]


def _unsupported(path: Path, what: str, mend: str) -> DeckError:
    message = f"this is {what}, which deckgen cannot read"
    return failure("unreadable", message, Place(SourceFile(path)), mend)
