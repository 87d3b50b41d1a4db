"""Arranging maths by the measures of the font's MATH table, much as TeX does.

Every part is laid out at full size, and scaled by the part that holds it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from deckgen.pdf.colors import rgb
from deckgen.pdf.operators import numbers
from deckgen.typeset.maths.boxes import (
    MathBox,
    bar,
    beside,
    centred,
    constant,
    glyph_box,
    glyph_number,
    long_arrow,
    overlay,
    tall_glyph,
    wide_glyph,
)
from deckgen.typeset.maths.symbols import INTEGRALS, AtomKind

DISPLAY, TEXT, SCRIPT, SMALLEST = range(4)
# Larger than the font asks for, since a card's text may be only 7 pt to begin with.
_SCALES = (1.0, 1.0, 0.74, 0.6)
_THIN, _MEDIUM, _THICK = 167, 222, 278
_RULE = 62  # As thick as the bars of + and =.
_NOTHING = MathBox(0)


class MathStyle(NamedTuple):
    """`words` sets ordinary text, given whether it is bold and italic."""

    level: int
    words: Callable[[str, bool, bool], MathBox]


class Atom(NamedTuple):
    """`limits` is the last level at which its scripts go above and below it."""

    kind: AtomKind
    set: Callable[[MathStyle], MathBox]
    limits: int = -1
    is_letter: bool = False


def at_level(atom: Atom, level: int, style: MathStyle) -> MathBox:
    return atom.set(style._replace(level=level)).scaled(_SCALES[level] / _SCALES[style.level])


def _script(atom: Atom | None, style: MathStyle) -> MathBox:
    return at_level(atom, SCRIPT if style.level < SCRIPT else SMALLEST, style) if atom else _NOTHING


def character(sign: str, style: MathStyle) -> MathBox:
    number = glyph_number(sign) if len(sign) == 1 else 0
    if not number:
        return style.words(sign, False, False)
    box = glyph_box(number)
    return box._replace(width=box.width + box.slant)


def words(text: str, bold: bool, italic: bool, style: MathStyle) -> MathBox:
    return style.words(text, bold, italic)


def space(width: float, style: MathStyle) -> MathBox:
    return MathBox(width)


def large_operator(sign: str, style: MathStyle) -> MathBox:
    display_height = 1800 if sign in INTEGRALS else 1200
    box = tall_glyph(sign, display_height if style.level == DISPLAY else 0)
    return box.on_axis()


def row(atoms: Sequence[Atom], style: MathStyle) -> MathBox:
    return beside(box for _, gap, own in spaced(atoms, style) for box in (MathBox(gap), own))


def spaced(atoms: Sequence[Atom], style: MathStyle) -> Iterator[tuple[AtomKind, float, MathBox]]:
    """Each atom's class, the space before it, and its box."""
    kinds = [atom.kind for atom in atoms]
    solid = [index for index, kind in enumerate(kinds) if kind != "space"]
    gaps = [0.0] * len(atoms)
    before: AtomKind | None = None
    for index, following in zip_longest(solid, solid[1:]):
        after = None if following is None else kinds[following]
        is_sign = before in (None, "bin", "op", "rel", "open", "punct")
        if kinds[index] == "bin" and (is_sign or after in (None, "rel", "close", "punct")):
            kinds[index] = "ord"
        gaps[index] = _gap(before, kinds[index], style.level >= SCRIPT) if before else 0
        before = kinds[index]
    return zip(kinds, gaps, (atom.set(style) for atom in atoms), strict=True)


def _gap(before: AtomKind, after: AtomKind, is_script: bool) -> float:
    pair = {before, after}
    if before == "open" or after in ("close", "punct") or pair == {"rel"}:
        return 0
    if "rel" in pair:
        return 0 if is_script else _THICK
    if "bin" in pair:
        return 0 if is_script else _MEDIUM
    if "op" in pair:
        return 0 if after == "open" else _THIN
    return _THIN if not is_script and (before == "punct" or "inner" in pair) else 0


