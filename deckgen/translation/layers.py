"""The catalogues that serve a deck in one language, and what each offers for a text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from deckgen.diagnostics import Diagnostic, Place
from deckgen.messages import Message, Translated
from deckgen.translation.builtin_messages import CREDITS
from deckgen.translation.catalogue_file import (
    MACHINE_HEADER,
    OWN_WORDS_ONLY,
    CatalogueFile,
    read_catalogue,
)
from deckgen.translation.faults import fault_in
from deckgen.translation.languages import fallbacks
from deckgen.translation.matching import is_current, match
from deckgen.translation.paths import OWN_LOCALES, catalogues_in, deck_catalogues
from deckgen.translation.plurals import Plurals
from deckgen.translation.po import Entry

State: TypeAlias = Literal["translated", "missing", "stale", "broken"]


@dataclass(frozen=True)
class Offer:
    """One catalogue's entry for a text. Only one that is `translated` can be printed."""

    state: State
    catalogue: CatalogueFile
    entry: Entry
    translated: Translated | None = None
    fault: Diagnostic | None = None

    @property
    def place(self) -> Place:
        return self.catalogue.place(self.entry)

    def forms_for(self, plurals: Plurals) -> tuple[str, ...]:
        """The translation, for a catalogue that may have another rule for plurals."""
        forms, own = self.entry.forms, self.catalogue.plurals
        return forms if self.entry.plural is None else plurals.converted(forms, own)


def deck_layers(files: list[Path], language: str, folder: Path | None) -> list[CatalogueFile]:
    """Raises DeckError for a file that cannot be read at all."""
    return [
        read_catalogue(path, code)
        for code in fallbacks(language)
        for path in deck_catalogues(files, code, folder)
    ]


@cache
def own_layers(language: str) -> tuple[CatalogueFile, ...]:
    shipped = catalogues_in(OWN_LOCALES)
    return tuple(read_catalogue(shipped[c], c) for c in fallbacks(language) if c in shipped)


def offers(
    messages: Sequence[Message], layers: Sequence[CatalogueFile]
) -> dict[Message, list[Offer]]:
    """For each message, the layers' entries down to the first that can be printed."""
    found: dict[Message, list[Offer]] = {message: [] for message in messages}
    for layer in layers:
        live = [entry for entry in layer.document.entries if not entry.obsolete]
        for message, entry in match(messages, live).items():
            if not (found[message] and found[message][-1].translated):
                found[message].append(offer(message, entry, layer))
    return found


def offer(message: Message, entry: Entry, catalogue: CatalogueFile) -> Offer:
    if entry.fault:
        return Offer("broken", catalogue, entry, fault=entry.fault)
    if not entry.is_translated:
        return Offer("missing", catalogue, entry)
    if entry.is_fuzzy or not is_current(entry, message):
        return Offer("stale", catalogue, entry)
    if fault := fault_in(message, entry.forms, catalogue.plurals):
        place = catalogue.place(entry, fault.form)
        found = Diagnostic("error", fault.code, fault.message, place, fault.mend)
        return Offer("broken", catalogue, entry, fault=found)
    return Offer("translated", catalogue, entry, translated(message, entry, catalogue))


def translated(message: Message, entry: Entry, catalogue: CatalogueFile) -> Translated:
    forms = tuple(form.strip() for form in entry.forms)
    return Translated(forms, message, catalogue.plurals.form, catalogue.place(entry))


def own_translations(language: str) -> dict[str, Translated]:
    """All of deckgen's own words. Tests vouch for these, so nothing is imported to check them."""
    return {
        entry.key: translated(Message(entry.key, entry.source, entry.plural), entry, layer)
        for layer in reversed(own_layers(language))
        for entry in layer.document.entries
        if entry.key and entry.is_translated and not (entry.is_fuzzy or entry.obsolete)
    }


def machine_label(layers: Sequence[CatalogueFile]) -> str | None:
    """The widest admission of machine translation that any of these makes."""
    return min(_labels(layers), key=lambda label: label == OWN_WORDS_ONLY, default=None)


def credits_for(layers: Sequence[CatalogueFile]) -> tuple[Message, ...]:
    label = machine_label(layers)
    return (CREDITS["machine-words" if label == OWN_WORDS_ONLY else "machine"],) if label else ()


def _labels(layers: Sequence[CatalogueFile]) -> Iterator[str]:
    return filter(None, (layer.document.header(MACHINE_HEADER) for layer in layers))
