"""A deck as it stood at one moment: its faces, its documents and its problems."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from deckgen.deck.model import Card
from deckgen.diagnostics import DeckError, Diagnostic, Problems
from deckgen.engine.engine import Engine
from deckgen.faces.card_size import refuse_misfits
from deckgen.faces.faces import Drawing, Faces, Ink, typesetter_of
from deckgen.kit.pipeline import draft_documents
from deckgen.pdf.pixels import page_count
from deckgen.playtest.proofs import prove
from deckgen.studio.editions import Edition
from deckgen.studio.pictures import RENDER_LOCK, PreviewCache
from deckgen.translation.paths import languages_of

_CARDS_AT_A_TIME = 10


@dataclass(frozen=True)
class DocumentPreview:
    role: str
    pages: list[str]


class Preview:
    """Work is done when it is first needed. Raises DeckError if the deck cannot be loaded."""

    def __init__(self, edition: Edition, ink: Ink, stamp: str, cache: PreviewCache) -> None:
        self.edition, self.stamp, self._cache = edition, stamp, cache
        self.translation = edition.translation()
        self.wording = self.translation.wording
        self._problems = problems = Problems()
        self.deck, self.language = self.wording.deck, self.wording.catalogue.language
        problems.extend(self.deck.warnings)
        self.faces = Faces(self.wording, typesetter_of(self.wording), problems, ink)
        self._numbers = {card: number for number, card in enumerate(self.deck.cards)}

    @property
    def languages(self) -> list[str]:
        return languages_of(self.deck, self.edition.deck.home)

    def front(self, card: Card) -> str:
        """The address of its picture."""
        return self._cache.face(f"front-{self._numbers[card]}", partial(self.faces.front, card))

    def back(self, card: Card) -> str:
        return self._cache.face(f"back-{self._numbers[card]}", partial(self.faces.back, card))

    def shared_back(self, card: Card) -> str:
        """One address for all cards with this back, so that it does not say which this is."""
        return self.back(self._first_with_back[self.faces.back(card)])

    @cached_property
    def _first_with_back(self) -> dict[Drawing, Card]:
        return {self.faces.back(card): card for card in reversed(self.deck.cards)}

    def lay_out(self, is_wanted: Callable[[], bool]) -> bool:
        """Every card, unless a newer save overtakes this one. Returns whether it got to the end."""
        for start in range(0, len(self.deck.cards), _CARDS_AT_A_TIME):
            if not is_wanted():
                return False
            with RENDER_LOCK:
                for card in self.deck.cards[start : start + _CARDS_AT_A_TIME]:
                    if card.copies:
                        self.faces.front(card)
                        self.faces.back(card)
        return True

    @cached_property
    def card_problems(self) -> tuple[Diagnostic, ...]:
        with RENDER_LOCK:
            self.faces.check()
            try:
                if self.edition.second:
                    refuse_misfits(self.faces)
            except DeckError as error:
                return error.diagnostics
            return self._problems.diagnostics

    @cached_property
    def engine(self) -> Engine:
        """Only for a deck with rules."""
        return Engine(self.deck)

    @cached_property
    def rule_problems(self) -> tuple[Diagnostic, ...]:
        """The errors that a build finds without playing, such as a wrong total."""
        if not self.deck.rules:
            return ()
        try:
            found = prove(self.engine, self.engine.spec.players.counts)
        except DeckError as error:
            return error.diagnostics
        return tuple(each for each in found if each.severity == "error")

    @cached_property
    def booklet(self) -> tuple[list[DocumentPreview], list[Diagnostic]]:
        """The documents, and the problems that only they have."""
        with RENDER_LOCK:
            known = set(self.card_problems)
            documents = [
                DocumentPreview(file.role, self._pages(file.role, file.data))
                for file in draft_documents(self.faces)
                if file.data
            ]
            return documents, [each for each in self._problems.diagnostics if each not in known]

    def _pages(self, role: str, pdf: bytes) -> list[str]:
        return [self._cache.page(f"{role}-{n}", lambda: pdf, n) for n in range(page_count(pdf))]
