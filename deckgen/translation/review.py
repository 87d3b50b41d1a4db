"""Try a translation on everything that some choice of options would print."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from io import BytesIO

from deckgen.diagnostics import DeckError, Diagnostic, Problems
from deckgen.faces.faces import Faces
from deckgen.messages import Translated, literal_pieces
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
    found = [*missing_glyphs(translations, faces.typesetter), *sheet_faults(faces)]
    known = {(each.code, each.place.file, each.place.line) for each in problems.diagnostics}
    lines = {(each.code, each.place.file, each.place.line): each for each in reversed(found)}
    problems.extend(each for line, each in lines.items() if line not in known)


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


def sheet_faults(faces: Faces) -> list[Diagnostic]:
    """Options that do not suit the deck are no fault of its translation, and are passed over."""
    found: list[Diagnostic] = []
    for options in (replace(each, paper=paper) for paper in _PAPERS for each in _PRINTINGS):
        files = plan_sheets(faces.wording.deck, options, Problems())
        writers: list[Writer] = [
            partial(write_sheets, replace(file, stack=file.stack[-1:]), faces) for file in files
        ]
        with _collecting(found):
            writers += [extra.write for extra in extras(faces, files, options, Problems())]
        for write in writers:
            with _collecting(found):
                write(BytesIO())
    places = {each.place for each in faces.wording.catalogue.translations.values()}
    return [each for each in dict.fromkeys(found) if each.place in places]


@contextmanager
def _collecting(found: list[Diagnostic]) -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        found.extend(error.diagnostics)
