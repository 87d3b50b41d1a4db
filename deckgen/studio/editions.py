"""One way of reading a deck, and the words that result."""

from dataclasses import dataclass

from deckgen.bundled import DECKS
from deckgen.deck.load import load_deck
from deckgen.deck.model import Deck
from deckgen.studio.decks import ListedDeck, require_inside
from deckgen.translation import Translation, paths, translation_for
from deckgen.translation.languages import fallbacks, read_code


@dataclass(frozen=True)
class Edition:
    deck: ListedDeck
    variant: str | None = None
    language: str | None = None

    def load(self) -> Deck:
        """Raises DeckError, or UsageError for a variant that the deck lacks."""
        deck, home = load_deck(self.deck.path, self.variant), self.deck.home
        # A catalogue's faults are shown with its lines, so it must not be a link to another file.
        for code in fallbacks(read_code(self.language) if self.language else deck.language):
            for path in paths.deck_catalogues(paths.deck_files(deck), code, home):
                require_inside(path, home, DECKS)
        return deck

    def translation(self) -> Translation:
        return translation_for(self.load(), self.language, folder=self.deck.home)

    @property
    def query(self) -> dict[str, str]:
        """As an address gives it."""
        parts = {"deck": self.deck.name, "variant": self.variant, "lang": self.language}
        return {name: value for name, value in parts.items() if value}
