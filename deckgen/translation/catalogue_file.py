"""One catalogue as it is on disk, with whatever is wrong with the file as a whole."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from deckgen.diagnostics import DeckError, Diagnostic, Place, Problems, SourceFile, failure
from deckgen.source.decoding import decode
from deckgen.source.files import read_bytes
from deckgen.translation.languages import usual_plural_forms
from deckgen.translation.plurals import Plurals, read_plurals
from deckgen.translation.po import Entry, PoFile, parse

FORMAT = 1
FORMAT_HEADER = "X-Deckgen-Format"
PLURALS_HEADER = "Plural-Forms"
# While a catalogue has this header, the kit's credits say that a machine translated it.
MACHINE_HEADER = "X-Deckgen-Machine-Translation"
OWN_WORDS_ONLY = "only deckgen's own words"
NO_PLURALS = "nplurals=1; plural=0;"

_CHARSET = re.compile(rb'(?:"|\\n)Content-Type:.{0,100}?charset=([\w-]{1,30})')


@dataclass(frozen=True, eq=False)
class CatalogueFile:
    file: SourceFile
    document: PoFile
    plurals: Plurals
    diagnostics: tuple[Diagnostic, ...] = ()

    def place(self, entry: Entry, form: int = 0) -> Place:
        return Place(self.file, entry.lines[min(form, len(entry.lines) - 1)])

    def require_sound(self) -> None:
        """Rewriting a file that was not fully understood could lose part of it."""
        if any(each.severity == "error" for each in self.diagnostics):
            raise DeckError(self.diagnostics)


def usual_plurals(language: str) -> Plurals:
    plurals = read_plurals(usual_plural_forms(language))
    assert plurals
    return plurals


def empty_catalogue(path: Path, language: str) -> CatalogueFile:
    return CatalogueFile(SourceFile(path), PoFile(), usual_plurals(language))


def read_catalogue(path: Path, language: str) -> CatalogueFile:
    """Raises DeckError only if the file is unreadable, or is for a newer deckgen."""
    problems, data = Problems(), read_bytes(path)
    charset = _CHARSET.search(data)
    declared = charset[1].decode() if charset else ""
    file = decode(data, path, problems, language, declared)
    catalogue = CatalogueFile(file, parse(file, declared), usual_plurals(language))
    _check_format(catalogue)
    _check_entries(catalogue, problems)
    plurals = _plurals(catalogue, language, problems)
    return replace(catalogue, plurals=plurals, diagnostics=problems.diagnostics)


def _check_format(catalogue: CatalogueFile) -> None:
    version = catalogue.document.header(FORMAT_HEADER)
    if version and version != str(FORMAT):
        message = f"this catalogue has format {version}, and this deckgen reads format {FORMAT}"
        place = _header_place(catalogue, FORMAT_HEADER)
        raise failure("format", message, place, "install a newer deckgen.")


def _check_entries(catalogue: CatalogueFile, problems: Problems) -> None:
    seen: dict[tuple[str | None, str], Entry] = {}
    for entry in catalogue.document.entries:
        if entry.fault:
            problems.extend([entry.fault])
        elif not entry.obsolete:
            first = seen.setdefault((entry.key, entry.source), entry)
            if first is not entry:
                message = f"this text already has an entry, at line {first.lines[0]}"
                mend = "keep the better translation, and delete the other entry."
                problems.error("duplicate", message, catalogue.place(entry), mend)


def _plurals(catalogue: CatalogueFile, language: str, problems: Problems) -> Plurals:
    header = catalogue.document.header(PLURALS_HEADER)
    counts = {len(each.forms) for each in catalogue.document.entries if each.plural is not None}
    if header is None and counts == {1}:
        header = NO_PLURALS
    plurals = catalogue.plurals if header is None else read_plurals(header)
    if plurals is None:
        message = "this rule does not choose one of its plural forms for every number"
        mend = f'write "{PLURALS_HEADER}: {usual_plural_forms(language)}\\n".'
        problems.error("plural-forms", message, _header_place(catalogue, PLURALS_HEADER), mend)
    return plurals or catalogue.plurals


def _header_place(catalogue: CatalogueFile, name: str) -> Place:
    start = catalogue.document.head.lines[0]
    lines = enumerate(catalogue.file.text.lower().split("\n")[start - 1 :], start)
    return Place(catalogue.file, next((n for n, line in lines if name.lower() in line), start))
