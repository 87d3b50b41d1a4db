"""The pieces that are printed beside the cards: steps for turning paper, a checklist, boxes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import BinaryIO, Literal

from deckgen.diagnostics import Problems
from deckgen.faces.faces import Faces
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.plan import SheetFile


@dataclass(frozen=True)
class Extra:
    """One PDF. `instruction` is card markup, and `write` may raise DeckError."""

    path: str
    role: Literal["manual-steps", "inventory", "box"]
    sheets: int
    instruction: str
    write: Callable[[BinaryIO], None]


def extras(
    faces: Faces, sheet_files: Sequence[SheetFile], options: PrintOptions, problems: Problems
) -> list[Extra]:
    return []
