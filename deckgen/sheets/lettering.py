"""Saying and setting the words of a page, in millimetres, with failures explained."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from deckgen.deck.proofread import authored_messages
from deckgen.diagnostics import DeckError, Place, UsageError
from deckgen.faces.faces import Faces
from deckgen.messages import Catalogue, Message
from deckgen.pdf.units import MM
from deckgen.typeset import (
    Block,
    DoesNotFit,
    MissingGlyph,
    TextStyle,
    Typesetter,
    escape_markup,
    plain_text,
)
from deckgen.typeset.faults import trace


@dataclass(frozen=True)
class Lettering:
    """Words that cannot be set raise DeckError at `place`, or UsageError if there is no deck."""

    speak: Callable[..., str]
    catalogue: Catalogue
    typesetter: Typesetter
    place: Place | None = None
    suspects: Callable[[], Iterable[Message]] = tuple
    # So that words which cannot be set are traced to their translation.
    _said: dict[str, Message] = field(default_factory=dict, compare=False)

    @classmethod
    def of_deck(cls, faces: Faces) -> "Lettering":
        wording = faces.wording

        def suspects() -> Iterable[Message]:
            return (message for message, _ in authored_messages(wording.deck, wording))

        return cls(wording.say, wording.catalogue, faces.typesetter, wording.deck.place, suspects)

    @classmethod
    def of_catalogue(cls, catalogue: Catalogue) -> "Lettering":
        return cls(catalogue.say, catalogue, Typesetter(catalogue.language))

    @property
    def language(self) -> str:
        return self.catalogue.language

    def say(self, message: Message, /, **values: str | int) -> str:
        markup = self.speak(message, **values)
        self._said[markup] = message
        return markup

    def set(self, markup: str, style: TextStyle, width: float) -> Block:
        try:
            return self.typesetter.set(markup, style, width * MM)
        except MissingGlyph as error:
            raise self._failure(error, markup) from None

    def width(self, markup: str, style: TextStyle) -> float:
        """Enough for the words not to wrap."""
        return self.set(markup, style, 10_000).width / MM + 0.1

    def try_fit(self, markup: str, style: TextStyle, width: float, height: float) -> Block | None:
        try:
            return self.typesetter.fit(markup, style, width * MM, height * MM)
        except DoesNotFit:
            return None
        except MissingGlyph as error:
            raise self._failure(error, markup) from None

    def fit(self, markup: str, style: TextStyle, width: float, height: float) -> Block:
        try:
            return self.typesetter.fit(markup, style, width * MM, height * MM)
        except (DoesNotFit, MissingGlyph) as error:
            raise self._failure(error, markup) from None

    def abridge(self, markup: str, style: TextStyle, width: float, height: float) -> Block:
        """As `fit`, for a reminder of a title: one that is far too long ends in an ellipsis."""
        block = self.try_fit(markup, style, width, height)
        if block is not None:
            return block
        whole = " ".join(plain_text(markup).split())

        def cut(end: int) -> str:
            return escape_markup(whole[:end].rstrip()) + ("…" if end < len(whole) else "")

        ends = range(len(whole) + 1)
        misfit = bisect_left(
            ends, True, key=lambda n: not self.try_fit(cut(n), style, width, height)
        )
        return self.fit(cut(max(misfit - 1, 0)), style, width, height)

    def _failure(self, error: DoesNotFit | MissingGlyph, markup: str) -> Exception:
        message = self._said.get(markup)
        fault, *_ = trace(error, markup, "on a sheet", self.catalogue, message, self.suspects())
        if place := fault.place or self.place:
            return DeckError([fault.diagnostic(place)])
        return UsageError(f"This page cannot be made: {fault.message}. To mend it: {fault.mend}")
