"""Open a workbook with the reader for its kind. xlrd and openpyxl are slow to import."""

from pathlib import Path

from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, failure
from deckgen.source.cells import Worksheet
from deckgen.source.workbook.archive import open_archive
from deckgen.source.workbook.grid import Book
from deckgen.source.workbook.ods import read_ods


def read_workbook(data: bytes, path: Path, problems: Problems, language: str) -> list[Worksheet]:
    try:
        return _read(data, path, problems, language)
    except DeckError:
        raise
    except Exception:
        # A damaged file can raise nearly anything from zipfile, zlib, the XML parser or a library.
        message = "this file is damaged, has a password, or is not a workbook"
        mend = "open it in a spreadsheet program, and save it as .xlsx or CSV with no password."
        raise failure("unreadable", message, Place(SourceFile(path)), mend) from None


def _read(data: bytes, path: Path, problems: Problems, language: str) -> list[Worksheet]:
    book = Book(path, problems, language)
    if not data.startswith(b"PK"):
        from deckgen.source.workbook.xls import read_xls

        return read_xls(data, book)
    with open_archive(data, book.start) as archive:
        if "content.xml" in archive.namelist():
            return read_ods(archive, book)
        from deckgen.source.workbook.xlsx import read_xlsx

        return read_xlsx(data, archive, book)
