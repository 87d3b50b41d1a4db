"""The catalogues that serve a deck in one language, and what each offers for a text."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from deckgen.deck.model import Deck
from deckgen.diagnostics import Diagnostic, Place
from deckgen.messages import Message, Translated
from deckgen.translation.builtin_messages import CREDITS, builtin_messages, is_builtin
from deckgen.translation.catalogue_file import (
    MACHINE_HEADER,
    OWN_WORDS_ONLY,
    CatalogueFile,
    read_catalogue,
)
from deckgen.translation.faults import can_be_filled, fault_in
from deckgen.translation.languages import ENGLISH, fallbacks
from deckgen.translation.matching import has_source, is_current, match
from deckgen.translation.paths import (
    OWN_LOCALES,
    catalogues_in,
    deck_catalogues,
    neighbouring_catalogues,
)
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
    # Whether the entry is that of another text with the same words.
    is_repeat: bool = False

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


def lent_layers(deck: Deck, language: str, folder: Path | None) -> list[CatalogueFile]:
    """deckgen's own words, from the catalogues of a teacher's other lists. Raises DeckError."""
    layers = []
    # Where deckgen has words of its own, one list's changes to them are for that list alone.
    is_shipped = ENGLISH in fallbacks(language) or own_layers(language)
    for code in () if is_shipped else fallbacks(language):
        for path in neighbouring_catalogues(deck, code, folder):
            read = read_catalogue(path, code)
            entries = tuple(e for e in read.document.entries if e.key in builtin_messages())
            layers.append(replace(read, document=replace(read.document, entries=entries)))
    return layers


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


def offers_with_repeats(
    messages: Sequence[Message], layers: Sequence[CatalogueFile]
) -> dict[Message, list[Offer]]:
    """A text that nobody has translated takes the first translation of the same words."""
    found = offers(messages, layers)
    twins: dict[Hashable, list[tuple[Entry, CatalogueFile]]] = {}
    for layer in layers:
        for entry in layer.document.entries:
            if entry.key and entry.is_translated and not (entry.obsolete or entry.is_fuzzy):
                written = Message(entry.key, entry.source, entry.plural)
                twins.setdefault(words_of(written), []).append((entry, layer))
    for message, offered in found.items():
        if all(each.state == "missing" for each in offered):
            lent = (
                offer(message, replace(entry, key=message.key), layer)
                for entry, layer in twins.get(words_of(message), ())
            )
            if first := next((each for each in lent if each.translated), None):
                offered.append(replace(first, is_repeat=True))
    return found


def words_of(message: Message) -> Hashable:
    """Equal for texts that repeat. deckgen's words may be in another language than the deck's."""
    return message.text, message.plural, message.key in builtin_messages()


def as_reworded(message: Message, entry: Entry, plurals: Plurals) -> Entry | None:
    """The entry of one of deckgen's own sentences whose English changed, if it can be kept.

    Such a sentence keeps its key only while it means the same, so its translation is not stale.
    """
    if entry.is_fuzzy or not entry.is_translated or not is_builtin(message):
        return None
    if entry.previous is None and is_current(entry, message):
        return None
    forms = entry.forms
    if len(forms) != (1 if entry.plural is None else plurals.count):
        return None
    # Either wording may be the one with a plural.
    if message.plural is None:
        entry = replace(entry.remembering(forms[:-1]), forms=forms[-1:])
    elif entry.plural is None:
        entry = replace(entry, forms=forms * plurals.count)
    if not can_be_filled(message, entry.forms):
        return None
    if not has_source(entry, message) and entry.previous is None:
        entry = replace(entry, previous=entry.source, previous_plural=entry.plural)
    return replace(entry, key=message.key, source=message.text, plural=message.plural)


def offer(message: Message, entry: Entry, catalogue: CatalogueFile) -> Offer:
    if entry.fault:
        return Offer("broken", catalogue, entry, fault=entry.fault)
    if not entry.is_translated:
        return Offer("missing", catalogue, entry)
    if kept := as_reworded(message, entry, catalogue.plurals):
        return Offer("translated", catalogue, kept, translated(message, kept, catalogue))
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
