"""Create or update the catalogue that a translator works on."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from deckgen.deck.games.library import KEY_PREFIX
from deckgen.deck.locate import DECK_FILES, is_bare_table
from deckgen.deck.model import Deck
from deckgen.diagnostics import UsageError
from deckgen.files import write_file
from deckgen.messages import Message
from deckgen.translation import paths
from deckgen.translation.builtin_messages import builtin_messages
from deckgen.translation.catalogue_file import CatalogueFile, empty_catalogue, read_catalogue
from deckgen.translation.extraction import SourceText, credit_texts, game_texts, texts_with_variants
from deckgen.translation.languages import ENGLISH, name_of, read_code
from deckgen.translation.layers import (
    Offer,
    deck_layers,
    lent_layers,
    machine_label,
    offers_with_repeats,
    own_layers,
    words_of,
)
from deckgen.translation.merging import merge, with_standard_headers
from deckgen.translation.notes import Notes, place_note
from deckgen.translation.po import PoFile
from deckgen.translation.progress import PartProgress, progress_of
from deckgen.translation.resolving import source_language, state_of


class WorkingCatalogue:
    """The catalogue of a deck, loaded with no variant, in one language.

    With `shipped`, it is the one in a bundled deck's own folder, which has none of deckgen's words.
    `as_cards` is a table with no YAML as plain cards, if `deck` is a game made from it.
    Raises UsageError, and DeckError if a variant has errors.
    """

    def __init__(
        self,
        deck: Deck,
        language: str,
        folder: Path | None = None,
        shipped: bool = False,
        as_cards: Deck | None = None,
    ) -> None:
        self.deck, self.language, self.folder = deck, read_code(language), folder
        self._as_cards = as_cards
        self._shipped, self._file = shipped, deck.place.file.path
        self.path = (
            paths.beside(self._file, self.language)
            if shipped
            else paths.working_path(self._file, self.language, folder)
        )
        self.texts = [text for text in self._candidates() if self._belongs(text)]
        if not self.texts:
            said = f"This deck is written in {name_of(self.language)} already."
            if is_bare_table(self._file):
                said += " If it is not, name its language, as in `--written-in ar`."
            raise UsageError(said)

    def read(self) -> CatalogueFile:
        """The file as it is now. Raises DeckError if it is unreadable."""
        return _read_or_start(self.path, self.language)

    def merged(self, catalogue: CatalogueFile) -> PoFile:
        """Empty entries are filled from the catalogues that a build would fall back to."""
        started = with_standard_headers(catalogue, self.deck.name, self.language)
        if self._file.name not in DECK_FILES:
            started = started.with_headers({paths.DECK_HEADER: self._file.name})
        if self.deck.language != ENGLISH:
            started = started.with_headers({paths.SOURCE_HEADER: self.deck.language})
        return merge(replace(catalogue, document=started), self.notes, self.below)

    def write(self, document: PoFile) -> None:
        _write(self.path, document)

    def update(self) -> PoFile:
        """Raises DeckError, and leaves the file alone, if it has a mistake of syntax."""
        document = self.merged(self.read())
        self.write(document)
        return document

    def offered(self, catalogue: CatalogueFile) -> dict[Message, list[Offer]]:
        """What a build would find for each text, with this as the file."""
        return offers_with_repeats([text.message for text in self.texts], [catalogue, *self.below])

    def progress(self, catalogue: CatalogueFile) -> tuple[PartProgress, ...]:
        offered = self.offered(catalogue)
        return progress_of((text.part, state_of(offered[text.message])) for text in self.texts)

    @cached_property
    def notes(self) -> dict[Message, tuple[str, ...]]:
        notes = Notes(self.texts)
        return {text.message: notes.on(text) for text in self.texts}

    @cached_property
    def below(self) -> list[CatalogueFile]:
        if self._shipped:
            return []
        layers = deck_layers(paths.deck_files(self.deck), self.language, self.folder)
        others = [layer for layer in layers if layer.file.path != self.path]
        return [
            *others,
            *lent_layers(self.deck, self.language, self.folder),
            *own_layers(self.language),
        ]

    def _candidates(self) -> list[SourceText]:
        credits = credit_texts(self.deck) if machine_label(self.below) else []
        texts = texts_with_variants(self.deck) + credits
        if self._as_cards:
            # A text that the plain cards have is translated once, and the game repeats it.
            plain = texts_with_variants(self._as_cards)
            have = {words_of(text.message) for text in plain}
            texts = plain + [t for t in texts if t.is_own or words_of(t.message) not in have]
        if self.deck.game or self._has_games():
            texts += game_texts(self.deck)
        first: dict[Message, SourceText] = {}
        return [text for text in texts if first.setdefault(text.message, text) is text]

    def _has_games(self) -> bool:
        """Whether a table that is printed as plain cards today keeps the games' words too."""
        if not self.deck.tables:
            return False
        is_shipped = bool(own_layers(self.language))
        if is_bare_table(self._file) and self.deck.language == self.language and not is_shipped:
            return True
        return any(
            (entry.key or "").startswith(KEY_PREFIX) for entry in self.read().document.entries
        )

    def _belongs(self, text: SourceText) -> bool:
        return source_language(text) != self.language and not (text.is_own and self._shipped)


def update_own_catalogue(language: str) -> tuple[Path, PoFile]:
    """For deckgen's maintainers: the shipped catalogue of its own words."""
    path = paths.catalogue_in(paths.OWN_LOCALES, language)
    catalogue = _read_or_start(path, language)
    started = with_standard_headers(catalogue, "deckgen", language)
    notes = {message: (place_note(message),) for message in builtin_messages().values()}
    document = merge(replace(catalogue, document=started), notes, is_shipped=True)
    _write(path, document)
    return path, document


def _read_or_start(path: Path, language: str) -> CatalogueFile:
    return read_catalogue(path, language) if path.exists() else empty_catalogue(path, language)


def _write(path: Path, document: PoFile) -> None:
    """An editor that has the file open is not made to reload it for nothing."""
    data = document.as_bytes()
    if not (path.is_file() and path.read_bytes() == data):
        write_file(path, data)
