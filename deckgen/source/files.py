"""Read the files of a deck, and no others."""

import codecs
import unicodedata
from pathlib import Path

from deckgen.diagnostics import Place, Problems, SourceFile, failure, suggest
from deckgen.source.values import Text

MAX_FILE_BYTES = 10_000_000

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAVE_AS_UTF8 = "save the file again with the encoding UTF-8."


def read_source(path: Path, problems: Problems) -> SourceFile:
    """A text file, however it was saved, with plain line ends and composed accents."""
    start = Place(SourceFile(path))
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        message = f"this file cannot be read: {error.strerror}"
        raise failure("unreadable", message, start, "check its name and permissions.") from None
    if len(data) > MAX_FILE_BYTES:
        message = f"this file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB"
        raise failure("limit", message, start, "split it into smaller decks.")
    encoding = next((e for bom, e in _BYTE_ORDER_MARKS.items() if data.startswith(bom)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _decode_windows(data, path, error, problems)
    if "\0" in text:
        raise failure("encoding", "this is not a text file in UTF-8", start, _SAVE_AS_UTF8)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return SourceFile(path, unicodedata.normalize("NFC", text))


def _decode_windows(data: bytes, path: Path, error: UnicodeDecodeError, problems: Problems) -> str:
    # Detectors misread short files, so the one common case is assumed, and said.
    line = data.count(b"\n", 0, error.start) + 1
    column = error.start - data.rfind(b"\n", 0, error.start)
    text = data.decode("cp1252", errors="replace")
    place = Place(SourceFile(path, text.replace("\r", "")), line, column)
    if "\ufffd" in text or error.encoding != "utf-8":
        raise failure("encoding", "this file's letters cannot be read", place, _SAVE_AS_UTF8)
    message = "this file is not UTF-8, so it was read as Western European (Windows-1252)"
    problems.warn("encoding", message, place, f"if any letter looks wrong, {_SAVE_AS_UTF8}")
    return text


def find_beside(name: Text, problems: Problems) -> Path | None:
    """The file that `name` refers to, inside the folder of the file that mentions it."""
    folder = name.place.file.path.parent.resolve()
    try:
        path = (folder / name.replace("\\", "/")).resolve()
        inside = path.is_relative_to(folder)
        if inside and path.is_file():
            return path
        nearby = sorted(path.parent.glob("*.*")) if inside and path != folder else []
    except (OSError, ValueError, RuntimeError):
        inside, nearby = True, []
    if inside:
        known = [file.relative_to(folder).as_posix() for file in nearby if file.suffix != ".yaml"]
        mend = suggest(name, known, "put the file in the deck's folder")
        problems.error("missing-file", f"there is no file `{name}`", name.place, mend)
    else:
        mend = "copy the file into the deck's folder and name it from there."
        problems.error("outside", f"`{name}` is outside the deck's folder", name.place, mend)
    return None
