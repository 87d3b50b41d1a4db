"""A deck's cards as rows of cells, whichever file they are written in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from deckgen.deck.model import Card
from deckgen.diagnostics import OutputError, Place, UsageError
from deckgen.files import write_files
from deckgen.studio.decks import ListedDeck, require_inside, require_writable
from deckgen.studio.editing.deck_text import DeckText
from deckgen.studio.labels import _

# The cells that are not empty, by their columns' keys.
Row: TypeAlias = dict[str, str]


@dataclass(frozen=True)
class Column:
    """`use` is how a table's column is read, or the key of a card."""

    key: str
    use: str
    letter: str = ""


@dataclass(frozen=True)
class RowChange:
    """A row as the page last had it, and as it is to be. With no `now`, it is deleted.

    `sent` is an earlier form of the change, whose reply never came, so that it may be in the file.
    """

    at: int
    was: Row
    now: Row | None
    sent: Row | None = None


class Grid(ABC):
    """Changes are gathered in memory. After `save`, read the grid again."""

    columns: list[Column]
    rows: list[Row]
    heading_row: int | None = None
    # Where the cards are written, and where changes to them go.
    file: Path
    working_file: Path

    def __init__(self, deck: ListedDeck, text: DeckText) -> None:
        self.deck, self.text = deck, text
        # Further files to write, such as pictures.
        self.files: dict[Path, bytes] = {}
        # Cells that the grid cannot change, by their rows.
        self.locked: dict[int, list[str]] = {}

    @abstractmethod
    def cell_at(self, place: Place) -> tuple[int, str] | None:
        """The row and the column's key."""

    @abstractmethod
    def row_of(self, card: Card) -> int | None: ...

    @abstractmethod
    def picture_column(self) -> str:
        """The key of the column for pictures, which is added if need be."""

    @abstractmethod
    def _put(self, at: int, row: Row) -> None: ...

    @abstractmethod
    def _insert(self, at: int, row: Row) -> int: ...

    @abstractmethod
    def _delete(self, at: int) -> None: ...

    def set_cell(self, at: int, key: str, text: str) -> int:
        """A row past the last one is added. Returns where the row is."""
        if at >= len(self.rows):
            return self._insert(len(self.rows), {key: text})
        self._put(at, self.rows[at] | {key: text})
        return at

    def apply(self, change: RowChange) -> int | None:
        """Returns where the row is now, or None if someone else has changed the same cells."""
        at = self._find(change)
        if change.now is None:
            if at is not None and self.rows[at] == change.was:
                self._delete(at)
            return at
        if at is not None:
            keys = change.now.keys() | change.was.keys() | (change.sent or {}).keys()
            mine = self.rows[at] == change.sent
            changed = (k for k in keys if mine or change.now.get(k) != change.was.get(k))
            row = self.rows[at] | {key: change.now.get(key, "") for key in changed}
            self._put(at, {key: text for key, text in row.items() if text})
            return at
        return None if change.was else self._insert(min(change.at, len(self.rows)), change.now)

    def save(self) -> None:
        """All of it, or nothing."""
        files = dict(self.files)
        if self.text.text != self.text.source.place.file.text:
            files[self.deck.path] = self.text.as_bytes()
        write_into(self.deck, files)

    def _find(self, change: RowChange) -> int | None:
        """Another page or program may have moved the row, or changed other cells in it."""
        here = self.rows[change.at] if change.at < len(self.rows) else None
        if here is not None and self._typed(here) in (change.now, change.sent):
            return change.at
        if here == change.was or not change.was:
            return change.at if here == change.was else None
        same = [at for at, row in enumerate(self.rows) if row == change.was]
        if same or here is None or change.now is None:
            return min(same, key=lambda at: abs(at - change.at), default=None)
        changed = {k for k in (*change.was, *change.now) if change.was.get(k) != change.now.get(k)}
        is_untouched = all(here.get(key) == change.was.get(key) for key in changed)
        is_same_row = any(here.get(key) == text for key, text in change.was.items())
        return change.at if is_untouched and is_same_row else None

    def _typed(self, row: Row) -> Row:
        """What a page would have sent for this row."""
        return row


def write_into(deck: ListedDeck, files: Mapping[Path, bytes]) -> None:
    """Raises UsageError, and OutputError if nothing could be written."""
    if deck.is_bundled:
        raise UsageError(
            _("This deck comes with deckgen, and stays as it is. Make a copy to edit.")
        )
    for path in files:
        require_inside(path, deck.folder)
        require_writable(path, deck.home)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"{path.parent} cannot be made: {error.strerror}.") from None
    if files:
        top = deck.folder.resolve()
        write_files(top, {str(p.resolve().relative_to(top)): data for p, data in files.items()})
