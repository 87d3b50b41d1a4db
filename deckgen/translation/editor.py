"""A catalogue for editing one entry at a time, as the studio does."""

import hashlib
import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from deckgen.deck.model import Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Diagnostic, Problems, UsageError
from deckgen.faces.faces import Faces, typesetter_for
from deckgen.messages import Catalogue, Message
from deckgen.source.schema import Invalid
from deckgen.translation.catalogue_file import CatalogueFile
from deckgen.translation.extraction import SourceText
from deckgen.translation.layers import Offer, State, offer, offers
from deckgen.translation.matching import is_current, match
from deckgen.translation.paths import deck_files, font_folders, languages_of
from deckgen.translation.po import Entry
from deckgen.translation.progress import Part
from deckgen.translation.resolving import resolve
from deckgen.translation.review import missing_glyphs, sheet_faults
from deckgen.translation.updating import WorkingCatalogue

_MOST_CARDS_TRIED = 30
_saving = threading.Lock()


class Conflict(UsageError):
    """The entry was changed on disk since it was listed. `item` is how it stands now."""

    def __init__(self, item: "Item") -> None:
        super().__init__("This translation was changed in the file meanwhile. Nothing was saved.")
        self.item = item


@dataclass(frozen=True)
class Item:
    """One text. `forms` has its translation, or for a plural one for each of `form_labels`."""

    id: str
    key: str
    source: str
    plural: str | None
    forms: tuple[str, ...]
    form_labels: tuple[str, ...]
    state: State
    # Why it is broken; and for a stale one, the source that was translated.
    problem: Diagnostic | None
    previous: str | None
    note: str
    comment: str
    # The id of a card that shows it, whether on its back, and the variant that prints it.
    card: str | None
    on_back: bool
    variant: str | None
    part: Part
    # What is printed while `forms` are empty, because another text has the same words.
    repeated: tuple[str, ...] | None
    # Changes whenever the entry does.
    revision: str


@dataclass(frozen=True)
class EntryDraft:
    """`wording` has the draft in place, unless it is broken, and is of the text's variant."""

    wording: Wording
    problems: tuple[Diagnostic, ...]


class _Standing(NamedTuple):
    entries: dict[Message, Entry]
    repeats: dict[Message, Offer]


