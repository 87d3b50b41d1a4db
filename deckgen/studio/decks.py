"""The decks that the studio offers. A request names one from this list, and never gives a path."""

import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from deckgen.bundled import DECKS, bundled_decks
from deckgen.diagnostics import UsageError
from deckgen.discovery import find_decks


@dataclass(frozen=True)
class ListedDeck:
    """`home` is the folder that the studio was started in."""

    name: str
    path: Path
    home: Path

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def is_bundled(self) -> bool:
        return self.path.resolve().is_relative_to(DECKS)


def decks_in(folder: Path) -> dict[str, ListedDeck]:
    """The shelf, less any deck that a link brings in from elsewhere."""
    own = {name: path for name, path in find_decks(folder).items() if _is_own(name, path, folder)}
    return {name: ListedDeck(name, path, folder) for name, path in (bundled_decks() | own).items()}


def _is_own(name: str, path: Path, folder: Path) -> bool:
    try:
        home = path.parent.resolve()
        is_inside = home.is_relative_to(folder) and path.resolve().is_relative_to(home)
        # A name that holds stray bytes cannot go into an address.
        return is_inside and path.is_file() and name == name.encode(errors="replace").decode()
    except (OSError, RuntimeError):
        return False


def require_inside(path: Path, *folders: Path) -> None:
    if not any(map(Path(os.path.realpath(path)).is_relative_to, folders)):
        mend = "Put the file itself in its place."
        raise UsageError(f"A link leads `{path.name}` out of the studio's folder. {mend}")


def require_writable(path: Path, home: Path) -> None:
    require_inside(path, home)
    if Path(os.path.realpath(path)).is_relative_to(DECKS):
        raise UsageError("The bundled decks stay as they are. Start the studio in another folder.")


def free_name(folder: Path, wish: str) -> str:
    """A name for a new deck that is no file's, and would hide no bundled deck."""
    base = re.sub(r"""[\s\0-\x1f<>:"'/\\|?*.]+""", "-", wish).strip("-")[:50] or "my-deck"
    names = (base if number == 1 else f"{base}-{number}" for number in count(1))
    taken = {*bundled_decks(), "output", "locales", "fonts", "templates"}
    return next(n for n in names if n.lower() not in taken and not os.path.lexists(folder / n))
