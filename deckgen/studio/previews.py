"""A deck as it stood at one moment: its faces, its documents and its problems."""

from dataclasses import dataclass
from functools import cached_property, partial

from deckgen.deck.model import Card
from deckgen.diagnostics import Diagnostic, Problems
from deckgen.faces.faces import Faces, Ink, typesetter_of
from deckgen.kit.pipeline import draft_documents
from deckgen.pdf.pixels import page_count
from deckgen.studio.editions import Edition
from deckgen.studio.pictures import RENDER_LOCK, PreviewCache
from deckgen.translation.paths import languages_of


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

    @cached_property
    def card_problems(self) -> tuple[Diagnostic, ...]:
        with RENDER_LOCK:
            self.faces.check()
            return self._problems.diagnostics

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
        return [self._cache.page(f"{role}-{n}", pdf, n) for n in range(page_count(pdf))]
