"""The answers on the Print page, kept for the next time."""

import json
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from deckgen.diagnostics import OutputError
from deckgen.files import json_bytes, write_file
from deckgen.sheets.printers import printers_file

FORMAT = 1
# Those about the printer and the class hold for every deck.
_SHARED = ("paper", "sides", "ink", "printer", "tables")
_PER_DECK = ("lang", "with", "size", "variant", "box", "folded", "large")
_saving = Lock()


def remembered(deck_file: Path) -> dict[str, str]:
    stored = _read()
    return {**stored["shared"], **stored["decks"].get(str(deck_file), {})}


def remember(deck_file: Path, answers: dict[str, str]) -> None:
    """Printing goes on even if they cannot be saved."""
    with _saving, suppress(OutputError):
        stored = _read()
        stored["shared"] = {name: answers[name] for name in _SHARED if name in answers}
        stored["decks"][str(deck_file)] = {n: answers[n] for n in _PER_DECK if n in answers}
        write_file(_file(), json_bytes(stored))


def _file() -> Path:
    return printers_file().with_name("studio.json")


def _read() -> dict[str, Any]:
    """A damaged file counts as empty: it holds nothing that a few clicks would not bring back."""
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        stored: dict[str, Any] = json.loads(_file().read_bytes())
        groups = (stored["shared"], *stored["decks"].values())
        if all(isinstance(value, str) for group in groups for value in group.values()):
            return stored
    return {"format": FORMAT, "shared": {}, "decks": {}}
