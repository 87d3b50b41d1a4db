"""A deck and a language code become a Wording. Every command and the studio start here."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from deckgen.deck.load import load_deck
from deckgen.deck.locate import is_bare_table, locate
from deckgen.deck.model import Deck
from deckgen.deck.spreadsheet.reading import TableOptions
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Diagnostic, Problems, UsageError, summed_up
from deckgen.messages import Catalogue
from deckgen.translation.builtin_messages import CREDITS
from deckgen.translation.languages import ENGLISH, fallbacks, name_of, read_code
from deckgen.translation.layers import credits_for, lent_layers, own_layers, own_translations
from deckgen.translation.paths import (
    OWN_LOCALES,
    catalogues_in,
    deck_catalogues,
    deck_files,
    languages_of,
    recorded_language,
    table_file,
)
from deckgen.translation.progress import Part, PartProgress, TranslationProblems
from deckgen.translation.resolving import resolve, translate_command


@dataclass(frozen=True)
class Translation:
    """`findings` has each gap as a warning, and each broken entry as an error.

    Neither stops the wording from being printed: the source takes their place.
    """

    wording: Wording
    findings: tuple[Diagnostic, ...] = ()
    progress: tuple[PartProgress, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """How many texts are translated, missing, stale and broken."""
        return dict(sum((Counter(each.counts) for each in self.progress), Counter()))

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """The findings as a build shows them: many gaps of one kind become one warning."""
        found = summed_up(self.findings, f"stay in {name_of(self.wording.deck.language)}")
        return tuple(replace(each, severity="warning") for each in found)

    @property
    def summary(self) -> str:
        counts = self.counts
        gaps = [f"{n:,} {state}" for state, n in counts.items() if state != "translated"]
        done = f"{counts.get('translated', 0):,} of {sum(counts.values()):,} texts"
        said = f"{name_of(self.wording.catalogue.language)}: {done} are translated"
        if not gaps:
            return f"{said}."
        parts = "".join(f"\n  {each}" for each in self.progress)
        return f"{said}; {', '.join(gaps)}. A build prints their source.{parts}"

    def problems(self) -> Problems:
        """A collector for a build, which starts with the warnings."""
        problems = TranslationProblems()
        problems.extend(self.warnings)
        return problems


def load_translation(
    deck: str | PathLike[str],
    variant: str | None = None,
    language: str | None = None,
    strict: bool = False,
    table: TableOptions | None = None,
    keys: Mapping[str, str] | None = None,
    second: str | None = None,
) -> Translation:
    """Load a deck, in a language, and with its cards in a `second` one too.

    A table with no YAML and no catalogue for `language` is taken to be in it.
    """
    path, written_in = locate(deck), None
    if is_bare_table(path):
        file, codes = table_file(path), fallbacks(read_code(language)) if language else []
        is_translated = any(deck_catalogues([file], code, None) for code in codes)
        written_in = codes[0] if codes and not is_translated else recorded_language(file)
    loaded = load_deck(deck, variant, table=table, keys=keys, language=written_in)
    first = translation_for(loaded, language, strict)
    if second is None:
        return first
    return with_second_language(first, second, strict)


def with_second_language(
    first: Translation, language: str, strict: bool = False, folder: Path | None = None
) -> Translation:
    """The same, with bilingual cards. Raises as `translation_for` does."""
    deck, own = first.wording.deck, first.wording.catalogue
    if read_code(language) == own.language:
        raise UsageError(
            f"The cards are in {name_of(own.language)} already. Name another language with --with, "
            "or choose the first one with --lang."
        )
    second = translation_for(deck, language, strict, folder, only="cards")
    other, credits = second.wording.catalogue, own.credits
    if CREDITS["machine"] in other.credits and CREDITS["machine"] not in credits:
        credits += (CREDITS["machine-second"],)
    gaps = summed_up(second.findings, f"are not printed in {name_of(other.language)}")
    wording = Wording(deck, replace(own, credits=credits, second=other))
    return replace(first, wording=wording, findings=(*first.findings, *gaps))


def translation_for(
    deck: Deck,
    language: str | None = None,
    strict: bool = False,
    folder: Path | None = None,
    deck_file: Path | None = None,
    only: Part | None = None,
) -> Translation:
    """The deck in a language, or in its own. `strict` turns any finding into a DeckError.

    `folder` is where the user works, and `deck_file` where a saved game's deck came from.
    With `only`, there are no findings about other parts.
    Raises UsageError if there is no such translation, and DeckError if it is unreadable.
    """
    code = deck.language if language is None else read_code(language)
    files = [deck_file] if deck_file else deck_files(deck)
    is_lent = deck.language in fallbacks(code) and lent_layers(deck, code, folder)
    if is_lent or any(deck_catalogues(files, each, folder) for each in fallbacks(code)):
        found = Translation(*resolve(deck, code, files, folder, only))
    elif deck.language in fallbacks(code):
        found = _as_written(deck, code)
    else:
        raise UsageError(
            f"This deck has no translation into {name_of(code)}. "
            f"It has: {', '.join(languages_of(deck, folder))}. "
            f"To start one, run `deckgen translate DECK {code}`."
        )
    if strict and found.findings:
        raise DeckError(replace(each, severity="error") for each in found.findings)
    return found


def own_catalogue(language: str | None = None) -> Catalogue:
    """deckgen's own words, for a page that belongs to no deck. Raises UsageError."""
    code = ENGLISH if language is None else read_code(language)
    if catalogue := _own_catalogue(code):
        return catalogue
    shipped = ", ".join([ENGLISH, *catalogues_in(OWN_LOCALES)])
    raise UsageError(f"deckgen has no translation into {name_of(code)}. It has: {shipped}.")


def _own_catalogue(code: str) -> Catalogue | None:
    if ENGLISH in fallbacks(code):
        return Catalogue(code)
    layers = own_layers(code)
    return Catalogue(code, own_translations(code), credits_for(layers)) if layers else None


def _as_written(deck: Deck, code: str) -> Translation:
    if catalogue := _own_catalogue(code):
        return Translation(Wording(deck, catalogue))
    message = f"deckgen's own words, as in the margins, are printed in English, not {name_of(code)}"
    mend = f"run `{translate_command(deck, code)}`, and translate the file that it makes."
    place = deck.source["language"].place
    warning = Diagnostic("warning", "untranslated", message, place, mend)
    return Translation(Wording(deck, Catalogue(code)), (warning,))
