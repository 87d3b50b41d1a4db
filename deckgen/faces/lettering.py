"""Set a box's words, and keep account of the room that each message has."""

from dataclasses import dataclass, replace
from math import inf

from deckgen.deck.model import Card
from deckgen.diagnostics import Diagnostic, Problems
from deckgen.faces.bilingual import PairBlock, fit_pair, second_style, width_beside
from deckgen.faces.boxes import Box
from deckgen.faces.content import Words
from deckgen.faces.steps import StepsBlock, fit_steps
from deckgen.messages import Catalogue, Message
from deckgen.pdf.units import MM
from deckgen.typeset import Block, DoesNotFit, MissingGlyph, TextStyle, Typesetter
from deckgen.typeset.faults import cut_advice, trace
from deckgen.typeset.style import Family

MIN_SIZE = 7.0
FEWER_FIELDS = "print fewer fields on this side, or choose a larger `size:` of card."
_MOST_REMEMBERED = 2000  # Attempts to fit a text. A large deck would fill the memory with them.
_CHARACTER_WIDTH = {"text": 0.53, "titles": 0.61}  # In ems, for Latin prose with ragged lines.

_LARGEST_BESIDE = 10  # Points. Two languages share a line only in small print, such as a label.

Fitted = Block | StepsBlock | PairBlock | DoesNotFit | MissingGlyph


@dataclass(frozen=True, slots=True)
class TextUse:
    """One place where a message is printed on a card.

    The box is the most that the text may take while the rest of the card stays as it is.
    `characters` is roughly how many fit there, and `fault` says why this text does not.
    """

    message: Message
    card: Card
    part: str
    width_mm: float
    height_mm: float
    characters: int
    fault: Diagnostic | None


