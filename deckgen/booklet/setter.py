"""Set a booklet's text, and trace a letter that no font has back to where it was written."""

from collections.abc import Iterable, Iterator, Sequence

from deckgen.deck.proofread import authored_messages
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Place, Problems, SourceFile
from deckgen.messages import Message
from deckgen.typeset import BadFont, Block, MissingGlyph, Span, TextStyle, Typesetter

_NARROWEST = 12


class Setter:
    """A text that cannot be set is reported and left blank, so that all of them are found."""

    def __init__(
        self,
        wording: Wording,
        typesetter: Typesetter,
        problems: Problems,
        templates: Iterable[SourceFile],
        extra: Sequence[Message],
    ) -> None:
        self._wording, self._typesetter, self._problems = wording, typesetter, problems
        self._templates, self._extra = templates, extra
        self._reported: set[str] = set()

    def set(self, spans: Sequence[Span], style: TextStyle, width: float) -> Block:
        width = max(width, _NARROWEST)
        try:
            return self._typesetter.set(spans, style, width)
        except MissingGlyph as error:
            self._report(error)
        except BadFont as error:
            message = f"the font {error.path.name} cannot be used: {error.reason}"
            self._problems.error("font", message, self._wording.deck.place, "use another font.")
        return self._typesetter.set("", style, width)

    def widths(self, spans: Sequence[Span], style: TextStyle) -> tuple[float, float]:
        """The least width that divides no word, and the width that wraps no line."""
        try:
            typesetter = self._typesetter
            return typesetter.longest_word(spans, style), typesetter.measure(spans, style)
        except (MissingGlyph, BadFont):
            return 0, 0  # It is reported when it is set.

    def _report(self, error: MissingGlyph) -> None:
        if error.characters in self._reported:
            return
        self._reported.add(error.characters)
        letter = error.characters[0]
        for place in list(self._places(letter)) or [self._wording.deck.place]:
            message = f"no font has “{letter}” (U+{ord(letter):04X}), which the booklet prints"
            self._problems.error("missing-glyph", message, place.at_word(letter), error.advice)

    def _places(self, letter: str) -> Iterator[Place]:
        wording = self._wording
        for message in (*(m for m, _ in authored_messages(wording.deck, wording)), *self._extra):
            forms = wording.catalogue.translations.get(message.key, (message.text, message.plural))
            if message.place and any(letter in form for form in forms if form):
                yield _line_with(letter, message.place) if letter in message.text else message.place
        yield from (_line_with(letter, Place(t)) for t in self._templates if letter in t.text)


def _line_with(letter: str, start: Place) -> Place:
    """A text may run over many lines of its file."""
    lines = enumerate(start.file.text.split("\n")[start.line - 1 :], start.line)
    number = next((number for number, line in lines if letter in line), start.line)
    return start if number == start.line else Place(start.file, number)
