"""The decks that the studio offers. A request names one from this list, and never gives a path."""

import os
from dataclasses import dataclass
from pathlib import Path

from deckgen.bundled import DECKS, bundled_decks
from deckgen.diagnostics import UsageError
from deckgen.discovery import find_decks
from deckgen.files import free_name, is_inside
from deckgen.studio.labels import _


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
    def own_fonts(self) -> list[Path]:
        """Those that the user has put beside their catalogues for a bundled deck."""
        return sorted((self.home / "locales" / self.folder.name).rglob("*.[oOtT][tT][fFcC]"))

    @property
    def is_bundled(self) -> bool:
        return is_inside(self.path, DECKS)


def decks_in(folder: Path) -> dict[str, ListedDeck]:
    """The decks at hand, less any deck that a link brings in from elsewhere."""
    own = {name: path for name, path in find_decks(folder).items() if _is_own(name, path, folder)}
    return {name: ListedDeck(name, path, folder) for name, path in (bundled_decks() | own).items()}


def _is_own(name: str, path: Path, folder: Path) -> bool:
    is_here = is_inside(path.parent, folder) and is_inside(path, path.parent)
    # A name that holds stray bytes cannot go into an address.
    return is_here and path.is_file() and name == name.encode(errors="replace").decode()


def require_inside(path: Path, *folders: Path) -> None:
    if not any(is_inside(path, folder) for folder in folders):
        raise UsageError(
            _(
                "A link leads `{name}` out of the studio’s folder. "
                "Put the file itself in its place.",
                name=path.name,
            )
        )


def require_writable(path: Path, home: Path) -> None:
    require_inside(path, home)
    if is_inside(path, DECKS):
        raise UsageError(
            _("The bundled decks stay as they are. Start the studio in another folder.")
        )


def new_deck_name(folder: Path, wish: str) -> str:
    """A name that is no file's, and would hide no bundled deck."""
    kept = {*bundled_decks(), "output", "locales", "fonts", "templates"}
    return free_name(wish, "my-deck", lambda n: n.lower() in kept or os.path.lexists(folder / n))
