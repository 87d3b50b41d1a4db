"""Bounds on a deck, far above real use, so that a hostile or mistaken one is refused quickly."""

from collections.abc import Hashable, Iterable
from itertools import islice

from deckgen.deck.spreadsheet.problems import sort_of
from deckgen.diagnostics import DeckError, Diagnostic, Place, Problems, failure, suggest
from deckgen.source.cells import with_address

MAX_CARDS = 20_000
MAX_COPIES = 1000
MAX_FIELDS = 200
MAX_PUPILS = 500
MAX_EXTENDS = 10
MAX_TEXT_LENGTH = 20_000
MAX_DECK_TEXT = 30_000_000
MAX_PLACEHOLDERS = 1000
MAX_PLACEHOLDER_DEPTH = 5
MAX_ERRORS = 200
# The same error in many rows of a table counts once, up to this.
MAX_ALIKE = 2000

_MOST_COMPARED = 300


def too_many_cards(place: Place) -> DeckError:
    message = f"the deck has more than the limit of {MAX_CARDS:,} cards"
    return failure("limit", message, place, "use fewer cards or copies, or split the deck.")


def too_many_fields(place: Place) -> DeckError:
    message = f"the deck has more than the limit of {MAX_FIELDS} fields and traits"
    return failure("limit", message, place, "remove those that no card uses.")


def suggest_among(wrong: str, known: Iterable[str], otherwise: str = "") -> str:
    """`suggest`, for names that may be too many to compare with each."""
    return suggest(wrong[:100], islice(known, _MOST_COMPARED), otherwise)


class DeckProblems(Problems):
    """Names the row and column of each cell, and gives up once errors are past counting."""

    def __init__(self, earlier: Iterable[Diagnostic] = ()) -> None:
        super().__init__()
        self._errors: set[Diagnostic] = set()
        self._sorts: set[Hashable] = set()
        self.extend(earlier)

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in map(with_address, diagnostics):
            super().extend([diagnostic])
            if diagnostic.severity == "error" and diagnostic.code != "limit":
                self._errors.add(diagnostic)
                self._sorts.add(sort_of(diagnostic))
            if len(self._sorts) >= MAX_ERRORS or len(self._errors) >= MAX_ALIKE:
                limit = MAX_ERRORS if len(self._sorts) >= MAX_ERRORS else MAX_ALIKE
                self._errors, self._sorts = set(), set()
                message = f"reading stopped here, at the limit of {limit:,} errors"
                raise failure("limit", message, diagnostic.place, "mend these, and try again.")
