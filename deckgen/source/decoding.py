"""Bytes become text. Detectors misread short files, so any guess goes by the deck's language."""

import codecs
import math
import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.language import Language

_WESTERN = "cp1252", "Western European (Windows-1252)"
_MACINTOSH = "mac_roman", "Western European (Mac OS Roman)"
_CODE_PAGES = {
    ("cp1250", "Central European (Windows-1250)"): "bs cs hr hu pl ro sk sl sq sr-Latn",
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
    ("cp950", "Traditional Chinese (Big5)"): "zh-Hant zh-HK zh-MO zh-TW",
}
_BY_LANGUAGE = {code: page for page, codes in _CODE_PAGES.items() for code in codes.split()}
_SAVE_AS_UTF8 = "save the file again with the encoding UTF-8"
# What a program leaves behind when it opens UTF-8 as Windows-1252, or cannot decode at all.
_GARBLED = re.compile("Ã[¡-ª¬-º¼]|â€[™œ“”˜¦]|\ufffd")
# Text that was copied from a chat or a web page, with the marks around it.
_FENCED = re.compile(r"```\w*\n(.*\n)```\n*", re.DOTALL)


def decode(
    data: bytes, path: Path, problems: Problems, language: str = "en", declared: str = ""
) -> SourceFile:
    """The text, with plain line ends and composed accents. Raises DeckError if it is not text.

    `declared` is the code page that the file itself names, as a catalogue's header can.
    """
    page, page_name = _code_page(language, data)
    # Nearly any bytes can pass for UTF-16, but only it has zeros all through its first key.
    unmarked = ["utf_16_le", "utf_16_be"] if data[:8].count(0) > 3 else ["utf_8", declared, page]
    readings = from_bytes(data, cp_isolation=["utf_16", "utf_32", *unmarked], threshold=math.inf)
    # The library ranks by how odd the words look, which says little of a short list or of formulas.
    best = min(
        readings,
        key=lambda r: (r.encoding != "utf_8", r.encoding == page, not str(r)[:4].isascii()),
        default=None,
    )
    file = _tidy(path, str(best or ""))
    if file.text.count("\0") > len(data) // 100 + 1 or (best is None and 0 in data):
        raise _not_text(path)
    if best is None or not best.encoding.startswith("utf"):
        place = _first_stray_byte(data, path)
        mend = f"{_SAVE_AS_UTF8}, or give the right `language:` in deck.yaml."
        if best is None:
            raise failure("encoding", f"this file is neither UTF-8 nor {page_name}", place, mend)
        if best.encoding == page != iana_name(declared, strict=False):
            message = f"this file is not UTF-8, so it was read as {page_name}"
            place = Place(file, place.line, place.column)
            problems.warn("encoding", message, place, f"if any letter looks wrong, {mend}")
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


def _tidy(path: Path, text: str) -> SourceFile:
    # Joined files have a mark in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if fenced := _FENCED.fullmatch(text):
        text = "\n" + fenced[1]
    return SourceFile(path, unicodedata.normalize("NFC", text))


def _first_stray_byte(data: bytes, path: Path) -> Place:
    """Where UTF-8 ends. Raises DeckError if most of it is UTF-8, which a code page would garble."""
    lossy = _tidy(path, data.decode(errors="replace"))
    place = place_of(lossy, max(0, lossy.text.find("\ufffd")))
    unreadable = lossy.text.count("\ufffd")
    readable = len(lossy.text) - len(lossy.text.encode("ascii", "ignore")) - unreadable
    if readable > 2 * unreadable or data.startswith(codecs.BOM_UTF8):
        message = "a letter here is not in UTF-8, as the rest of the file is"
        raise failure("encoding", message, place, f"type it again, and {_SAVE_AS_UTF8}.")
    return place


def _code_page(language: str, data: bytes) -> tuple[str, str]:
    tag = Language.parse(language)
    western = _MACINTOSH if b"\r" in data and b"\n" not in data else _WESTERN
    return _BY_LANGUAGE.get(f"{tag.code}-{tag.script or tag.region}") or _BY_LANGUAGE.get(
        tag.code, western
    )


def _not_text(path: Path) -> Exception:
    mend = f"use a plain text editor, not a word processor, and {_SAVE_AS_UTF8}."
    return failure("encoding", "this is not a text file", Place(SourceFile(path)), mend)
