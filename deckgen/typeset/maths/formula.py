"""A formula as pieces of a line, between which it may be broken."""

import re
from collections.abc import Callable
from functools import partial

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.operators import fill_color, numbers
from deckgen.typeset.errors import BadFormula
from deckgen.typeset.inline import Formula, Inline
from deckgen.typeset.line import Line
from deckgen.typeset.maths.boxes import MathBox, beside, line_box
from deckgen.typeset.maths.layout import DISPLAY, TEXT, MathStyle, spaced
from deckgen.typeset.maths.linear import linear
from deckgen.typeset.maths.parser import LatexParser

MAX_LENGTH = 2000
_LONG = 12_000  # A formula of more than twelve ems would sooner be broken than be made smaller.


def set_formula(
    source: str, display: bool, in_color: bool, words: Callable[[str, bool, bool], Line]
) -> list[tuple[Inline, bool]]:
    """Each piece, and whether a line may readily end after it. A space goes between pieces."""
    style = MathStyle(DISPLAY if display else TEXT, lambda *text: line_box(words(*text)))
    try:
        if len(source) > MAX_LENGTH:
            fault = f"it is longer than the limit of {MAX_LENGTH:,} characters"
            raise BadFormula(fault, "split it into shorter formulas.")
        clauses = _clauses(source, style)
    except BadFormula as bad:
        raise BadFormula(bad.reason, bad.advice, source) from None
    widths = [sum(term.width for term in clause) for clause in clauses]
    pieces: list[tuple[Inline, bool]] = []
    formula = Formula(linear(source))
    for clause, width in zip(clauses, widths, strict=True):
        for term in clause:
            operators = (
                term.operators if in_color else re.sub(r"\S+ \S+ \S+ rg", "", term.operators)
            )
            text = "" if pieces else " ".join(source.split())
            extent = (length / 1000 for length in (max(term.width, 0), term.bottom, term.top))
            is_ready = (sum(widths) if term is clause[-1] else width) > _LONG
            across, bottom, top = extent
            inline = Inline(across, bottom, top, partial(_draw, operators), text, formula)
            pieces.append((inline, is_ready))
    return pieces


def _clauses(source: str, style: MathStyle) -> list[list[MathBox]]:
    """The formula cut after each relation, and those parts after each + or the like."""
    clauses: list[list[list[MathBox]]] = [[[]]]
    before, depth = "", 0
    for kind, gap, box in spaced(LatexParser(source).formula(), style):
        if gap and before in ("rel", "punct") and not depth:
            clauses.append([[]])
        elif gap and before in ("bin", "rel", "punct") and (not depth or _is_long(clauses[-1][-1])):
            clauses[-1].append([])
        else:
            box = beside([MathBox(gap), box])
        clauses[-1][-1].append(box)
        before, depth = kind, max(0, depth + (kind == "open") - (kind == "close"))
    return [list(map(beside, clause)) for clause in clauses]


def _is_long(boxes: list[MathBox]) -> bool:
    return sum(box.width for box in boxes) > _LONG / 2


def _draw(operators: str, canvas: Canvas, x: float, y: float, size: float, color: str) -> None:
    scale = f"{size / 1000:.6f}"
    place = f"{scale} 0 0 {scale} {numbers(x, y)} cm"
    canvas.addLiteral(f"q {fill_color(color)} {place}\n{operators}\nQ")
