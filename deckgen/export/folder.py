"""Write an export with its manifest, replacing the same deck's previous one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckgen.files import as_disks_see, digest, free_name, json_bytes, write_files, written_earlier

MANIFEST = "export.json"


@dataclass(frozen=True)
class Export:
    """Files are made one at a time, so that a large deck never fills the memory."""

    deck: str
    to: str
    files: Mapping[str, Callable[[], bytes]]
    details: Mapping[str, Any]

    @property
    def manifest(self) -> dict[str, Any]:
        return {"deck": self.deck, "to": self.to, **self.details, "files": list(self.files)}


class FileNames:
    """Safe and distinct on any disk, whatever a deck calls its cards."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, wish: str, ending: str) -> str:
        name = free_name(wish, "card", lambda each: as_disks_see(each) in self._taken, ending)
        self._taken.add(as_disks_see(name))
        return name


def write_export(export: Export, folder: Path) -> dict[str, Any]:
    """Returns the manifest as written. Files that someone has changed are never deleted."""
    digests: dict[str, str] = {}
    manifest = export.manifest | {"sha256": digests}

    def contents() -> Iterator[tuple[str, bytes]]:
        for name, make in export.files.items():
            digests[name] = digest(data := make())
            yield name, data
        yield MANIFEST, json_bytes(manifest)

    earlier = written_earlier(folder / MANIFEST, deck=export.deck, to=export.to)
    write_files(folder, contents(), remove=earlier)
    return manifest
