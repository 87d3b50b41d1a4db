"""Finding and opening font files: bundled, in a deck's folders, and on the system.

scripts/vendor_fonts.py regenerates the bundled ones.
"""

import os
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import uharfbuzz as hb  # type: ignore[import-untyped]

from deckgen.pdf.typeface import BOLD, REGULAR, BadFont, Font

BUNDLED = Path(__file__).parent / "data" / "fonts"
# macOS keeps the fonts that it downloads here, and since version 15 that includes PingFang.
_MAC_ASSETS = Path("/System/Library/AssetsV2")
_SUFFIXES = {".ttf", ".otf", ".ttc", ".otc"}
_WEB_SUFFIXES = {".woff", ".woff2"}
_DAMAGED = "it is damaged, or is not a TrueType or OpenType font"
# These claim every character, and draw a box or nothing.
_PLACEHOLDER_FONTS = ("lastresort", "adobeblank", "adobenotdef", "unifont")


@cache
def bundled_font(name: str) -> Font:
    path = BUNDLED / f"{name}.ttf"
    return Font(path, hb.Face(hb.Blob.from_file_path(path)))


def folder_fonts(folders: Iterable[Path]) -> list[Font]:
    """Every face in a deck's font folders. A file that cannot be used is an error."""
    fonts: list[Font] = []
    for path in _files(folders, _SUFFIXES | _WEB_SUFFIXES):
        try:
            data = path.read_bytes()  # Not mapped, so that the author can replace it meanwhile.
        except OSError as error:
            raise BadFont(path, f"it cannot be read ({error.strerror})") from error
        if data.startswith((b"wOFF", b"wOF2")):
            raise BadFont(path, "it is a web font; use its .ttf or .otf version instead")
        if _is_cut_short(data):
            raise BadFont(path, _DAMAGED)
        fonts += _faces(path, hb.Blob(data))
    return fonts


@cache
def installed_fonts(folders: tuple[Path, ...]) -> tuple[Font, ...]:
    """Every usable face in the system's font folders."""
    fonts: list[Font] = []
    for path in _files(folders, _SUFFIXES):
        with suppress(BadFont, OSError, hb.HarfBuzzError):
            fonts += _faces(path, hb.Blob.from_file_path(path))
    return tuple(font for font in fonts if not _is_placeholder(font))


def system_folders() -> tuple[Path, ...]:
    """Where this system keeps fonts. DECKGEN_SYSTEM_FONTS, a list like PATH, overrides it."""
    variable = os.environ.get
    if (chosen := variable("DECKGEN_SYSTEM_FONTS")) is not None:
        folders = chosen.split(os.pathsep)
    elif sys.platform == "win32":
        local = variable("LOCALAPPDATA", "~/AppData/Local")
        folders = [variable("WINDIR", "C:/Windows") + "/Fonts", local + "/Microsoft/Windows/Fonts"]
    elif sys.platform == "darwin":
        folders = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
        folders += map(str, sorted(_MAC_ASSETS.glob("com_apple_MobileAsset_Font*")))
    else:
        shared = (variable("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
        own = variable("XDG_DATA_HOME") or "~/.local/share"
        folders = [f"{data}/fonts" for data in (*shared, "/usr/share", own)] + ["~/.fonts"]
    # Path.expanduser would raise for a user without a home.
    return tuple(Path(os.path.expanduser(name)) for name in dict.fromkeys(folders) if name)  # noqa: PTH111


def _files(folders: Iterable[Path], suffixes: set[str]) -> Iterator[Path]:
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            # macOS leaves a hidden ._Name.ttf beside each file in a zip.
            if path.suffix.lower() in suffixes and path.name[0] != "." and not path.is_dir():
                yield path


def _faces(path: Path, blob: hb.Blob) -> list[Font]:
    fonts: list[Font] = []
    for index in range(hb.Face(blob).count or 1):
        face = hb.Face(blob, index)
        if reason := _why_unusable(face):
            raise BadFont(path, reason)
        # A variable font's default is often its thinnest weight.
        variable = any(axis.tag == "wght" for axis in face.axis_infos)
        weights = (REGULAR, BOLD) if variable else (None,)
        fonts += [Font(path, face, weight) for weight in weights]
    return fonts


def _why_unusable(face: hb.Face) -> str | None:
    tables = set(face.table_tags)
    if not face.glyph_count or not tables >= {"cmap", "head", "hhea", "hmtx"}:
        return _DAMAGED
    if tables & {"CBDT", "sbix", "COLR", "SVG "} or not tables & {"glyf", "CFF ", "CFF2"}:
        return "it is a colour or bitmap font, and only plain outlines can be printed"
    if _forbids_embedding(face):
        return "its licence does not allow it to be embedded in a PDF"
    return None


def _forbids_embedding(face: hb.Face) -> bool:
    """https://learn.microsoft.com/typography/opentype/spec/os2#fstype"""
    permissions = int.from_bytes(face.reference_table("OS/2").data[8:10])
    restricted, bitmaps_only = permissions & 0xF == 2, bool(permissions & 0x200)
    return restricted or bitmaps_only


def _is_cut_short(data: bytes) -> bool:
    """Spot an unfinished download, for whose lost glyphs HarfBuzz would draw nothing."""
    try:
        starts: tuple[int, ...] = (0,)
        if data.startswith(b"ttcf"):
            starts = struct.unpack_from(f">{int.from_bytes(data[8:12])}I", data, 12)
        return any(
            sum(struct.unpack_from(">II", data, start + 20 + 16 * table)) > len(data)
            for start in starts
            for table in range(struct.unpack_from(">H", data, start + 4)[0])
        )
    except struct.error:
        return True


def _is_placeholder(font: Font) -> bool:
    name = font.postscript_name.lower().replace("-", "")
    return name.startswith(_PLACEHOLDER_FONTS)
