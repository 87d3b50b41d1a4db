"""The page that tells someone who has never run deckgen how to print a kit."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from deckgen.booklet.context import KitFacts
from deckgen.booklet.pages import PagePlacement, TypesetDocument
from deckgen.booklet.record import Plain, Record
from deckgen.deck.wording import Wording
from deckgen.faces.faces import Faces
from deckgen.files import as_disks_see, free_name
from deckgen.kit.results import KitFile, sheets_needed
from deckgen.messages import messages
from deckgen.pdf.units import MM
from deckgen.sheets.options import FLIPS, paper_name
from deckgen.sheets.plan import STEPS_PATH
from deckgen.typeset import escape_markup

TEMPLATE = "how-to-print.md.j2"

_SETTINGS = messages(
    "sheets.setting",
    {
        "long": "Both sides, “Flip on long edge”.",
        "short": "Both sides, “Flip on short edge”.",
        "none": "One side only.",
        "fold": "One side only. Fold on the dashed line, glue, then cut.",
        "box": "One side only. Cut, fold and glue.",
        "fronts": "One side only. Read {steps} first.",
        "backs-long": "One side only, after turning the printed fronts over their long edge.",
        "backs-short": "One side only, after turning the printed fronts over their short edge.",
        "backs-reversed": "Only in place of the other file of backs, if {steps} says so.",
        "booklet-long": "Both sides, “Flip on long edge”. Fold the stack with the cover outside.",
        "booklet-short": "Both sides, “Flip on short edge”. Fold the stack with the cover outside.",
        "booklet-by-hand": "One page at a time: print page 1, turn the sheet over its long edge "
        "and print page 2 on its back, and so on. Fold the stack with the cover outside.",
        "read": "Read it on screen: it need not be printed.",
    },
)

_CONTENTS = messages(
    "sheets.contents",
    {
        "cards": ("{set}: {count} card", "{set}: {count} cards"),
        "rules": "Rules",
        "large-print": "Rules in large print",
        "reference": "Quick reference",
        "guide": "Teacher's guide",
        "key": "Answer key",
        "manual-steps": "How to turn the sheets",
        "inventory": "Card checklist",
        "box": "Boxes",
        "instructions": "This page",
    },
)

_INSTRUCTION = messages(
    "sheets", {"start-here": "Start here: one page on how to print all of these files."}
)

_MOST_ROWS, _MOST_NAMES = 30, 250  # No page holds more, so it is not worth trying.


def setting_words(wording: Wording, setting: str) -> str:
    return wording.say(_SETTINGS[setting], steps=STEPS_PATH)


def how_to_print(faces: Faces, facts: KitFacts, files: Sequence[KitFile]) -> KitFile:
    """As much detail as fits on one page. Raises DeckError if the template fails."""
    taken = {as_disks_see(file.path) for file in files}
    path = free_name("how-to-print", "", lambda name: as_disks_see(name) in taken, ".pdf")
    said = faces.wording.say(_INSTRUCTION["start-here"])

    def kit_file(data: bytes) -> KitFile:
        return KitFile(path, "instructions", data, 1, said, setting="read", copies=0)

    paper = facts.options.paper_mm[0] * MM, facts.options.paper_mm[1] * MM
    data = _template_data(faces.wording, facts, [*files, kit_file(b"")])
    for detail in _details(len(files)):
        document = TypesetDocument(
            TEMPLATE, faces, facts, faces.problems, paper, data={**data, "detail": detail}
        )
        if len(pages := document.pages(per_sheet=1)) == 1:
            break
    else:
        pages = [document.one_page()]
    stream = BytesIO()
    document.write(stream, pages, [[PagePlacement(0)]], paper, None)
    return kit_file(stream.getvalue())


def _details(files: int) -> Iterator[str]:
    """A row for each file; or for all that are printed alike, with their names or their number."""
    if files <= _MOST_ROWS:
        yield from ("contents", "files")
    if files <= _MOST_NAMES:
        yield "names"
    yield "counts"


def _template_data(wording: Wording, facts: KitFacts, files: Sequence[KitFile]) -> dict[str, Plain]:
    options = facts.options
    alike: dict[tuple[object, ...], list[KitFile]] = {}
    for file in files:
        alike.setdefault((file.stock, file.copies, file.setting), []).append(file)
    titles = {file.path: wording.say(file.card_set.title) for file in facts.sheet_files}
    handouts = {file.path for file in facts.sheet_files if file.card_set.is_handout}

    def contents(file: KitFile) -> str:
        if file.path in handouts:
            return f"{titles[file.path]} ({file.cards})"
        if file.path in titles:
            return wording.say(_CONTENTS["cards"], set=titles[file.path], count=file.cards)
        return wording.say(_CONTENTS[file.role]) if file.role in _CONTENTS else file.instruction

    def row(members: Sequence[KitFile]) -> Record:
        return Record(
            files=tuple(Record(name=escape_markup(f.path), sheets=f.sheets) for f in members),
            contents=contents(members[0]),
            stock=members[0].stock,
            sheets=sum(file.sheets for file in members),
            copies=members[0].copies,
            setting=setting_words(wording, members[0].setting),
        )

    flips = [flip for flip in FLIPS if any(file.flip == flip for file in facts.sheet_files)]
    return {
        "title": wording.say(wording.deck.title),
        "paper": paper_name(options.paper),
        "rows": tuple(row([file]) for file in files),
        "groups": tuple(map(row, alike.values())),
        "card_sheets": sheets_needed(files, "card"),
        "paper_sheets": sheets_needed(files, "paper"),
        "sets": 1 if options.only else options.tables,
        "needs_glue": any(file.setting in ("fold", "box") for file in files),
        "two_sided": bool(flips),
        "printer": escape_markup(options.printer or ""),
        "corrections": tuple(
            Record(flip=flip, x=round(c.x_mm, 2), y=round(c.y_mm, 2), skew=round(c.skew_degrees, 2))
            for flip, c in options.corrections.items()
            if flip in flips
        ),
    }
