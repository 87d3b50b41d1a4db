"""A page of pictured steps, for printing both sides on a printer that prints only one.

Printers differ in which face of a sheet they print and how they stack it. A pencil mark, made
while the card lies in the tray, makes one set of steps right for all of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import atan2, cos, pi, sin
from typing import BinaryIO

from deckgen.faces.faces import Faces
from deckgen.messages import messages
from deckgen.pdf.colors import BLACK, WHITE
from deckgen.pdf.tags import Tag
from deckgen.pdf.units import MM
from deckgen.sheets.captions import set_title
from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.options import paper_name
from deckgen.sheets.page_canvas import GREY, PALE, PageCanvas, TaggedPageCanvas
from deckgen.sheets.plan import SheetFile
from deckgen.typeset import TextStyle, draw_icon

_WORDS = messages(
    "sheets.steps",
    {
        "title": "Printing both sides by hand",
        "mark": (
            "Load {count} sheet of {paper} card. At its very edge, **pencil an arrow** that "
            "points away from you.",
            "Load {count} sheets of {paper} card. At the very edge of the top sheet, **pencil an "
            "arrow** that points away from you.",
        ),
        "fronts": "Print **{file}** at 100% (actual size), on one side only. Keep the sheets in "
        "the order in which they come out.",
        "hold": "Hold the whole stack **as it lay in the tray**: the arrow faces up and "
        "points away from you. Do not reorder the sheets, even if the marked one is at the bottom.",
        "long": "Turn the whole stack **over its long edge**, like the page of a book. Put it back "
        "in the tray without spinning it.",
        "short": "Turn the whole stack **over its short edge**, like the page of a notepad. Put it "
        "back in the tray without spinning it.",
        "one-back": "Print **{file}**, again at 100% and on one side only.",
        "on-top": "If the marked sheet is now **on top**, print this file:\n**{file}**",
        "at-bottom": "If the marked sheet is now **at the bottom**, print this one instead:\n"
        "**{file}**",
        "check": "Look at the first sheet that comes out. Its margins must show **the same sheet "
        "number** on both sides. If they do not, cancel. Put a scrap sheet on top of the "
        "stack for each one spoiled, and print the other file.",
    },
)

_BODY = TextStyle(11.5, leading=1.3)
_BORDER = 16.0
_ROW = 32.0

# Draws about the origin, within 50 × 29 mm.
Sketch = Callable[[PageCanvas], None]

_SHEET = Rect(-8, -11, 8, 11)


def write_steps(fronts: Sequence[SheetFile], faces: Faces, stream: BinaryIO) -> None:
    """A page for each set, so that every file is named exactly."""
    lettering = Lettering.of_deck(faces)
    pen = TaggedPageCanvas(stream, fronts[0].grid.paper, lettering, lettering.say(_WORDS["title"]))
    page = Rect(0, 0, *pen.paper).grown(-_BORDER)
    for file in fronts:
        heading = Rect.at(page.left, page.top - 11, page.width, 11)
        with pen.canvas.tagged(Tag("H1")):
            pen.text(pen.say(_WORDS["title"]), TextStyle(22, font="display"), heading)
        subheading = Rect.at(page.left, heading.bottom - 6, page.width, 6)
        with pen.canvas.tagged(Tag("P")):
            pen.name(set_title(file.card_set, faces.wording), _BODY, subheading)
        steps = Tag("L", attributes="/O /List /ListNumbering /Decimal")
        for row, step in enumerate(_steps(file, lettering), 1):
            box = Rect.at(page.left, subheading.bottom - 3 - row * _ROW, page.width, _ROW)
            with pen.canvas.tagged(steps), pen.canvas.tagged(Tag("LI")):
                _draw_step(pen, box, *step)
        pen.canvas.showPage()
    pen.save()


def _steps(file: SheetFile, lettering: Lettering) -> list[tuple[str, Sketch, str]]:
    def say(key: str, **values: str | int) -> str:
        return lettering.say(_WORDS[key], **values)

    backs, paper = replace(file, role="backs").path, paper_name(file.options.paper)
    steps: list[tuple[str, Sketch, str]] = [
        ("1", _marked_sheet_in_tray, say("mark", count=file.sheets, paper=paper)),
        ("2", _printer, say("fronts", file=file.path)),
        ("3", _stack_in_hand, say("hold")),
        ("4", partial(_turning, long=file.setting == "long"), say(file.setting)),
    ]
    if file.sheets == 1:
        return [*steps, ("5", _printer, say("one-back", file=backs))]
    reversed_backs = replace(file, role="backs-reversed").path
    return [
        *steps,
        ("5a", partial(_stack_in_tray, on_top=True), say("on-top", file=backs)),
        (
            "5b",
            partial(_stack_in_tray, on_top=False),
            say("at-bottom", file=reversed_backs),
        ),
        ("6", _matching_numbers, say("check")),
    ]


def _draw_step(pen: TaggedPageCanvas, row: Rect, number: str, picture: Sketch, words: str) -> None:
    def column(start: float, end: float) -> Rect:
        box = Rect(row.left + start, row.bottom + 1, row.left + end, row.top - 1)
        return pen.in_reading_order(box, row)

    with pen.canvas.tagged(Tag("Lbl")):
        pen.text(number, TextStyle(22, font="display"), column(0, 13), sink=0.5)
    with pen.canvas.artifact():  # A picture shows only what its step says.
        pen.lines([(row.left, row.top, row.right, row.top)], color=GREY)
        with pen.moved(*column(13, 63).centre):
            picture(pen)
    with pen.canvas.tagged(Tag("LBody")):
        pen.text(words, _BODY, column(66, row.width), sink=0.5)


def _marked_sheet_in_tray(pen: PageCanvas) -> None:
    pen.rectangle(_SHEET.grown(2.5), PALE)
    _marked_sheet(pen)
    draw_icon(pen.canvas, "pencil", 7 * MM, 1.5 * MM, 12 * MM, BLACK)


def _printer(pen: PageCanvas) -> None:
    pen.rectangle(Rect(-8, 6, 8, 13), WHITE)
    pen.rectangle(Rect(-15, -3, 15, 8), PALE)
    pen.circle(12, 5.5, 0.6, BLACK)
    pen.lines([(-11, 1.5, 11, 1.5)], width=0.8)
    pen.rectangle(Rect(-8, -13.5, 8, 1.2), WHITE)
    for row in range(3):
        for column in range(2):
            pen.rectangle(Rect.at(-6.5 + 6.5 * column, -12 + 4.4 * row, 6.5, 4.4), PALE, GREY)


def _stack_in_hand(pen: PageCanvas) -> None:
    for depth in (2.4, 1.6, 0.8):
        with pen.moved(depth, 1 - depth):
            pen.rectangle(_SHEET, WHITE)
    with pen.moved(0, 1):
        _marked_sheet(pen)
    draw_icon(pen.canvas, "hand", -5 * MM, -14 * MM, 10 * MM, GREY)


def _turning(pen: PageCanvas, long: bool) -> None:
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


def _stack_in_tray(pen: PageCanvas, on_top: bool) -> None:
    """From the side, with the marked sheet in black."""
    pen.polygon(
        [(-21, 8), (-21, -9), (14, -9), (14, 8), (12, 8), (12, -7), (-19, -7), (-19, 8)], PALE
    )
    levels = [-5.5 + 2.2 * sheet for sheet in range(6)]
    marked = levels[-1 if on_top else 0]
    pen.lines([(-17, y, 10, y) for y in levels], width=0.4, color=GREY)
    pen.lines([(-17, marked, 10, marked)], width=1.3)
    draw_icon(pen.canvas, "pencil", 15 * MM, (marked - 1) * MM, 8 * MM, BLACK)


def _matching_numbers(pen: PageCanvas) -> None:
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
