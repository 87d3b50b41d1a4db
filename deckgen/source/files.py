"""Read the files of a deck, and no others."""

import unicodedata
from collections.abc import Iterable
from itertools import islice
from pathlib import Path, PureWindowsPath

from deckgen.diagnostics import Place, Problems, SourceFile, failure, suggest
from deckgen.files import is_inside
from deckgen.source.decoding import decode
from deckgen.source.values import Text

MAX_FILE_BYTES = 10_000_000
# A workbook may hold photos.
MAX_WORKBOOK_BYTES = 200_000_000

_MOST_COMPARED = 300


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    start = Place(SourceFile(path))
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        message = f"this file cannot be read: {error.strerror}"
        mend = "check its name and permissions, and close it in any program that has it open."
        raise failure("unreadable", message, start, mend) from None
    if len(data) > limit:
        message = f"this file is larger than the limit of {limit // 10**6} MB"
        raise failure("limit", message, start, "split it into smaller decks.")
    return data


def read_source(path: Path, problems: Problems, language: str = "en") -> SourceFile:
    """A text file, however it was saved. `language` picks the code page if it is not Unicode."""
    return decode(read_bytes(path), path, problems, language)


def find_beside(name: Text, problems: Problems, root: Path | None = None) -> Path | None:
    """The file that `name` refers to, inside the folder of the file that mentions it.

    If that file is in a subfolder of `root`, the deck's folder, all of `root` is within reach.
    """
    folder = name.place.file.path.parent.resolve()
    top = root.resolve() if root and is_inside(folder, root) else folder
    relative = name.replace("\\", "/")
    # Refused unresolved: on Windows, merely looking at //host/file uses the network.
    if PureWindowsPath(relative).anchor or "://" in relative:
        return _refuse(name, problems)
    nearby: list[str] = []
    try:
        paths = [(start / relative).resolve() for start in dict.fromkeys([folder, top])]
        if not is_inside(paths[0], top):
            return _refuse(name, problems)
        # macOS stores accents apart from their letters, and a ZIP file carries that elsewhere.
        paths.append((folder / unicodedata.normalize("NFD", relative)).resolve())
        if found := next((p for p in paths if is_inside(p, top) and p.is_file()), None):
            return found
        nearby = _names(top, paths[0].parent.glob("*.*")) if paths[0] != top else []
        nearby = nearby or _names(top, top.glob("*/*.*"))
    except (OSError, ValueError, RuntimeError):
        pass
    mend = suggest(name[:200], nearby, "put the file in the deck's folder")
    problems.error("missing-file", f"there is no file `{name}`", name.place, mend)
    return None


def _names(top: Path, files: Iterable[Path]) -> list[str]:
    listed = islice(files, _MOST_COMPARED)
    return sorted(file.relative_to(top).as_posix() for file in listed if file.name != "deck.yaml")


def _refuse(name: Text, problems: Problems) -> Path | None:
    mend = "copy the file into the deck's folder and name it from there."
    problems.error("outside", f"`{name}` is outside the deck's folder", name.place, mend)
    return None
