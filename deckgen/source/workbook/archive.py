"""XLSX and ODS files are ZIP archives, which are opened once known to be of a harmless size."""

import re
import zipfile
from io import BytesIO

from deckgen.diagnostics import DeckError, Place, failure
from deckgen.source.cells import MAX_CELLS, too_many_cells
from deckgen.source.files import MAX_WORKBOOK_BYTES

MAX_UNPACKED_BYTES = 50_000_000

_MAX_TAGS = 10 * MAX_CELLS
_CELL_TAG = re.compile(rb"<(?:\w{1,9}:)?c[ >/]")
_PHOTO = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF", b"BM")


def open_archive(data: bytes, start: Place) -> zipfile.ZipFile:
    """Raises DeckError past a limit, and other errors if it is damaged."""
    archive = zipfile.ZipFile(BytesIO(data))
    parts = archive.infolist()
    # zipfile unpacks no more than a part declares, provided that it is asked for no more.
    if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
        raise _too_large(start)
    size = cells = tags = 0
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("a compression that no spreadsheet uses")
        with archive.open(part) as stream:
            opening = stream.read(4)
            if opening.startswith(_PHOTO):
                continue
            size += part.file_size
            if size > MAX_UNPACKED_BYTES:
                raise _too_large(start)
            content = (opening + stream.read(part.file_size + 1)).replace(b"\0", b"")
        if b"<!ENTITY" in content:
            raise ValueError("entities, which no spreadsheet uses, can expand without bound")
        tags += content.count(b"<")
        if tags > _MAX_TAGS:
            raise _too_large(start)
        cells += len(_CELL_TAG.findall(content))
    if cells > MAX_CELLS:
        raise too_many_cells(start)
    return archive


def read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as stream:
        return stream.read(archive.getinfo(name).file_size + 1)


def _too_large(start: Place) -> DeckError:
    limits = f"{MAX_UNPACKED_BYTES // 10**6} MB or {_MAX_TAGS:,} XML tags"
    limits += f", or {MAX_WORKBOOK_BYTES // 10**6} MB with its pictures"
    message = f"this workbook unpacks to more than the limit of {limits}"
    return failure("limit", message, start, "copy just the cards into a new workbook.")
