"""What comes out of the pipeline, and where it is kept. docs/python.md says what is public."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from deckgen.booklet.ready_made import teachers_notes
from deckgen.deck.games.model import ReadyMade
from deckgen.deck.model import Deck
from deckgen.deck.spreadsheet.reading import TableReading
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Diagnostic, Place, SourceFile, failure
from deckgen.files import digest, is_inside, json_bytes, write_files, written_earlier
from deckgen.playtest.check import Playtest
from deckgen.sheets.options import PrintOptions
from deckgen.translation.lookup import Translation
from deckgen.typeset import plain_text

FORMAT = 1
MANIFEST = "kit.json"
OUTPUT = Path("output")

# What is loaded into the printer. Backs that are printed by hand go on the `fronts`.
Stock: TypeAlias = Literal["card", "paper", "fronts"]


@dataclass(frozen=True)
class KitFile:
    """`instruction` is card markup. Only a file of cards has a `flip` and `cards`.

    `sheets` are those of one of its `copies`. `setting` names its line in how-to-print.pdf.
    """

    path: str
    role: str
    data: bytes = field(repr=False)
    sheets: int
    instruction: str
    flip: str | None = None
    cards: int = 0
    stock: Stock = "paper"
    copies: int = 1
    setting: str = "none"

    def as_json(self) -> dict[str, object]:
        sheets = {"flip": self.flip, "cards": self.cards, "sheets": self.sheets}
        return {"path": self.path, "role": self.role, **(sheets if self.flip else {})}


def sheets_needed(files: Iterable[KitFile], stock: Stock) -> int:
    return sum(file.sheets * file.copies for file in files if file.stock == stock)


@dataclass(frozen=True)
class Kit:
    """The files that `build` wrote into `folder`."""

    folder: Path
    files: tuple[KitFile, ...]
    diagnostics: tuple[Diagnostic, ...]
    wording: Wording = field(repr=False)
    printing: PrintOptions = field(repr=False)
    playtest: Playtest | None = field(repr=False)

    @property
    def playable(self) -> bool | None:
        """None if nothing was played."""
        return self.playtest.playable if self.playtest else None

    @property
    def runs(self) -> list[dict[str, object]]:
        return self.playtest.runs_as_json() if self.playtest else []

    @property
    def tables(self) -> tuple[TableReading, ...]:
        return self.wording.deck.tables

    @property
    def manifest(self) -> dict[str, object]:
        deck, second = self.wording.deck, self.wording.catalogue.second
        return {
            "format": FORMAT,
            "deck": deck.name,
            "variant": deck.variant and str(deck.variant.id),
            "lang": self.wording.catalogue.language,
            **({"with": second.language} if second else {}),
            **({"game": self._game(deck.game)} if deck.game else {}),
            "paper": self.printing.paper,
            "playable": self.playable,
            "runs": self.runs,
            "files": [file.as_json() for file in self.files],
            "sha256": {file.path: digest(file.data) for file in self.files},
        }

    @property
    def notes(self) -> list[str]:
        """What a ready-made game tells the teacher, such as when to expect a winner."""
        return [plain_text(note) for note in teachers_notes(self.wording)]

    def _game(self, game: ReadyMade) -> dict[str, object]:
        return {"name": game.name, "sets": len(game.sets), "notes": self.notes}

    @property
    def contents(self) -> dict[str, bytes]:
        return {file.path: file.data for file in self.files} | {MANIFEST: json_bytes(self.manifest)}

    def write(self) -> None:
        """Replaces the last kit in the folder, except for files that someone has changed since."""
        write_files(self.folder, self.contents, remove=written_earlier(self.folder / MANIFEST))


@dataclass(frozen=True)
class Report:
    """What `check` found. A deck that could not be read has no `translation`."""

    diagnostics: tuple[Diagnostic, ...]
    translation: Translation | None = field(default=None, repr=False)
    playtest: Playtest | None = field(default=None, repr=False)
    is_printable: bool = False

    @property
    def tables(self) -> tuple[TableReading, ...]:
        return self.translation.wording.deck.tables if self.translation else ()

    @property
    def playable(self) -> bool | None:
        """None if the deck has no rules."""
        if self.translation is None:
            return False
        return self.playtest.playable if self.playtest else None

    @property
    def runs(self) -> list[dict[str, object]]:
        return self.playtest.runs_as_json() if self.playtest else []


def default_path(deck: Deck, what: str) -> Path:
    """Where a deck's output goes unless the user says. Raises DeckError.

    The user's own links are followed. One in the deck's folder may have come with the deck.
    """
    path = OUTPUT / f"{deck.name}-{what}"
    if is_inside(Path.cwd(), deck.folder) and not is_inside(path, deck.folder):
        link = Place(SourceFile((OUTPUT if OUTPUT.is_symlink() else path).absolute()))
        message = "this link leads out of the deck's folder, so nothing was written there"
        raise failure("outside", message, link, "delete it, or run deckgen from another folder.")
    return path