def scripts(base: Atom, below: Atom | None, above: Atom | None, style: MathStyle) -> MathBox:
    box, sub, sup = base.set(style), _script(below, style), _script(above, style)
    if style.level <= base.limits:
        gap = constant("UPPER_LIMIT_GAP_MIN")
        under, over = box.bottom - gap - sub.top, box.top + gap - min(sup.bottom, 0)
        return centred((box, 0), (sub, under), (sup, over))
    up, down = _shifts(_NOTHING if base.is_letter else box, sub, sup)
    sub_x = box.width - box.slant
    width = max(sub_x + sub.width, box.width + sup.width) + constant("SPACE_AFTER_SCRIPT")
    return overlay(width, (box, 0, 0), (sub, sub_x, -down), (sup, box.width, up))


def prescripts(below: Atom, above: Atom, style: MathStyle) -> MathBox:
    """Flush right, as the numbers of an isotope are."""
    sub, sup = _script(below, style), _script(above, style)
    up, down = _shifts(_NOTHING, sub, sup)
    width = max(sub.width, sup.width)
    return overlay(width, (sub, width - sub.width, -down), (sup, width - sup.width, up))


def _shifts(base: MathBox, sub: MathBox, sup: MathBox) -> tuple[float, float]:
    up = max(
        constant("SUPERSCRIPT_SHIFT_UP"),
        base.top - 1.6 * constant("SUPERSCRIPT_BASELINE_DROP_MAX"),
        constant("SUPERSCRIPT_BOTTOM_MIN") - sup.bottom,
    )
    down = max(
        constant("SUBSCRIPT_SHIFT_DOWN"),
        -base.bottom - constant("SUBSCRIPT_BASELINE_DROP_MIN"),
        sub.top - constant("SUBSCRIPT_TOP_MAX"),
    )
    if sub.height and sup.height:
        lack = max(0, constant("SUB_SUPERSCRIPT_GAP_MIN") - (up + sup.bottom + down - sub.top))
        return up + lack / 2, down + lack / 2
    return up, down


def fraction(above: Atom, below: Atom, ruled: bool, style: MathStyle) -> MathBox:
    level = min(style.level + 1, SMALLEST)
    top, bottom = at_level(above, level, style), at_level(below, level, style)
    axis, is_display = constant("AXIS_HEIGHT"), style.level == DISPLAY
    gap = _RULE / 2 + (130 if is_display else 90)
    up = max(axis + gap - top.bottom, 620 if is_display else 0)
    down = min(axis - gap - bottom.top, -620 if is_display else -370)
    line = bar(max(top.width, bottom.width) + 100, _RULE) if ruled else _NOTHING
    margin = MathBox(70 if ruled else 0)
    return beside([margin, centred((top, up), (bottom, down), (line, axis - _RULE / 2)), margin])


def root(body: Atom, degree: Atom | None, style: MathStyle) -> MathBox:
    box, thickness = body.set(style), constant("RADICAL_RULE_THICKNESS")
    top = max(box.top, 560) + 130 + thickness
    height = top - min(box.bottom, 0) + 60
    sign = tall_glyph("√", 0.9 * height)
    sign = sign.scaled(1, height / sign.height)
    index = at_level(degree, SMALLEST, style) if degree else _NOTHING
    x = max(0, index.width - 0.55 * sign.width)
    return overlay(
        x + sign.width + box.width + 120,
        (sign, x, top - sign.top),
        (index, x + 0.55 * sign.width - index.width, top - 0.38 * height - min(index.bottom, 0)),
        (bar(box.width + 100, thickness), x + sign.width - 20, top - thickness),
        (box, x + sign.width + 30, 0),
    )


def delimiter(sign: str, height: float, style: MathStyle) -> MathBox:
    return tall_glyph(sign, height).on_axis() if sign else MathBox(60)


def fenced(signs: Sequence[str], parts: Sequence[Atom], style: MathStyle) -> MathBox:
    """Brackets as tall as what stands between them. There is one more sign than there are parts."""
    boxes, axis = [part.set(style) for part in parts], constant("AXIS_HEIGHT")
    height = 1.8 * max(max(box.top - axis, axis - box.bottom) for box in boxes)
    pairs = zip((delimiter(sign, height, style) for sign in signs), [*boxes, _NOTHING], strict=True)
    return beside(box for pair in pairs for box in pair)


