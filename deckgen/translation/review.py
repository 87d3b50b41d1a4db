"""Try a translation on everything that some choice of options would print."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial
from io import BytesIO

from deckgen.deck.games.rows import as_read
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Diagnostic, Place, Problems
from deckgen.faces.faces import Faces
from deckgen.messages import Message, Translated, literal_pieces
from deckgen.sheets.extras import Writer, extras
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.plan import plan_sheets
from deckgen.sheets.write import write_sheets
from deckgen.typeset import MissingGlyph, TextStyle, Typesetter

# Between them, these print every word that a sheet can have.
_PRINTINGS = (
    PrintOptions(duplex="long", tables=2, box=True),
    PrintOptions(duplex="short"),
    PrintOptions(duplex="fold"),
    PrintOptions(duplex="none"),
    PrintOptions(duplex="long", manual=True),
    PrintOptions(duplex="short", manual=True),
)
_PAPERS = ("a4", "letter")


def review(faces: Faces, problems: Problems) -> None:
    """Add the faults that a build with other options would find, one for each line."""
    translations = faces.wording.catalogue.translations.values()
    found = list(missing_glyphs(translations, faces.typesetter))
    found += sheet_faults(faces, passing_over={each.place for each in found})
    known = {(each.code, each.place.file, each.place.line) for each in problems.diagnostics}
    lines = {(each.code, each.place.file, each.place.line): each for each in reversed(found)}
    problems.extend(each for line, each in lines.items() if line not in known)


def check_distinct(wording: Wording, problems: Problems) -> None:
    """Two answers of a ready-made game may have been given the same translation."""
    game, catalogue = wording.deck.game, wording.catalogue
    for messages in game.distinct if game and catalogue.language != wording.deck.language else ():
        first: dict[str, Message] = {}
        for message in messages:
            other = first.setdefault(as_read(wording.say(message)), message)
            found = catalogue.find(message) or catalogue.find(other)
            if other is not message and found and found.place:
                said = (
                    f"“{other.text}” and “{message.text}” are translated alike, so players cannot"
                )
                mend = "give one of them other words."
                problems.error("same-answer", f"{said} tell them apart", found.place, mend)


def missing_glyphs(
    translations: Iterable[Translated], typesetter: Typesetter
) -> Iterator[Diagnostic]:
    for each in translations:
        words = " ".join(piece for form in each.forms for piece in literal_pieces(form))
        try:
            if not (words.isascii() and words.isprintable()):
                typesetter.measure(words, TextStyle(10))
        except MissingGlyph as error:
            if each.place:
                message = f"no font has “{error.characters}”"
                yield Diagnostic("error", "missing-glyph", message, each.place, error.advice)


def sheet_faults(faces: Faces, passing_over: Collection[Place] = ()) -> list[Diagnostic]:
    """A page stops at its first fault, so it is tried again without the translation to blame."""
    catalogue, faces = faces.wording.catalogue, copy(faces)
    left = {k: each for k, each in catalogue.translations.items() if each.place not in passing_over}
    faces.wording = Wording(faces.wording.deck, replace(catalogue, translations=left))
    found: list[Diagnostic] = []
    for options in (replace(each, paper=paper) for paper in _PAPERS for each in _PRINTINGS):
        while blamed := _blamed(_faults_with(faces, options), left):
            found += blamed.values()
            for key in blamed:
                del left[key]
    return found


def _blamed(faults: list[Diagnostic], among: dict[str, Translated]) -> dict[str, Diagnostic]:
    """Options that do not suit the deck are no fault of its translation, and are passed over."""
    by_place = {fault.place: fault for fault in faults}
    return {key: by_place[each.place] for key, each in among.items() if each.place in by_place}


def _faults_with(faces: Faces, options: PrintOptions) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    files = plan_sheets(faces.wording.deck, options, Problems())
    writers: list[Writer] = [
        partial(write_sheets, replace(file, stack=file.stack[-1:]), faces) for file in files
    ]
    with _collecting(found):
        writers += [extra.write for extra in extras(faces, files, options, Problems())]
    for write in writers:
        with _collecting(found):
            write(BytesIO())
    return found


@contextmanager
def _collecting(found: list[Diagnostic]) -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        found.extend(error.diagnostics)
