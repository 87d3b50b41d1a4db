"""A deck is laid out, and its cards are saved as pictures."""

from pathlib import Path
from typing import Any, NamedTuple

from deckgen.diagnostics import Diagnostic
from deckgen.export.folder import Export, write_export
from deckgen.export.png import png_export
from deckgen.export.tts import tts_export
from deckgen.faces.faces import Ink
from deckgen.kit.pipeline import lay_out
from deckgen.kit.results import default_path
from deckgen.translation.lookup import Translation


class Exported(NamedTuple):
    folder: Path
    export: Export
    manifest: dict[str, Any]
    diagnostics: tuple[Diagnostic, ...]


def export_cards(
    translation: Translation,
    to: str,
    out: Path | None = None,
    dpi: int | None = None,
    bleed: float = 0,
    ink: Ink = "color",
) -> Exported:
    """Write a PNG of each face, or with `tts` files for Tabletop Simulator. Raises DeckError."""
    wording, problems = translation.wording, translation.problems()
    faces = lay_out(wording, problems, ink)
    problems.raise_errors()
    folder = out or default_path(wording.deck, f"{wording.catalogue.name}-{to}")
    export = tts_export(faces, folder, dpi) if to == "tts" else png_export(faces, dpi, bleed)
    return Exported(folder, export, write_export(export, folder), problems.diagnostics)
