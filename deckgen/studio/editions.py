"""One way of reading a deck, and the words that result."""

from dataclasses import dataclass

from deckgen.api import choose_reading
from deckgen.bundled import DECKS
from deckgen.deck.load import load_deck
from deckgen.deck.model import Deck
from deckgen.studio.decks import ListedDeck, require_inside
from deckgen.studio.watching import stamp_of
from deckgen.translation import paths
from deckgen.translation.languages import fallbacks, read_code
from deckgen.translation.lookup import Translation, translation_for, with_second_language


@dataclass(frozen=True)
class Edition:
    """`second` is another language on the cards. `sizes` are as `build` takes them."""

    deck: ListedDeck
    variant: str | None = None
    language: str | None = None
    second: str | None = None
    sizes: tuple[str, ...] = ()

    def load(self) -> Deck:
        """Raises DeckError, or UsageError for a variant that the deck lacks."""
        keys, home = choose_reading(size=self.sizes)[1], self.deck.home
        deck = load_deck(self.deck.path, self.variant, keys=keys)
        # A catalogue's faults are shown with its lines, so it must not be a link to another file.
        for language in filter(None, (self.language or deck.language, self.second)):
            for code in fallbacks(read_code(language)):
                for path in paths.deck_catalogues(paths.deck_files(deck), code, home):
                    require_inside(path, home, DECKS)
        return deck

    def translation(self) -> Translation:
        home = self.deck.home
        first = translation_for(self.load(), self.language, folder=home)
        return with_second_language(first, self.second, folder=home) if self.second else first

    @property
    def stamp(self) -> str:
        """Changes when the deck's files do, or its catalogues in these languages."""
        folder, home = self.deck.folder, self.deck.home
        codes = [read_code(code) for code in (self.language, self.second) if code]
        places = (folder / "locales", home / "locales" / folder.name)
        catalogues = (paths.catalogue_in(place, code) for place in places for code in codes)
        return stamp_of(folder, *catalogues, *(self.deck.own_fonts if codes else ()))

    @property
    def query(self) -> dict[str, str]:
        """As an address gives it."""
        parts = {"deck": self.deck.name, "variant": self.variant, "lang": self.language}
        return {name: value for name, value in parts.items() if value}
