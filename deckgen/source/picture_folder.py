"""A folder of photos becomes a sheet, with each file's name as its caption."""

import re
import unicodedata
from pathlib import Path

from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.source.cells import Cell, CellPlace, TableRow, Worksheet
from deckgen.source.values import Text

PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp", ".svg"),
    *(".heic", ".heif", ".avif", ".tif", ".tiff"),
)
# What systems leave in a folder, and where deckgen puts its kits.
_LITTER = ("thumbs.db", "desktop.ini", "__macosx", "icon\r", "output")
_CAMERA_NAME = re.compile(r"(?i)(img|dsc[nf]?|pxl|p|screenshot|whatsapp image)[ _-]?\d{4}")


def is_picture_folder(path: Path) -> bool:
    """Whether it is a folder with pictures and no deck.yaml."""
    try:
        is_deck = any((path / name).exists() for name in ("deck.yaml", "deck.yml"))
        return not is_deck and any(map(_is_picture, _files(path)))
    except OSError:
        return False


def read_picture_folder(folder: Path, problems: Problems) -> Worksheet:
    try:
        files = sorted(_files(folder), key=natural_order)
    except OSError as error:
        message = f"this folder cannot be read: {error.strerror}"
        start = Place(SourceFile(folder))
        raise failure("unreadable", message, start, "check its permissions.") from None
    pictures = [file for file in files if _is_picture(file)]
    if others := [file for file in files if not _is_picture(file)]:
        mend = "move any pictures that you want into the folder itself, as JPEG or PNG."
        _warn(problems, "ignored", "only pictures are printed, and not", others, mend)
    if unnamed := [file for file in pictures if _CAMERA_NAME.match(file.name)]:
        mend = "rename each file to the words that its card should have."
        _warn(problems, "cell", "a camera's name is the caption of", unnamed, mend)
    rows = [_row(number, file) for number, file in enumerate(pictures, 2)]
    if rows:
        file = rows[0].place.file
        headings = enumerate(("Title", "Picture"), 1)
        rows.insert(0, TableRow(1, {n: Cell(h, CellPlace(file, cell=n)) for n, h in headings}))
    return Worksheet("", tuple(rows), has_headings=True)


def _files(folder: Path) -> list[Path]:
    return [f for f in folder.iterdir() if f.name[0] != "." and f.name.lower() not in _LITTER]


def _is_picture(file: Path) -> bool:
    return file.suffix.lower() in PICTURE_SUFFIXES and file.is_file()


def natural_order(file: Path) -> tuple[list[str | int], str]:
    """2 comes before 10, and é beside e."""
    letters = unicodedata.normalize("NFD", file.stem.casefold())
    parts = re.split(r"(\d+)", "".join(c for c in letters if not unicodedata.combining(c)))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], file.name


def _row(number: int, file: Path) -> TableRow:
    source = SourceFile(file)
    # Windows hides suffixes, so that people type a second one.
    stem = Path(file.stem).stem if file.stem.lower().endswith(PICTURE_SUFFIXES) else file.stem
    words = unicodedata.normalize("NFC", stem.encode(errors="replace").decode())
    caption = Cell(words.replace("_", " ").strip() or words, CellPlace(source, row=number))
    picture = Cell("", CellPlace(source, row=number, cell=2))
    picture.picture = Text(file.name, picture.place)
    return TableRow(number, {1: caption, 2: picture})


def _warn(problems: Problems, code: str, opening: str, files: list[Path], mend: str) -> None:
    names = ", ".join(f"`{file.name}`" for file in files[:8])
    more = f" and {len(files) - 8:,} more" if len(files) > 8 else ""
    problems.warn(code, f"{opening} {names}{more}", Place(SourceFile(files[0])), mend)
