"""Write an export with its manifest, replacing the same deck's previous one."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from deckgen.files import write_files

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


def write_export(export: Export, folder: Path) -> None:
    makers: dict[str, Callable[[], bytes]]
    makers = {**export.files, MANIFEST: partial(json_bytes, export.manifest)}
    # On some disks, an old name that differs only in case is the new file.
    current = {name.casefold() for name in makers}
    outdated = [name for name in _previous(export, folder) if name.casefold() not in current]
    write_files(folder, ((name, make()) for name, make in makers.items()), outdated)


def json_bytes(document: object) -> bytes:
    return (json.dumps(document, indent=2) + "\n").encode()


def _previous(export: Export, folder: Path) -> list[str]:
    """Only files that are in the folder itself, whatever the manifest says."""
    try:
        old = json.loads((folder / MANIFEST).read_bytes())
        if (old["deck"], old["to"]) != (export.deck, export.to):
            return []
        present = {path.name for path in folder.iterdir() if path.is_file()}
        return sorted(present.intersection(old["files"]))
    except (OSError, ValueError, TypeError, KeyError):
        return []
