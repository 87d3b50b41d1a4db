"""Write each PDF of a kit into memory, with its line of instruction."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import BinaryIO

from deckgen.booklet import documents
from deckgen.booklet.context import KitFacts
from deckgen.booklet.words import INSTRUCTIONS
from deckgen.faces.faces import Faces
from deckgen.kit.results import KitFile
from deckgen.sheets.extras import extras
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.plan import SheetFile
from deckgen.sheets.write import write_sheets


def sheet_pdfs(faces: Faces, planned: list[SheetFile], printing: PrintOptions) -> list[KitFile]:
    """The cards, and what is printed beside them."""
    files = []
    for file in planned:
        data, said = _bytes(partial(write_sheets, file, faces)), file.instruction(faces.wording)
        files.append(KitFile(file.path, file.role, data, file.sheets, said, file.flip, file.cards))
    for extra in extras(faces, planned, printing, faces.problems):
        data = _bytes(extra.write)
        files.append(KitFile(extra.path, extra.role, data, extra.sheets, extra.instruction))
    return files


def document_pdfs(faces: Faces, facts: KitFacts, folded: bool = False) -> list[KitFile]:
    """The rules, the quick reference and the teacher's guide, as far as the deck has them."""
    writers: dict[str, Callable[..., int]] = {
        "rules": partial(documents.write_rules, folded=folded),
        "reference": documents.write_reference,
        "guide": documents.write_guide,
    }
    files = []
    for role in documents.roles(faces.wording.deck):
        stream = BytesIO()
        sheets = writers[role](faces, facts, faces.problems, stream)
        said = faces.wording.say(
            INSTRUCTIONS["rules.folded" if role == "rules" and folded else role]
        )
        files.append(KitFile(f"{role}.pdf", role, stream.getvalue(), sheets, said))
    return files


def _bytes(write: Callable[[BinaryIO], None]) -> bytes:
    stream = BytesIO()
    write(stream)
    return stream.getvalue()
