"""A block of text in the order in which it is read aloud: words, and the drawings among them."""

from collections.abc import Mapping
from itertools import groupby

from deckgen.pdf.tags import Tag, TaggedCanvas
from deckgen.typeset.block import Block
from deckgen.typeset.inline import Formula
from deckgen.typeset.line import Fragment, Line, paint


def draw_tagged(
    canvas: TaggedCanvas, block: Block, x: float, top: float, icons: Mapping[str, Tag]
) -> None:
    """Draw a block as the content of the open tag. Icons that are not in `icons` are ornament."""
    size, color, placed = block.size, block.style.color, block.placed_lines(x, top)

    def drawing(fragment: Fragment) -> Formula | str | None:
        inline, icon = fragment.style.inline, fragment.style.icon
        return (inline and inline.formula) or (icon if icon in icons else None)

    if not any(drawing(fragment) for line in block.lines for fragment in line.fragments):
        with canvas.content():
            paint(canvas, placed, size, color, spaced=True)
        return
    formulas: dict[Formula, Tag] = {}
    for line, left, baseline in placed:
        stretches = []
        for shown, fragments in groupby(line.fragments, drawing):
            own = tuple(fragments)
            stretches.append((shown, own, left))
            left += sum(fragment.width for fragment in own) * size
        for shown, own, left in stretches[:: -1 if block.right_to_left else 1]:
            is_last = own is stretches[0 if block.right_to_left else -1][1]
            part = Line(own, sum(each.width for each in own), 0, ends_word=line.ends_word)
            if shown is None:
                marked = canvas.content()
            else:
                box = left, baseline + part.ink_bottom * size, part.width * size, _ink(part) * size
                marked = canvas.tagged(_tag(shown, len(own), icons, formulas), box)
            with marked:
                paint(canvas, [(part, left, baseline)], size, color, spaced=is_last)


def _ink(line: Line) -> float:
    return line.ink_top - line.ink_bottom


def _tag(
    shown: Formula | str, count: int, icons: Mapping[str, Tag], formulas: dict[Formula, Tag]
) -> Tag:
    """The pieces of a formula share one tag, and a row of the same icon has one."""
    if isinstance(shown, Formula):
        return formulas.setdefault(shown, Tag("Formula", shown.linear))
    return Tag("Figure", " ".join([icons[shown].alt] * count), language=icons[shown].language)
