"""One way of reading a deck, and the words that result."""

from dataclasses import dataclass

from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.studio.decks import Shelved


@dataclass(frozen=True)
class Edition:
    deck: Shelved
    variant: str | None = None
    language: str | None = None

    def wording(self, problems: Problems) -> Wording:
        """Raises DeckError, or UsageError for a variant or language that the deck lacks."""
        return Wording(load_deck(self.deck.path, self.variant))

    @property
    def query(self) -> dict[str, str]:
        """As an address gives it."""
        parts = {"deck": self.deck.name, "variant": self.variant, "lang": self.language}
        return {name: value for name, value in parts.items() if value}
