"""Set a booklet's text, and report what cannot be set."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf

from deckgen.booklet.descriptions import Descriptions, spoken
from deckgen.booklet.flow import TextFlowable
from deckgen.booklet.templates import Templates
from deckgen.deck.proofread import authored_messages
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Place, Problems
from deckgen.messages import Message
from deckgen.pdf.tags import Tag
from deckgen.typeset import (
    BadFont,
    BadFormula,
    Block,
    DoesNotFit,
    MissingGlyph,
    Span,
    TextStyle,
    Typesetter,
    escape_markup,
)
from deckgen.typeset.faults import too_wide, trace


class Setter:
    """A text that cannot be set is reported and left blank, so that all of them are found."""

    def __init__(
        self,
        wording: Wording,
        typesetter: Typesetter,
        problems: Problems,
        templates: Templates,
        upright: bool = False,
    ) -> None:
        """`upright` sets no italics, which are hard to read with little sight."""
        self._wording, self._typesetter, self._problems = wording, typesetter, problems
        self._templates, self._upright = templates, upright
        self._reported: set[str] = set()
        self.descriptions = Descriptions(wording)

    def text(
        self, spans: Sequence[Span], style: TextStyle, width: float, role: str = "P"
    ) -> TextFlowable:
        """A tagged piece. Icons beside the words of a heading or a badge are ornament."""
        block, words = self.set(spans, style, width), spoken(spans)
        is_titled = style.font == "display" and words
        icons = {} if is_titled else self.descriptions.icons(spans)
        piece = TextFlowable(block, icons=icons)
        # A page holds letters from left to right, and not every screen reader turns them round.
        is_turned = any(each.right_to_left for line in block.lines for each in line.fragments)
        is_plain = not icons and not any(span.maths for span in spans)
        piece.tagged(Tag(role, actual=words if is_turned and is_plain else ""))
        return piece

    def set(self, spans: Sequence[Span], style: TextStyle, width: float) -> Block:
        width = max(width, 1)
        if self._upright:
            spans = [replace(span, italic=False) for span in spans]
            style = replace(style, italic=False)
        try:
            block = self._typesetter.set(spans, style, width)
        except MissingGlyph as error:
            self._report(error, spans)
        except BadFont as error:
            message = f"the font {error.path.name} cannot be used: {error.reason}"
            self._problems.error("font", message, self._wording.deck.place, "use another font.")
        else:
            if block.width <= width + 0.5:
                return block
            if formulas := [span.text for span in spans if span.maths]:
                with suppress(DoesNotFit):
                    return self._typesetter.fit(spans, style, width, inf)
                self._report(too_wide(formulas), spans)
                return self._typesetter.set("", style, width)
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

    def _report(self, error: MissingGlyph, spans: Sequence[Span]) -> None:
        culprit = error.characters if isinstance(error, BadFormula) else error.characters[0]
        if culprit in self._reported:
            return
        self._reported.add(culprit)
        wording, markup = self._wording, escape_markup("".join(span.text for span in spans))
        suspects = [message for message, _ in authored_messages(wording.deck, wording)]
        suspects += [
            Message("", each.text, place=Place(each)) for each in self._templates.sources.values()
        ]
        faults = trace(error, markup, "in the booklet", wording.catalogue, suspects=suspects)
        self._problems.extend(fault.diagnostic(wording.deck.place) for fault in faults)
