"""The pieces that are printed beside the cards: steps for turning paper, a checklist, boxes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO, Literal

from deckgen.deck.model import CardSet
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Faces
from deckgen.messages import messages
from deckgen.sheets.box import plan_boxes, write_boxes
from deckgen.sheets.inventory import Inventory
from deckgen.sheets.manual_steps import write_steps
from deckgen.sheets.options import PrintOptions, paper_name
from deckgen.sheets.plan import STEPS_PATH, SheetFile
from deckgen.sheets.selection import tables_of

_INSTRUCTIONS = messages(
    "sheets.extra",
    {
        "manual-steps": "Read these steps before you print the fronts; they need not be printed.",
        "inventory": (
            "Print {count} sheet of ordinary {paper} paper, and tick off each table's cards.",
            "Print {count} sheets of ordinary {paper} paper, and tick off each table's cards.",
        ),
        "box": (
            "Load {count} sheet of {paper} card and print at 100% (actual size), on one side "
            "only; then cut, fold and glue.",
            "Load {count} sheets of {paper} card and print at 100% (actual size), on one side "
            "only; then cut, fold and glue.",
        ),
    },
)

Role = Literal["manual-steps", "inventory", "box"]
Writer = Callable[[BinaryIO], None]


@dataclass(frozen=True)
class Extra:
    """One PDF. `instruction` is card markup, and `write` may raise DeckError."""

    path: str
    role: Role
    sheets: int
    instruction: str
    write: Writer


def extras(
    faces: Faces, sheet_files: Sequence[SheetFile], options: PrintOptions, problems: Problems
) -> list[Extra]:
    """Also reports any two files, sheets included, that would have the same name."""
    found = []

    def add(path: str, role: Role, sheets: int, write: Writer) -> None:
        paper = paper_name(options.paper)
        instruction = faces.wording.say(_INSTRUCTIONS[role], count=sheets, paper=paper)
        found.append(Extra(path, role, sheets, instruction, write))

    card_sets = list(dict.fromkeys(f.card_set for f in sheet_files if not f.card_set.is_handout))
    if fronts := [file for file in sheet_files if file.role == "fronts"]:
        add(STEPS_PATH, "manual-steps", len(fronts), partial(write_steps, fronts, faces))
    if card_sets and options.tables > 1 and not options.only:
        inventory = Inventory(faces, options)
        add("inventory.pdf", "inventory", inventory.sheets, inventory.write)
    for card_set in card_sets if options.box else ():
        if boxes := plan_boxes(card_set, options, problems):
            sheets = len(boxes.counts) * len(tables_of(options))
            add(f"{card_set.id}-box.pdf", "box", sheets, partial(write_boxes, boxes, faces))
    _check_names(sheet_files, found, problems)
    return found


def _check_names(sheet_files: Sequence[SheetFile], found: list[Extra], problems: Problems) -> None:
    """Case is ignored, as it is by the disks of Windows and macOS."""
    taken = {extra.path.casefold() for extra in found}
    for file in sheet_files:
        if file.path.casefold() in taken:
            _report_clash(file.card_set, file.path, problems)
        taken.add(file.path.casefold())


def _report_clash(card_set: CardSet, path: str, problems: Problems) -> None:
    message = f"with these options, two files of the kit would be called {path}"
    problems.error("file-name-taken", message, card_set.place, f"rename the set `{card_set.id}`.")