class CardLettering:
    """`second` sets the second language of bilingual cards."""

    def __init__(
        self, typesetter: Typesetter, second: Typesetter, catalogue: Catalogue, problems: Problems
    ) -> None:
        self._second = second
        self._typesetter, self._catalogue, self._problems = typesetter, catalogue, problems
        self._fitted: dict[tuple[object, ...], Fitted] = {}
        self.uses: list[TextUse] = []

    def width(self, box: Box, size: float) -> float:
        assert box.words
        style = _style(box, size)
        try:
            width = self._typesetter.measure(self._markup(box), style)
            if box.words.second:
                style = second_style(style, box.second_color, MIN_SIZE)
                other = self._second.measure(box.words.second.markup, style)
                is_beside = _may_share_a_line(box)
                width = width_beside(width, other, style.size) if is_beside else max(width, other)
        except MissingGlyph:
            return size
        return width + 0.01

    def height(self, box: Box, size: float, width: float, most: float) -> float:
        fitted = self._fit(box, size, width, most)
        if isinstance(fitted, DoesNotFit):
            style, width = _style(box, MIN_SIZE), max(width, 20)
            if box.words and box.words.second:
                return min(most, self._typesetter.set(self._markup(box), style, width).height * 2)
            return min(most, self._typesetter.set(self._markup(box), style, width).height)
        return size if isinstance(fitted, MissingGlyph) else fitted.height

    def set(self, box: Box, size: float, most: float) -> None:
        """Give the box its words as large as they fit, or else the reason why they do not."""
        _, _, width, height = box.inner
        fitted = self._fit(box, size, width, most)
        if isinstance(fitted, DoesNotFit) or (
            not isinstance(fitted, MissingGlyph) and fitted.height > height + 1e-6
        ):
            fitted = self._fit(box, size, width, height)
        if isinstance(fitted, Exception):
            box.failure = fitted
        else:
            box.block = fitted

    def account_for(self, box: Box, card: Card, instead: Diagnostic | None) -> None:
        """Report a box's failure, or `instead` if it lacks room, and note its message's room."""
        assert box.words
        room, fault = box.room, None
        if instead and isinstance(box.failure, DoesNotFit):
            fault = instead
        elif box.failure:
            fault = _fault(box.failure, box, card, self._catalogue)
        if fault:
            self._problems.extend([fault])
        if box.words.message:
            lines = max(1, int(room[1] / (MIN_SIZE * box.part.leading) + 0.01))
            per_line = room[0] / (MIN_SIZE * _CHARACTER_WIDTH[box.part.font])
            width_mm, height_mm = (round(side / MM, 1) for side in room)
            use = box.words.message, card, str(box.part.text), width_mm, height_mm
            self.uses.append(TextUse(*use, int(lines * per_line), fault))

    def _markup(self, box: Box) -> str:
        assert box.words
        markup = box.words.markup
        # With no letters to go by, +2 would be turned into 2+ in a right-to-left language.
        is_figure = self._typesetter.right_to_left and not any(map(str.isalpha, markup))
        return f"\u2066{markup}\u2069" if is_figure else markup

    def _fit(self, box: Box, size: float, width: float, height: float = inf) -> Fitted:
        assert box.words
        second = box.words.second and (box.words.second.markup, box.second_color)
        key = box.words.markup, second, id(box.part), box.color, size, round(width, 4), height
        if key not in self._fitted:
            if len(self._fitted) >= _MOST_REMEMBERED:
                self._fitted.clear()
            try:
                largest = self._largest_pair if second else self._largest
                self._fitted[key] = largest(box, _style(box, size), width, height)
            except (DoesNotFit, MissingGlyph) as failure:
                self._fitted[key] = failure.with_traceback(None)
        return self._fitted[key]

    def _largest(
        self, box: Box, style: TextStyle, width: float, height: float
    ) -> Block | StepsBlock:
        assert box.words
        if steps := box.words.steps:
            style = replace(style, align="start")
            if block := fit_steps(self._typesetter, steps, style, (width, height), MIN_SIZE):
                return block
        return self._typesetter.fit(self._markup(box), style, width, height)

    def _largest_pair(self, box: Box, style: TextStyle, width: float, height: float) -> PairBlock:
        assert box.words and box.words.second
        markup = box.words.second.markup

        def set_first(style: TextStyle) -> Block | StepsBlock:
            return self._largest(box, style, width, inf)

        def set_second(first: TextStyle) -> Block:
            style = second_style(first, box.second_color, MIN_SIZE)
            if box.words and box.words.steps:
                style = replace(style, align="start")
            return self._second.fit(markup, style, width, inf)

        return fit_pair(set_first, set_second, style, height, MIN_SIZE, _may_share_a_line(box))


def _may_share_a_line(box: Box) -> bool:
    return box.part.size <= _LARGEST_BESIDE and box.part.text not in ("text", "flavor")


def _blamed(failure: Exception, words: Words, catalogue: Catalogue) -> tuple[Words, Catalogue]:
    """The language that has the missing letter."""
    is_second = isinstance(failure, MissingGlyph) and failure.characters[:1] not in words.markup
    if is_second and words.second and catalogue.second:
        return words.second, catalogue.second
    return words, catalogue


def _style(box: Box, size: float) -> TextStyle:
    part = box.part
    font: Family = "display" if part.font == "titles" else "body"
    return TextStyle(size, font, part.bold, part.italic, box.color, part.align, part.leading)


def _fault(
    failure: DoesNotFit | MissingGlyph, box: Box, card: Card, catalogue: Catalogue
) -> Diagnostic:
    assert box.words
    words, catalogue = _blamed(failure, box.words, catalogue)
    markup, message = words.markup, words.message
    (fault,) = trace(failure, markup, f"on the card `{card.id}`", catalogue, message)
    if isinstance(failure, DoesNotFit):
        if message or fault.is_translated:
            mend = cut_advice(failure, markup)
        else:
            mend = "give the card a shorter `text:` of its own" if box.part.text == "text" else ""
        other = (
            "shorten its other texts" if fault.is_translated else "choose a larger `size:` of card"
        )
        if box.field and not fault.is_translated:
            other = FEWER_FIELDS.removesuffix(".")
        fault = fault._replace(mend=f"{mend or 'put less on this card'}, or {other}.")
    return fault.diagnostic(card.place)
