"""Write the rules, the quick reference and the teacher's guide.

Each writer returns the sheets of paper that its PDF needs. A deck's faults go to `problems`; if one
is a broken template, nothing is written and the result is 0.
"""

from dataclasses import replace
from typing import BinaryIO

from deckgen.booklet.context import KitFacts
from deckgen.booklet.pages import PagePlacement, TypesetDocument, folded_sides
from deckgen.booklet.templates import Templates
from deckgen.deck.model import Deck
from deckgen.diagnostics import DeckError, Problems
from deckgen.faces.faces import Faces
from deckgen.messages import Message
from deckgen.pdf.units import MM

RULES, REFERENCE, GUIDE = "rules.md.j2", "reference.md.j2", "guide.md.j2"
GAME_RULES, KEY = "game-rules.md.j2", "key.md.j2"


def write_rules(
    faces: Faces, facts: KitFacts, problems: Problems, stream: BinaryIO, *, folded: bool = False
) -> int:
    """`folded` sets half-size pages, ordered so that the stack folds into a booklet."""
    if faces.wording.deck.game:
        return _write_one_page(GAME_RULES, faces, facts, problems, stream, 1)
    if not folded:
        return _write_pages(RULES, faces, facts, problems, stream)
    paper, flip = _paper(facts), _flip(facts) or "long"
    document = _document(RULES, faces, facts, problems, (paper[1] / 2, paper[0]), flip)
    if document is None:
        return 0
    pages = document.pages(per_sheet=4)
    sides = folded_sides(len(pages), paper, flip, faces.typesetter.right_to_left)
    document.write(stream, pages, sides, paper, flip)
    return len(sides) // 2


def write_large_rules(faces: Faces, facts: KitFacts, problems: Problems, stream: BinaryIO) -> int:
    name = GAME_RULES if faces.wording.deck.game else RULES
    return _write_pages(name, faces, facts, problems, stream, large_print=True)


def write_reference(faces: Faces, facts: KitFacts, problems: Problems, stream: BinaryIO) -> int:
    """One page, printed on one side, once for each table."""
    return _write_one_page(REFERENCE, faces, facts, problems, stream, facts.options.tables)


def write_key(faces: Faces, facts: KitFacts, problems: Problems, stream: BinaryIO) -> int:
    """On one side, so that each page can go to a group."""
    one_sided = replace(facts, options=replace(facts.options, duplex="none"))
    return _write_pages(KEY, faces, one_sided, problems, stream)


def _write_one_page(
    name: str, faces: Faces, facts: KitFacts, problems: Problems, stream: BinaryIO, copies: int
) -> int:
    paper = _paper(facts)
    document = _document(name, faces, facts, problems, paper)
    if document is None:
        return 0
    document.write(stream, [document.one_page()], [[PagePlacement(0)]] * copies, paper, None)
    return copies


def write_guide(faces: Faces, facts: KitFacts, problems: Problems, stream: BinaryIO) -> int:
    return _write_pages(GUIDE, faces, facts, problems, stream)


def has_guide(deck: Deck) -> bool:
    return bool(deck.guide or deck.rulings)


def roles(deck: Deck) -> list[str]:
    """The documents that this deck has."""
    rules = ["rules", "reference"] if deck.rules else ["rules"] if deck.rules_text else []
    if deck.game:
        rules = ["rules", "key"] if deck.game.has_key else ["rules"]
    return rules + (["guide"] if has_guide(deck) else [])


def template_messages(deck: Deck, problems: Problems) -> list[Message]:
    """Every message of the templates that this deck's documents use, each with its place."""
    if not roles(deck):
        return []
    names = [GAME_RULES if deck.game and r == "rules" else f"{r}.md.j2" for r in roles(deck)]
    return _messages(deck, names, problems)


def game_template_messages(deck: Deck) -> list[Message]:
    return _messages(deck, [GAME_RULES, KEY], Problems())


def _messages(deck: Deck, names: list[str], problems: Problems) -> list[Message]:
    try:
        return Templates(deck, problems).messages(names)
    except DeckError as error:
        problems.extend(error.diagnostics)
        return []


def _write_pages(
    name: str,
    faces: Faces,
    facts: KitFacts,
    problems: Problems,
    stream: BinaryIO,
    large_print: bool = False,
) -> int:
    paper, flip = _paper(facts), _flip(facts)
    document = _document(name, faces, facts, problems, paper, large_print=large_print)
    if document is None:
        return 0
    pages = document.pages(per_sheet=2 if flip else 1)
    document.write(
        stream, pages, [[PagePlacement(index)] for index in range(len(pages))], paper, flip
    )
    return (len(pages) + 1) // 2 if flip else len(pages)


def _document(
    name: str,
    faces: Faces,
    facts: KitFacts,
    problems: Problems,
    page: tuple[float, float],
    folded_flip: str | None = None,
    large_print: bool = False,
) -> TypesetDocument | None:
    try:
        return TypesetDocument(
            name, faces, facts, problems, page, folded_flip, large_print=large_print
        )
    except DeckError as error:
        problems.extend(error.diagnostics)
        return None


def _paper(facts: KitFacts) -> tuple[float, float]:
    width, height = facts.options.paper_mm
    return width * MM, height * MM


def _flip(facts: KitFacts) -> str | None:
    """None if the kit is for a printer that prints only one side."""
    duplex = facts.options.duplex or "long"
    return duplex if duplex in ("long", "short") and not facts.options.manual else None
