"""Bytes become text. Detectors misread short files, so any guess goes by the deck's language."""

import codecs
import re
import unicodedata
from pathlib import Path

from deckgen.diagnostics import Place, Problems, SourceFile, failure

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_WESTERN = "cp1252", "Western European (Windows-1252)"
_MACINTOSH = "mac-roman", "Western European (Mac OS Roman)"
_CODE_PAGES = {
    ("cp1250", "Central European (Windows-1250)"): "bs cs hr hu pl ro sk sl sq sr-latn",
    ("cp1251", "Cyrillic (Windows-1251)"): "be bg kk ky mk mn ru sr tt uk",
    ("cp1253", "Greek (Windows-1253)"): "el",
    ("cp1254", "Turkish (Windows-1254)"): "az tr uz",
    ("cp1255", "Hebrew (Windows-1255)"): "he yi",
    ("cp1256", "Arabic (Windows-1256)"): "ar fa ur",
    ("cp1257", "Baltic (Windows-1257)"): "et lt lv",
    ("cp1258", "Vietnamese (Windows-1258)"): "vi",
    ("cp874", "Thai (Windows-874)"): "th",
    ("cp932", "Japanese (Shift JIS)"): "ja",
    ("gb18030", "Simplified Chinese (GBK)"): "zh",
    ("cp949", "Korean (Windows-949)"): "ko",
    ("cp950", "Traditional Chinese (Big5)"): "zh-hant zh-hk zh-mo zh-tw",
}
_BY_LANGUAGE = {code: page for page, codes in _CODE_PAGES.items() for code in codes.split()}
_SAVE_AS_UTF8 = "save the file again with the encoding UTF-8"
# What a program leaves behind when it opens UTF-8 as Windows-1252, or cannot decode at all.
_GARBLED = re.compile("Ã[¡-ª¬-º¼]|â€[™œ“”˜¦]|\ufffd")
# Text that was copied from a chat or a web page, with the marks around it.
_FENCED = re.compile(r"```\w*\n(.*\n)```\n*", re.DOTALL)


def decode(data: bytes, path: Path, problems: Problems, language: str = "en") -> SourceFile:
    """The text, with plain line ends and composed accents. Raises DeckError if it is not text."""
    encoding = _declared_encoding(data)
    if data.count(b"\0") > len(data) // 100 + 1 and encoding in (None, "utf-8"):
        raise _not_text(path)
    try:
        file = _tidy(path, data.decode(encoding or "utf-8"))
    except UnicodeDecodeError as error:
        file = _decode_legacy(data, path, error, problems, None if encoding else language)
    if "\0" in file.text:
        place = place_of(file, file.text.index("\0"))
        raise failure("encoding", "there is an invisible null character here", place, "delete it.")
    if garbled := _GARBLED.search(file.text):
        message = f"`{garbled[0]}` looks like a letter that was garbled when the file was saved"
        mend = "type such letters again, or go back to an earlier copy of the file."
        problems.warn("encoding", message, place_of(file, garbled.start()), mend)
    return file


def place_of(file: SourceFile, offset: int) -> Place:
    line = file.text.count("\n", 0, offset) + 1
    return Place(file, line, offset - file.text.rfind("\n", 0, offset))


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark: a file starts with keys or headings, whose every other byte is zero.
    if re.match(rb"(?:[\t-~]\0){4}", data):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(?:\0[\t-~]){4}", data) else None


def _tidy(path: Path, text: str) -> SourceFile:
    # Joined files have a mark in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if fenced := _FENCED.fullmatch(text):
        text = "\n" + fenced[1]
    return SourceFile(path, unicodedata.normalize("NFC", text))


def _decode_legacy(
    data: bytes, path: Path, error: UnicodeDecodeError, problems: Problems, language: str | None
) -> SourceFile:
    """`language` is None for a file that declares its encoding, and so leaves nothing to guess."""
    lossy = _tidy(path, data.decode(error.encoding, errors="replace"))
    place = place_of(lossy, max(0, lossy.text.find("\ufffd")))
    unreadable = lossy.text.count("\ufffd")
    readable = len(lossy.text) - len(lossy.text.encode("ascii", "ignore")) - unreadable
    if language is None or readable > 2 * unreadable:
        message = f"a letter here is not in {error.encoding.upper()}, as the rest of the file is"
        raise failure("encoding", message, place, f"type it again, and {_SAVE_AS_UTF8}.")
    codec, name = _code_page(language)
    if (codec, name) == _WESTERN and b"\r" in data and b"\n" not in data:
        codec, name = _MACINTOSH
    mend = f"{_SAVE_AS_UTF8}, or give the right `language:` in deck.yaml."
    try:
        file = _tidy(path, data.decode(codec))
    except UnicodeDecodeError:
        raise failure("encoding", f"this file is neither UTF-8 nor {name}", place, mend) from None
    message = f"this file is not UTF-8, so it was read as {name}"
    place = Place(file, place.line, place.column)
    problems.warn("encoding", message, place, f"if any letter looks wrong, {mend}")
    return file


def _code_page(language: str) -> tuple[str, str]:
    parts = language.lower().replace("_", "-").split("-")
    return _BY_LANGUAGE.get("-".join(parts[:2])) or _BY_LANGUAGE.get(parts[0], _WESTERN)


def _not_text(path: Path) -> Exception:
    mend = f"use a plain text editor, not a word processor, and {_SAVE_AS_UTF8}."
    return failure("encoding", "this is not a text file", Place(SourceFile(path)), mend)
