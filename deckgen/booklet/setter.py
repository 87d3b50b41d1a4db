"""Set a booklet's text, and trace a letter that no font has back to where it was written."""

from collections.abc import Iterator, Sequence

from deckgen.booklet.templates import Templates
from deckgen.deck.proofread import authored_messages
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Place, Problems
from deckgen.typeset import BadFont, Block, MissingGlyph, Span, TextStyle, Typesetter


class Setter:
    """A text that cannot be set is reported and left blank, so that all of them are found."""

    def __init__(
        self, wording: Wording, typesetter: Typesetter, problems: Problems, templates: Templates
    ) -> None:
        self._wording, self._typesetter, self._problems = wording, typesetter, problems
        self._templates = templates
        self._reported: set[str] = set()

    def set(self, spans: Sequence[Span], style: TextStyle, width: float) -> Block:
        width = max(width, 1)
        try:
            block = self._typesetter.set(spans, style, width)
        except MissingGlyph as error:
            self._report(error)
        except BadFont as error:
            message = f"the font {error.path.name} cannot be used: {error.reason}"
            self._problems.error("font", message, self._wording.deck.place, "use another font.")
        else:
            if block.width <= width + 0.5:
                return block
            message = "a column of the booklet is too narrow for a single letter"
            mend = "use fewer columns, or nest fewer lists and boxes."
            self._problems.error("too-narrow", message, self._templates.blamed, mend)
        return self._typesetter.set("", style, width)

    def measure(self, spans: Sequence[Span], style: TextStyle, *, word: bool = False) -> float:
        """The width that wraps no line or, with `word`, the least that divides no word."""
        measure = self._typesetter.longest_word if word else self._typesetter.measure
        try:
            return measure(spans, style)
        except (MissingGlyph, BadFont):
            return 0  # It is reported when it is set.

    def _report(self, error: MissingGlyph) -> None:
        letter = error.characters[0]
        if letter in self._reported:
            return
        self._reported.add(letter)
        lacking = f"no font has “{letter}” (U+{ord(letter):04X})"
        catalogue, deck = self._wording.catalogue, self._wording.deck
        for key, translated in catalogue.translations.items():
            if letter in "".join(translated.forms):
                message = f"{lacking}, which is in the {catalogue.language} translation of `{key}`"
                place = translated.place or deck.place
                self._problems.error("missing-glyph", message, place, error.advice)
                return
        for place in list(self._places(letter)) or [deck.place]:
            message = f"{lacking}, which the booklet prints"
            self._problems.error("missing-glyph", message, place.at_word(letter), error.advice)

    def _places(self, letter: str) -> Iterator[Place]:
        wording = self._wording
        for message, _ in authored_messages(wording.deck, wording):
            if message.place and letter in f"{message.text}{message.plural or ''}":
                yield _line_with(letter, message.place)
        sources = self._templates.sources.values()
        yield from (_line_with(letter, Place(each)) for each in sources if letter in each.text)


def _line_with(letter: str, start: Place) -> Place:
    """A text may run over many lines of its file."""
    lines = enumerate(start.file.text.split("\n")[start.line - 1 :], start.line)
    number = next((number for number, line in lines if letter in line), start.line)
    return start if number == start.line else Place(start.file, number)
