"""Dropped files wait here until all have come, as a folder of photos takes several requests."""

import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from threading import Lock

from werkzeug.datastructures import FileStorage

from deckgen.diagnostics import OutputError, UsageError
from deckgen.files import free_name, is_safe_name
from deckgen.studio.labels import _

MAX_DROP_BYTES = 500_000_000
MAX_DROP_FILES = 3000
_MOST_WAITING = 4
_DEEPEST = 6
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


class Drop:
    """`files` are by the paths that they were dropped with, made safe."""

    def __init__(self) -> None:
        self._folder = Path(mkdtemp(prefix="deckgen-drop-"))
        self.files: dict[PurePosixPath, Path] = {}
        self._bytes = 0

    def add(self, uploads: Iterable[FileStorage]) -> None:
        for upload in uploads:
            if not upload.filename or _is_litter(upload.filename):
                continue
            name = safe_path(upload.filename)
            path = self.files.get(name) or self._folder / str(len(self.files)) / name.name
            try:
                path.parent.mkdir(exist_ok=True)
                upload.save(path)
            except OSError as error:
                raise OutputError(f"`{name}` cannot be saved: {error.strerror}.") from None
            self.files[name] = path
            self._bytes += path.stat().st_size
            if self._bytes > MAX_DROP_BYTES or len(self.files) > MAX_DROP_FILES:
                limits = {"size": MAX_DROP_BYTES // 10**6, "count": MAX_DROP_FILES}
                raise UsageError(
                    _("One drop can be at most {size} MB, in {count} files.", **limits)
                )

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


class Uploads:
    """A page names its drop with any text, which is never part of a path."""

    def __init__(self) -> None:
        self._waiting: dict[str, Drop] = {}
        self._lock = Lock()

    def add(self, name: str, uploads: Iterable[FileStorage]) -> None:
        with self._lock:
            if name not in self._waiting:
                self._waiting[name] = Drop()
            if len(self._waiting) > _MOST_WAITING:
                self._waiting.pop(next(iter(self._waiting))).discard()
            try:
                self._waiting[name].add(uploads)
            except UsageError:
                self._waiting.pop(name).discard()
                raise

    @contextmanager
    def taking(self, name: str | None, uploads: Iterable[FileStorage]) -> Iterator[Drop]:
        """The files that came earlier under this name, with these."""
        with self._lock:
            if name and name not in self._waiting:
                raise UsageError(_("The files did not all arrive. Drop them again."))
            drop = self._waiting.pop(name) if name else Drop()
        try:
            drop.add(uploads)
            yield drop
        finally:
            drop.discard()

    def close(self) -> None:
        for drop in self._waiting.values():
            drop.discard()


def safe_path(given: str) -> PurePosixPath:
    """One that stays inside its folder. A safe name is kept as it is, since a cell may use it."""
    parts = [part for part in re.split(r"[/\\]", given) if part.strip(". ")][-_DEEPEST:]
    return PurePosixPath(*map(_safe_part, parts or ["file"]))


def _safe_part(given: str) -> str:
    name = unicodedata.normalize("NFC", given)
    is_short = len(name.encode(errors="replace")) < 200
    if is_short and name.strip(". ") == name and all(map(is_safe_name, name.split("."))):
        return name
    stem, dot, extension = name.rpartition(".")
    return (
        free_name(stem, "file", ending=f".{free_name(extension, 'bin')}")
        if dot
        else free_name(name, "file")
    )


def _is_litter(given: str) -> bool:
    """What systems and editors leave in a folder."""
    parts = [part.lower() for part in re.split(r"[/\\]", given) if part.strip(".")]
    return any(re.match(r"\.[^.]|~\$", part) or part in _LITTER for part in parts)