def accent(mark: str, body: Atom, style: MathStyle) -> MathBox:
    box = body.set(style)
    is_wide = box.width > 800 and mark not in "\u0307\u0308\u030a\u0300\u0301"
    own = wide_glyph(mark, box.width) if is_wide else glyph_box(glyph_number(mark), True)
    x = (box.width - own.width) / 2 + (50 if body.is_letter else 0)
    return overlay(box.width, (box, 0, 0), (own, x, box.top + 70 - own.bottom))


def spanned(sign: str, is_above: bool, body: Atom, style: MathStyle) -> MathBox:
    """A line, an arrow or a brace along the top or the bottom."""
    box = body.set(style)
    if not sign:
        own = bar(box.width, _RULE)
    elif sign in "⏞⏟":
        own = wide_glyph(sign, max(box.width, 500))
    else:
        own = long_arrow(sign, box.width / 0.7).scaled(0.7)
    y = box.top + 100 - own.bottom if is_above else box.bottom - 100 - own.top
    return centred((box, 0), (own, y))


def labelled_arrow(sign: str, below: Atom | None, above: Atom, style: MathStyle) -> MathBox:
    under, over = _script(below, style), _script(above, style)
    arrow = long_arrow(sign, max(under.width, over.width, 700) + 700)
    inset = 60 if sign in "→←↔" else -40  # A label may come nearer to a shaft than to a head.
    return centred(
        (arrow, 0),
        (over, arrow.top - inset - min(over.bottom, -60)),
        (under, arrow.bottom + inset - 60 - under.top),
    )


def boxed(body: Atom, style: MathStyle) -> MathBox:
    box = body.set(style)
    width, bottom, top = box.width + 440, min(box.bottom, 0) - 220, max(box.top, 700) + 220
    outer = numbers(0, bottom, width, top - bottom)
    inner = numbers(_RULE, bottom + _RULE, width - 2 * _RULE, top - bottom - 2 * _RULE)
    frame = MathBox(width, top, bottom, f"{outer} re {inner} re f*")
    return centred((box, 0), (frame, 0))


def cancelled(body: Atom, style: MathStyle) -> MathBox:
    box = body.set(style)
    low, high = box.bottom - 80, box.top + 80
    corners = [(0, low), (box.width, high - 90), (box.width, high), (0, low + 90)]
    path = " ".join(f"{numbers(*at)} {op}" for at, op in zip(corners, "mlll", strict=True))
    return centred((box, 0), (MathBox(box.width, high, low, f"{path} f"), 0))


def negated(body: Atom, style: MathStyle) -> MathBox:
    return centred((body.set(style), 0), (character("/", style).on_axis(), 0))


def phantom(body: Atom, style: MathStyle) -> MathBox:
    return body.set(style)._replace(operators="")


def colored(color: str, body: Atom, style: MathStyle) -> MathBox:
    box = body.set(style)
    return box._replace(operators=f"q {rgb(color)} rg {box.operators} Q")


def grid(
    rows: Sequence[Sequence[Atom]],
    columns: str,
    gaps: Sequence[float],
    level: int,
    style: MathStyle,
) -> MathBox:
    """`columns` has an l, c or r for each column, and `gaps` the space after it; both repeat."""
    cells = [[at_level(cell, max(level, style.level), style) for cell in each] for each in rows]
    widths = [max(box.width for box in each) for each in zip_longest(*cells, fillvalue=_NOTHING)]
    placed, y = [], 0.0
    for boxes in cells:
        y -= max(760, *(box.top for box in boxes))
        x = 0.0
        for index, (box, width) in enumerate(zip(boxes, widths, strict=False)):
            share = "lcr".index(columns[index % len(columns)]) / 2
            placed.append((box, x + share * (width - box.width), y))
            x += width + gaps[index % len(gaps)]
        y += min(-220, *(box.bottom for box in boxes)) - 220
    between = sum(gaps[index % len(gaps)] for index in range(len(widths) - 1))
    return beside([MathBox(100), overlay(sum(widths) + between, *placed), MathBox(100)]).on_axis()
