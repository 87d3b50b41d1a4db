"""The pipeline: a deck is played, laid out and written as a kit."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from deckgen.booklet.context import KitFacts
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Diagnostic, Problems
from deckgen.kit_documents import KitDocuments, Written
from deckgen.kit_files import Kit, KitFile
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.plan import SheetFile, plan_sheets

if TYPE_CHECKING:
    from deckgen.faces.faces import Faces, Ink
    from deckgen.playtest.check import Playtest, Progress


@dataclass(frozen=True)
class KitOptions:
    printing: PrintOptions = field(default_factory=PrintOptions)
    ink: Ink = "color"
    folded: bool = False
    check: bool = True
    jobs: int = 1
    # Where to save a game that shows a fault.
    games_folder: Path | None = None


class Unplayable(DeckError):
    def __init__(self, diagnostics: tuple[Diagnostic, ...], playtest: Playtest) -> None:
        super().__init__(diagnostics)
        self.playtest = playtest


def make_kit(
    wording: Wording, options: KitOptions, problems: Problems, progress: Progress | None = None
) -> Kit:
    """The whole kit, in memory. Raises DeckError with all of `problems` if any is an error."""
    deck, printing = wording.deck, options.printing
    sheet_files = plan_sheets(deck, printing, problems)
    faces = lay_out(wording, problems, options.ink)
    problems.raise_errors()
    playtest = None
    if deck.rules and options.check:
        from deckgen.playtest.check import Plan, check_deck

        playtest = check_deck(deck, Plan(jobs=options.jobs, is_brief=True), progress)
    documents = KitDocuments(faces, KitFacts(printing, sheet_files), folded=options.folded)
    sheets = _written_sheets(faces, sheet_files, printing)
    problems.extend(sheets.diagnostics)
    if playtest:
        playtest = playtest.saving_games(options.games_folder) if options.games_folder else playtest
        problems.extend(playtest.findings)
        if not playtest.playable:
            raise Unplayable(problems.diagnostics, playtest)
    written = documents.written(playtest)
    problems.extend(written.diagnostics)
    problems.raise_errors()
    return Kit(wording, printing, sheets.files + written.files, playtest, problems.diagnostics)


def lay_out(wording: Wording, problems: Problems, ink: Ink = "color") -> Faces:
    """Every face of a deck. Its warnings, and whatever cannot be printed, go to `problems`."""
    from deckgen.faces.faces import Faces, typesetter_for

    problems.extend(wording.deck.warnings)
    faces = Faces(wording, typesetter_for(wording.deck, wording.catalogue.language), problems, ink)
    faces.check()
    return faces


def check_printing(wording: Wording, problems: Problems) -> None:
    """Find the faults that a build would find in the cards and the documents."""
    faces = lay_out(wording, problems)
    draft_documents(faces)
    if wording.catalogue.translations:
        from deckgen.translation.review import review

        review(faces, problems)


def draft_documents(faces: Faces) -> list[KitFile]:
    """The documents, less what a playtest adds. Faults go to `faces.problems`."""
    printing = PrintOptions()
    sheet_files = plan_sheets(faces.wording.deck, printing, faces.problems)
    if faces.problems.has_errors:
        return []
    written = KitDocuments(faces, KitFacts(printing, sheet_files)).written(None)
    faces.problems.extend(written.diagnostics)
    return list(written.files)


def _written_sheets(faces: Faces, files: list[SheetFile], printing: PrintOptions) -> Written:
    written = tuple(_sheets(faces, files, printing))
    return Written(written, faces.problems.diagnostics)


def _sheets(faces: Faces, files: list[SheetFile], printing: PrintOptions) -> Iterator[KitFile]:
    from deckgen.sheets.extras import extras
    from deckgen.sheets.write import write_sheets

    for file in files:
        data, instruction = (
            _bytes(partial(write_sheets, file, faces)),
            file.instruction(faces.wording),
        )
        yield KitFile(file.path, file.role, data, file.sheets, instruction, file.flip, file.cards)
    for extra in extras(faces, files, printing, faces.problems):
        yield KitFile(extra.path, extra.role, _bytes(extra.write), extra.sheets, extra.instruction)


def _bytes(write: Callable[[BinaryIO], None]) -> bytes:
    stream = BytesIO()
    write(stream)
    return stream.getvalue()
