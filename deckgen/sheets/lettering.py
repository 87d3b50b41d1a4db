"""Saying and setting the words of a page, in millimetres, with failures explained."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field

from deckgen.diagnostics import Place, UsageError, failure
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


@dataclass(frozen=True)
class Lettering:
    """Words that cannot be set raise DeckError at `place`, or UsageError if there is no deck."""

    speak: Callable[..., str]
    catalogue: Catalogue
    typesetter: Typesetter
    place: Place | None = None
    # So that words which cannot be set are traced to their translation.
    _said: dict[str, Message] = field(default_factory=dict, compare=False)

    @classmethod
    def of_deck(cls, faces: "Faces") -> "Lettering":
        wording = faces.wording
        return cls(wording.say, wording.catalogue, faces.typesetter, wording.deck.place)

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
            raise self._no_font(markup, error) from None

    def width(self, markup: str, style: TextStyle) -> float:
        """Enough for the words not to wrap."""
        return self.set(markup, style, 10_000).width / MM + 0.1

    def try_fit(self, markup: str, style: TextStyle, width: float, height: float) -> Block | None:
        try:
            return self.typesetter.fit(markup, style, width * MM, height * MM)
        except DoesNotFit:
            return None
        except MissingGlyph as error:
            raise self._no_font(markup, error) from None

    def fit(self, markup: str, style: TextStyle, width: float, height: float) -> Block:
        block = self.try_fit(markup, style, width, height)
        if block is None:
            message = f"there is no room to print “{plain_text(markup)}”"
            place = self.catalogue.origin(markup, "", self._said.get(markup))
            raise self._failure("does-not-fit", message, place, "shorten that text.")
        return block

    def abridge(self, markup: str, style: TextStyle, width: float, height: float) -> Block:
        """As `fit`, for a reminder of a title: one that is far too long ends in an ellipsis."""
        block = self.try_fit(markup, style, width, height)
        if block is not None:
            return block
        whole = " ".join(plain_text(markup).split())
        cuts = [escape_markup(whole[:end].rstrip()) + "…" for end in range(len(whole))]
        cuts.append(escape_markup(whole))
        misfit = bisect_left(cuts, True, key=lambda c: not self.try_fit(c, style, width, height))
        return self.fit(cuts[max(misfit - 1, 0)], style, width, height)

    def _no_font(self, markup: str, error: MissingGlyph) -> Exception:
        message = f"no font has the letters “{error.characters}”"
        place = self.catalogue.origin(markup, error.characters[0], self._said.get(markup))
        return self._failure("missing-glyph", message, place, error.advice)

    def _failure(self, code: str, message: str, place: Place | None, mend: str) -> Exception:
        place = place or self.place
        if place is None:
            return UsageError(f"This page cannot be made: {message}. To mend it: {mend}")
        return failure(code, message, place, mend)