class CatalogueEditor:
    """Keep one for as long as the deck is unchanged; it reads the catalogue afresh each time.

    The deck is loaded with no variant. `folder` is where the user works. Nothing is written until
    `save`. Any method may raise UsageError or DeckError.
    """

    def __init__(self, deck: Deck, language: str, folder: Path | None = None) -> None:
        self._working = WorkingCatalogue(deck, language, folder)
        self.language, self.path = self._working.language, self._working.path
        self._texts = {_digest(t.message.key, t.message.text): t for t in self._working.texts}
        fonts = font_folders(deck_files(deck), folder)
        self._typesetter = cache(lambda deck: typesetter_for(deck, self.language, fonts))
        self._catalogues: dict[Deck, tuple[str, Catalogue]] = {}

    @property
    def has_catalogue(self) -> bool:
        """Whether the deck has one for this language yet, be it the user's or its own."""
        return self.language in languages_of(self._working.deck, self._working.folder)[1:]

    def items(self) -> list[Item]:
        catalogue = self._working.read()
        standing = self._standing(catalogue)
        return [self._item(name, standing, catalogue) for name in self._texts]

    def try_draft(self, item_id: str, forms: Sequence[str]) -> EntryDraft:
        text, catalogue = self._text(item_id), self._working.read()
        message, current = text.message, self._catalogue(text.deck, catalogue)
        old = match([message], catalogue.document.entries).get(message)
        entry = Entry(message.key, message.text, message.plural, tuple(forms))
        tried = offer(message, replace(entry, lines=old.lines) if old else entry, catalogue)
        others = {key: each for key, each in current.translations.items() if key != message.key}
        without = Wording(text.deck, replace(current, translations=others))
        if tried.translated is None:
            return EntryDraft(without, (tried.fault,) if tried.fault else ())
        translations = others | {message.key: tried.translated}
        wording = Wording(text.deck, replace(current, translations=translations))
        try:
            glyphs = tuple(missing_glyphs([tried.translated], self._typesetter(text.deck)))
            return EntryDraft(wording, glyphs or self._misfits(text, wording))
        except Invalid as invalid:
            fault = Diagnostic("error", "limit", invalid.message, tried.place, invalid.mend)
            return EntryDraft(without, (fault,))

    def save(self, item_id: str, forms: Sequence[str], revision: str) -> Item:
        """Raises Conflict. A faulty translation is saved too, so that no work is lost."""
        message = self._text(item_id).message
        with _saving:
            catalogue = self._working.read()
            item = self._item(item_id, self._standing(catalogue), catalogue)
            if item.revision != revision:
                raise Conflict(item)
            if len(forms) != len(item.forms):
                raise UsageError(f"This text takes {len(item.forms)} forms, not {len(forms)}.")
            document, tidy = self._working.merged(catalogue), tuple(map(_tidy, forms))
            entries = (
                e.approved(tidy) if (e.key, e.source) == (message.key, message.text) else e
                for e in document.entries
            )
            self._working.write(replace(document, entries=tuple(entries)))
            catalogue = self._working.read()
        return self._item(item_id, self._standing(catalogue), catalogue)

    def _text(self, item_id: str) -> SourceText:
        if item_id not in self._texts:
            raise UsageError("The deck no longer has this text. Load the list again.")
        return self._texts[item_id]

    @cached_property
    def _lent(self) -> dict[Message, list[Offer]]:
        return offers([text.message for text in self._texts.values()], self._working.below)

    def _standing(self, catalogue: CatalogueFile) -> _Standing:
        entries = match([text.message for text in self._texts.values()], catalogue.document.entries)
        offered = self._working.offered(catalogue).items()
        return _Standing(entries, {m: o[-1] for m, o in offered if o and o[-1].is_repeat})

    def _item(self, item_id: str, standing: _Standing, file: CatalogueFile) -> Item:
        text, plurals = self._texts[item_id], file.plurals
        message, card = text.message, next(iter(text.shown_on), None)
        entry = standing.entries.get(message) or Entry(message.key, message.text)
        found, repeat = offer(message, entry, file), standing.repeats.get(message)
        forms = found.entry.forms
        lent = self._lent[message][-1] if self._lent[message] else None
        if found.state == "missing" and lent and lent.translated:
            found, forms = lent, lent.forms_for(plurals)
        labels = () if message.plural is None else map(plurals.examples, range(plurals.count))
        count = 1 if message.plural is None else plurals.count
        forms = (*forms, *[""] * count)[:count]
        changed = None if is_current(entry, message) else entry.source
        return Item(
            id=item_id,
            key=message.key,
            source=message.text,
            plural=message.plural,
            forms=forms,
            form_labels=tuple(labels),
            state="translated" if repeat else found.state,
            problem=found.fault,
            previous=(entry.previous or changed) if found.state == "stale" else None,
            note=" ".join(self._working.notes[message]),
            comment="\n".join(entry.comments),
            card=card.id if card else None,
            on_back=bool(card and message in set(card.back.messages) - set(card.front.messages)),
            variant=str(text.deck.variant.id) if text.deck.variant else None,
            part=text.part,
            repeated=repeat.forms_for(plurals) if repeat else None,
            # The same before and after an update of the file, which a save of any entry makes.
            revision=_digest(*forms, found.state),
        )

    def _catalogue(self, deck: Deck, file: CatalogueFile) -> Catalogue:
        if deck not in self._catalogues or self._catalogues[deck][0] != file.file.text:
            wording, _, _ = resolve(deck, self.language, deck_files(deck), self._working.folder)
            self._catalogues[deck] = file.file.text, wording.catalogue
        return self._catalogues[deck][1]

    def _misfits(self, text: SourceText, wording: Wording) -> tuple[Diagnostic, ...]:
        faces = Faces(wording, self._typesetter(text.deck), Problems())
        for card in text.said_with:
            wording.say(text.message, card)
        for card in list(text.shown_on)[:_MOST_CARDS_TRIED]:
            faces.front(card, show_pile=True)
            faces.back(card)
        found = [each for each in faces.problems.diagnostics if each.code == "does-not-fit"]
        if text.message.key.startswith("sheets."):
            place = wording.catalogue.translations[text.message.key].place
            found += [each for each in sheet_faults(faces) if each.place == place]
        return tuple(found)


def _tidy(form: str) -> str:
    """Browsers send CR LF, and a null character would make the file unreadable."""
    return form.replace("\r\n", "\n").replace("\0", "").strip()


def _digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
