"""Write each PDF of a kit into memory, with its line of instruction."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import BinaryIO

from deckgen.booklet import documents
from deckgen.booklet.context import KitFacts
from deckgen.booklet.words import INSTRUCTIONS
from deckgen.faces.faces import Faces
from deckgen.files import as_disks_see, free_name
from deckgen.kit.how_to_print import setting_words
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
        pdf = KitFile(file.path, file.role, data, file.sheets, said, file.flip, file.cards)
        pdf = _with_settings(replace(pdf, setting=file.setting))
        files.append(replace(pdf, stock="paper") if file.card_set.is_handout else pdf)
    for extra in extras(faces, planned, printing, faces.problems):
        data = _bytes(extra.write)
        pdf = KitFile(extra.path, extra.role, data, extra.sheets, extra.instruction)
        files.append(_with_settings(pdf))
    return files


def document_pdfs(faces: Faces, facts: KitFacts, folded: bool = False) -> list[KitFile]:
    """The rules, the quick reference and the teacher's guide, as far as the deck has them."""
    # A ready-made game's rules are one page, which there is no need to fold.
    folded = folded and not faces.wording.deck.game
    writers: dict[str, Callable[..., int]] = {
        "rules": partial(documents.write_rules, folded=folded),
        "reference": documents.write_reference,
        "guide": documents.write_guide,
        "key": documents.write_key,
    }
    files = []
    for role in documents.roles(faces.wording.deck):
        if role == "key" and not facts.answers:
            continue
        stream = BytesIO()
        sheets = writers[role](faces, facts, faces.problems, stream)
        is_one_sided = role in ("rules", "key") and faces.wording.deck.game
        setting = "none" if is_one_sided else _document_setting(role, facts.options, folded)
        said = faces.wording.say(INSTRUCTIONS[role])
        if role != "reference":
            said += f" {setting_words(faces.wording, setting)}"
        # The quick reference already has a page for each table.
        copies = facts.options.tables if role == "rules" else 1
        # A deck may have a set called `key`.
        taken = {as_disks_see(file.path) for file in facts.sheet_files}.__contains__
        pdf = KitFile(free_name(role, "", taken, ".pdf"), role, stream.getvalue(), sheets, said)
        files.append(replace(pdf, copies=copies, setting=setting))
    return files


def large_print_pdf(faces: Faces, facts: KitFacts) -> KitFile:
    taken = {as_disks_see(file.path) for file in facts.sheet_files}
    path = free_name("rules-large-print", "", lambda name: as_disks_see(name) in taken, ".pdf")
    stream, setting = BytesIO(), _document_setting("rules", facts.options, False)
    sheets = documents.write_large_rules(faces, facts, faces.problems, stream)
    said = (
        f"{faces.wording.say(INSTRUCTIONS['large-print'])} {setting_words(faces.wording, setting)}"
    )
    return KitFile(path, "large-print", stream.getvalue(), sheets, said, setting=setting)


def _with_settings(pdf: KitFile) -> KitFile:
    match pdf.role:
        case "cards":
            # Folding doubles the thickness, and card would crack at the fold.
            return replace(pdf, stock="paper" if pdf.flip == "fold" else "card")
        case "fronts" | "box":
            return replace(pdf, stock="card", setting=pdf.role)
        case "backs":
            return replace(pdf, stock="fronts", setting=f"backs-{pdf.setting}")
        case "backs-reversed":
            return replace(pdf, stock="fronts", setting=pdf.role)
        case "manual-steps":
            return replace(pdf, copies=0, setting="read")
    return pdf


def _document_setting(role: str, printing: PrintOptions, folded: bool) -> str:
    if role == "rules" and folded:
        return f"booklet-{printing.printer_flip or 'by-hand'}"
    return "none" if role == "reference" else printing.printer_flip or "none"


def _bytes(write: Callable[[BinaryIO], None]) -> bytes:
    stream = BytesIO()
    write(stream)
    return stream.getvalue()
