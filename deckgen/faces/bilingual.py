"""Two languages in one box. The second follows the first: smaller, lighter, and ruled off."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace

from deckgen.deck.wording import Wording
from deckgen.faces.content import Content, Words
from deckgen.faces.steps import StepsBlock
from deckgen.language import Language
from deckgen.messages import literal_pieces
from deckgen.pdf.canvas import Canvas
from deckgen.pdf.colors import rgb
from deckgen.typeset import Block, DoesNotFit, TextStyle

_SIZE_STEP = 0.25
# The second language's type is the smallest size, and this share of what the first has above it.
_GROWTH = 0.55
# In ems of the second language.
_BESIDE, _RULED, _CLOSE = 1.2, 0.75, 0.1
_ISOLATES = dict.fromkeys(map(ord, "\u2066\u2067\u2068\u2069"))

Setter = Callable[[TextStyle], Block | StepsBlock]


def with_second(content: Content, other: Content, wording: Wording) -> Content:
    """`other` is the same face in the second language, which is that of `wording`."""
    seconds = other.texts

    def paired(name: str, words: Words) -> Words:
        second = seconds.get(name)
        if not second or _is_untranslated(second, wording):
            return words
        is_same = second.markup.translate(_ISOLATES) == words.markup.translate(_ISOLATES)
        return words if is_same else words._replace(second=second)

    def each(own: tuple[Content, ...], others: tuple[Content, ...]) -> tuple[Content, ...]:
        return tuple(with_second(*pair, wording) for pair in zip(own, others, strict=True))

    rows, panels = dict(other.labelled), dict(other.panels)
    return replace(
        content,
        words=tuple((name, paired(name, words)) for name, words in content.words),
        tables=each(content.tables, other.tables),
        rows=each(content.rows, other.rows),
        labelled=tuple((n, with_second(row, rows[n], wording)) for n, row in content.labelled),
        panels=tuple((n, with_second(each, panels[n], wording)) for n, each in content.panels),
    )


def _is_untranslated(words: Words, wording: Wording) -> bool:
    """Its source would pass for the second language."""
    catalogue, message = wording.catalogue, words.message
    is_source = (
        Language.parse(catalogue.language).code == Language.parse(wording.deck.language).code
    )
    if message is None or is_source or catalogue.find(message):
        return False
    return any(map(str.isalpha, "".join(literal_pieces(message.text))))


def second_style(first: TextStyle, color: str, least: float) -> TextStyle:
    size = least + round((first.size - least) * _GROWTH / _SIZE_STEP) * _SIZE_STEP
    leading = max(first.leading, 1.1)
    return replace(first, size=size, font="body", bold=False, color=color, leading=leading)


def width_beside(first: float, second: float, size: float) -> float:
    return first + _BESIDE * size + second


@dataclass(frozen=True, slots=True)
class PairBlock:
    """`is_beside` puts both on one line. Otherwise the second is under the first."""

    first: Block | StepsBlock
    second: Block
    is_beside: bool = False

    @property
    def size(self) -> float:
        return self.first.size

    @property
    def height(self) -> float:
        if self.is_beside:
            return max(self.first.height, self.second.height)
        return self.first.height + self._gap + self.second.height

    @property
    def _is_ruled(self) -> bool:
        """A heavy line of type stands apart by itself."""
        if isinstance(self.first, StepsBlock):
            return True
        style = self.first.style
        return not (style.bold or style.font == "display") or self.first.line_count > 2

    @property
    def _gap(self) -> float:
        return (_RULED if self._is_ruled else _CLOSE) * self.second.size

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        first, second = self.first, self.second
        if self.is_beside and isinstance(first, Block):
            self._draw_beside(canvas, first, x, top)
            return
        first.draw(canvas, x, top)
        below = top - first.height - self._gap
        # One line keeps to the first language's margin, and a paragraph to its own.
        is_led = second.line_count == 1 and isinstance(first, Block)
        if is_led and isinstance(first, Block):
            second = replace(second, right_to_left=first.right_to_left)
        second.draw(canvas, x, below)
        if self._is_ruled:
            length = second.box_width
            if isinstance(first, Block) and (is_led or second.style.align == "center"):
                length = max(first.width, second.width)
            left, y = x + _indent(second, length), below + self._gap / 2
            self._rule(canvas, left, y, left + length, y)

    def _draw_beside(self, canvas: Canvas, first: Block, x: float, top: float) -> None:
        second, gap = self.second, _BESIDE * self.second.size
        left = x + _indent(first, first.width + gap + second.width)
        baseline = top - (self.height - first.height) / 2 - first.baseline
        one, other = (second, first) if first.right_to_left else (first, second)
        for block, start in ((one, left), (other, left + one.width + gap)):
            replace(block, box_width=block.width).draw(canvas, start, baseline + block.baseline)
        middle = left + one.width + gap / 2
        self._rule(
            canvas, middle, baseline - 0.15 * first.size, middle, baseline + 0.9 * first.size
        )

    def _rule(self, canvas: Canvas, x1: float, y1: float, x2: float, y2: float) -> None:
        pen = f"{rgb(self.second.style.color)} RG 0.6 w 1 J [0 1.8] 0 d"
        canvas.addLiteral(f"q {pen} {x1:.2f} {y1:.2f} m {x2:.2f} {y2:.2f} l S Q")


def _indent(block: Block, width: float) -> float:
    share = {"start": 0.0, "center": 0.5, "end": 1.0}[block.style.align]
    return (1 - share if block.right_to_left else share) * (block.box_width - width)


def fit_pair(
    set_first: Setter,
    set_second: Callable[[TextStyle], Block],
    style: TextStyle,
    height: float,
    least: float,
    may_share_a_line: bool,
) -> PairBlock:
    """The largest that fits. `set_second` is given the first's style. Raises DoesNotFit."""

    def attempt(size: float) -> PairBlock:
        first = set_first(replace(style, size=size))
        second = set_second(replace(style, size=first.size))
        if may_share_a_line and isinstance(first, Block):
            width = width_beside(first.width, second.width, second.size)
            if first.line_count == second.line_count == 1 and width <= first.box_width + 1e-6:
                return PairBlock(first, second, is_beside=True)
        return PairBlock(first, second)

    if (pair := attempt(style.size)).height <= height + 1e-6:
        return pair
    sizes = [
        pair.size - n * _SIZE_STEP for n in range(1, int((pair.size - least) / _SIZE_STEP) + 1)
    ]
    index = bisect_left(sizes, True, key=lambda size: attempt(size).height <= height + 1e-6)
    if index == len(sizes):
        raise DoesNotFit(least, min(0.99, max(0, height) / attempt(least).height))
    return attempt(sizes[index])
