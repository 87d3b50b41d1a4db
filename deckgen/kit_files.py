"""A finished kit, its manifest, and how it replaces the one before it."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from deckgen.files import write_files

if TYPE_CHECKING:
    from deckgen.deck.wording import Wording
    from deckgen.diagnostics import Diagnostic
    from deckgen.playtest.check import Playtest
    from deckgen.sheets.options import PrintOptions

FORMAT = 1
MANIFEST = "kit.json"


@dataclass(frozen=True)
class KitFile:
    """`instruction` is card markup. Only a file of cards has a `flip` and `cards`."""

    path: str
    role: str
    data: bytes
    sheets: int
    instruction: str
    flip: str | None = None
    cards: int = 0

    def as_json(self) -> dict[str, object]:
        sheets = {"flip": self.flip, "cards": self.cards, "sheets": self.sheets}
        return {"path": self.path, "role": self.role, **(sheets if self.flip else {})}


@dataclass(frozen=True)
class Kit:
    wording: Wording
    printing: PrintOptions
    files: tuple[KitFile, ...]
    # None if nothing was played.
    playtest: Playtest | None
    warnings: tuple[Diagnostic, ...]

    @property
    def name(self) -> str:
        """A reprint has a name of its own, so that it does not replace the whole kit."""
        name = f"{self.wording.deck.name}-{self.wording.catalogue.language}"
        return f"{name}-reprint" if self.printing.only else name

    @property
    def manifest(self) -> dict[str, object]:
        deck = self.wording.deck
        return {
            "format": FORMAT,
            "deck": deck.name,
            "variant": deck.variant and str(deck.variant.id),
            "lang": self.wording.catalogue.language,
            "paper": self.printing.paper,
            "playable": self.playtest and self.playtest.playable,
            "runs": self.playtest.runs_as_json() if self.playtest else [],
            "files": [file.as_json() for file in self.files],
            "sha256": {file.path: hashlib.sha256(file.data).hexdigest() for file in self.files},
        }

    @property
    def contents(self) -> dict[str, bytes]:
        manifest = json.dumps(self.manifest, indent=2) + "\n"
        return {file.path: file.data for file in self.files} | {MANIFEST: manifest.encode()}

    def write(self, folder: Path) -> None:
        write_files(folder, self.contents, remove=_written_earlier(folder))


def _written_earlier(folder: Path) -> list[str]:
    """The files of the last kit in a folder, except any that someone has changed since."""
    try:
        digests = json.loads((folder / MANIFEST).read_bytes())["sha256"]
        return [
            path.name
            for path in folder.glob("*.pdf")
            if path.name in digests
            and digests[path.name] == hashlib.sha256(path.read_bytes()).hexdigest()
        ]
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return []
