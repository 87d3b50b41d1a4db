"""The pictures beside the steps for turning paper. Each is centred, and within 50 × 29 mm."""

from itertools import pairwise
from math import atan2, cos, pi, sin

from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import MM
from deckgen.sheets.page_canvas import BLACK, GREY, PALE, WHITE, PageCanvas
from deckgen.typeset import TextStyle, draw_icon

_SHEET = Rect(-8, -11, 8, 11)


def marked_sheet_in_tray(pen: PageCanvas) -> None:
    pen.rectangle(_SHEET.grown(2.5), PALE)
    _marked_sheet(pen)
    draw_icon(pen.canvas, "pencil", 7 * MM, 1.5 * MM, 12 * MM, BLACK)


def printer(pen: PageCanvas) -> None:
    pen.rectangle(Rect(-8, 6, 8, 13), WHITE)
    pen.rectangle(Rect(-15, -3, 15, 8), PALE)
    pen.circle(12, 5.5, 0.6, BLACK)
    pen.lines([(-11, 1.5, 11, 1.5)], width=0.8)
    pen.rectangle(Rect(-8, -13.5, 8, 1.2), WHITE)
    for row in range(3):
        for column in range(2):
            pen.rectangle(Rect.at(-6.5 + 6.5 * column, -12 + 4.4 * row, 6.5, 4.4), PALE, GREY)


def stack_in_hand(pen: PageCanvas) -> None:
    for depth in (2.4, 1.6, 0.8):
        with pen.moved(depth, 1 - depth):
            pen.rectangle(_SHEET, WHITE)
    with pen.moved(0, 1):
        _marked_sheet(pen)
    draw_icon(pen.canvas, "hand", -5 * MM, -14 * MM, 10 * MM, GREY)


def turning(pen: PageCanvas, long: bool) -> None:
    """The sheet on each side of its hinge. The short edge's is smaller, to fit the row."""
    width, height = (15.0, 21.0) if long else (9.5, 13.4)
    if long:
        before, after = Rect.at(-width, -13, width, height), Rect.at(0, -13, width, height)
        hinge = (0.0, -14.5, 0.0, 10.0)
    else:
        before, after = Rect.at(-7, -height, width, height), Rect.at(-7, 0, width, height)
        hinge = (-10.0, 0.0, 5.5, 0.0)
    pen.rectangle(before, WHITE)
    pen.rectangle(after, PALE)
    _pencil_arrow(pen, before.right - 1.8, before.top - 1.2, height / 4)
    pen.lines([hinge], width=0.9)
    with pen.moved(*((0, 9, 0) if long else (4, 0, 90))):
        sweep = [pi * (1 - step / 16) for step in range(17)]
        bulge = 5 if long else -7
        _arrow(pen, [(8 * cos(angle), bulge * sin(angle)) for angle in sweep], 0.6, 2.6)


def stack_in_tray(pen: PageCanvas, on_top: bool) -> None:
    """From the side, with the marked sheet in black."""
    pen.polygon(
        [(-21, 8), (-21, -9), (14, -9), (14, 8), (12, 8), (12, -7), (-19, -7), (-19, 8)], PALE
    )
    levels = [-5.5 + 2.2 * sheet for sheet in range(6)]
    marked = levels[-1 if on_top else 0]
    pen.lines([(-17, y, 10, y) for y in levels], width=0.4, color=GREY)
    pen.lines([(-17, marked, 10, marked)], width=1.3)
    draw_icon(pen.canvas, "pencil", 15 * MM, (marked - 1) * MM, 8 * MM, BLACK)


def matching_numbers(pen: PageCanvas) -> None:
    style = TextStyle(20, font="display", align="center")
    for x, fill in ((-14, WHITE), (14, PALE)):
        with pen.moved(x, 0):
            pen.rectangle(_SHEET, fill)
            pen.text("1", style, _SHEET, sink=0.5)
    pen.lines([(-3, 1.2, 3, 1.2), (-3, -1.2, 3, -1.2)], width=0.9)


def _marked_sheet(pen: PageCanvas) -> None:
    pen.rectangle(_SHEET, WHITE)
    _pencil_arrow(pen, _SHEET.right - 2, _SHEET.top - 1.5, 6)


def _pencil_arrow(pen: PageCanvas, x: float, tip: float, length: float) -> None:
    _arrow(pen, [(x, tip - length), (x, tip)], 0.45, length / 2.6)


def _arrow(pen: PageCanvas, points: list[tuple[float, float]], width: float, head: float) -> None:
    x, y = points[-1]
    from_x, from_y = points[max(len(points) - 3, 0)]
    heading = atan2(y - from_y, x - from_x)
    barbs = [(x - head * cos(heading + s), y - head * sin(heading + s)) for s in (0.5, -0.5)]
    shaft = [*points[:-1], (x - head / 2 * cos(heading), y - head / 2 * sin(heading))]
    pen.lines([(*a, *b) for a, b in pairwise(shaft)], width=width)
    pen.polygon([(x, y), *barbs], BLACK, None)
