"""The kits and exports in `output/`, whether the studio or a command made them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from deckgen.diagnostics import OutputError
from deckgen.export.folder import MANIFEST as EXPORT_MANIFEST
from deckgen.files import (
    digest,
    free_name,
    is_inside,
    json_bytes,
    write_file,
    write_files,
    written_earlier,
)
from deckgen.kit.results import MANIFEST, OUTPUT, KitFile

# What the studio knows of a kit beyond its manifest, which stays as a command writes it.
NOTES = "studio.json"


@dataclass(frozen=True)
class SavedFile:
    path: str
    role: str = ""
    cards: int = 0
    sheets: int = 0
    instruction: str = ""


@dataclass(frozen=True)
class SavedKit:
    """`answers` are the form's and `stamp` is the deck's, as far as they are known."""

    manifest: Path
    deck: str
    made: datetime
    answers: dict[str, str]
    files: tuple[SavedFile, ...]
    stamp: str = ""
    games: int = 0
    # What a ready-made game has to tell the teacher, in card markup.
    remarks: tuple[str, ...] = ()

    @property
    def folder(self) -> Path:
        return self.manifest.parent

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_export(self) -> bool:
        return self.manifest.name == EXPORT_MANIFEST

    def zipped(self) -> bytes:
        stream = BytesIO()
        with ZipFile(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name in (*(file.path for file in self.files), self.manifest.name):
                archive.write(self.folder / name, f"{self.name}/{name}")
        return stream.getvalue()

    def delete(self) -> None:
        """Files that someone has added or changed stay, and their folder with them."""
        write_files(self.folder, {}, [*written_earlier(self.manifest), self.manifest.name, NOTES])
        with suppress(OSError):
            self.folder.rmdir()


def saved_kits(home: Path) -> dict[str, SavedKit]:
    """By the name of the folder, newest first. Nothing that a link brings in is listed."""
    kits = []
    for manifest in (
        path for n in (MANIFEST, EXPORT_MANIFEST) for path in home.glob(f"{OUTPUT}/*/{n}")
    ):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            if is_inside(manifest, home) and manifest.parent.name.encode():
                kits.append(_read(manifest, home))
    return {kit.name: kit for kit in sorted(kits, key=lambda kit: kit.made, reverse=True)}


@contextmanager
def new_folder(home: Path, wish: str) -> Iterator[Path]:
    """Making the folder claims its name, so that two kits made at once never share one."""
    stem = free_name(wish, "kit")
    for number in count(1):
        folder = home / OUTPUT / (f"{stem}-{number}" if number > 1 else stem)
        try:
            folder.parent.mkdir(exist_ok=True)
            with suppress(FileExistsError):
                folder.mkdir()
                break
        except OSError as error:
            mend = "Start the studio in a folder that you may write to."
            raise OutputError(f"{folder} cannot be made: {error.strerror}. {mend}") from None
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()  # If nothing was written.


def write_notes(
    manifest: Path,
    answers: dict[str, str],
    stamp: str,
    files: tuple[KitFile, ...] = (),
    games: int = 0,
    remarks: Iterable[str] = (),
) -> None:
    notes = {
        "manifest": digest(manifest.read_bytes()),
        "made": datetime.now(UTC).isoformat(),
        "answers": answers,
        "stamp": stamp,
        "games": games,
        "remarks": list(remarks),
        "files": {f.path: {"sheets": f.sheets, "instruction": f.instruction} for f in files},
    }
    write_file(manifest.with_name(NOTES), json_bytes(notes))


def _read(manifest: Path, home: Path) -> SavedKit:
    data = manifest.read_bytes()
    listed, notes = json.loads(data), _notes(manifest, digest(data), home)
    present = {p.name for p in manifest.parent.iterdir() if p.is_file() and is_inside(p, home)}
    entries = [{"path": each} if isinstance(each, str) else each for each in listed["files"]]
    entries = [each | notes.get("files", {}).get(each["path"], {}) for each in entries]
    files = tuple(
        SavedFile(
            each["path"],
            str(each.get("role", "")),
            int(each.get("cards", 0)),
            int(each.get("sheets", 0)),
            str(each.get("instruction", "")),
        )
        for each in entries
        if each["path"] in present
    )
    answers = {name: listed.get(name) for name in ("lang", "with", "variant", "paper", "to")}
    is_manual = any(file.role == "fronts" for file in files)
    answers["sides"] = "hand" if is_manual else entries[0].get("flip")
    made = datetime.fromtimestamp(manifest.stat().st_mtime, UTC)
    return SavedKit(
        manifest,
        deck=str(listed["deck"]),
        made=datetime.fromisoformat(notes["made"]).astimezone() if notes else made,
        answers={n: str(v) for n, v in (answers | notes.get("answers", {})).items() if v},
        files=files,
        stamp=str(notes.get("stamp", "")),
        games=int(notes.get("games", 0)),
        remarks=tuple(map(str, notes.get("remarks", ()))),
    )


def _notes(manifest: Path, manifest_digest: str, home: Path) -> dict[str, Any]:
    """Nothing, if a command has since written another kit into the folder."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        if is_inside(path := manifest.with_name(NOTES), home):
            notes: dict[str, Any] = json.loads(path.read_bytes())
            if notes["manifest"] == manifest_digest:
                return notes
    return {}
