"""A page of pictured steps, for printing both sides on a printer that prints only one.

Printers differ in which face of a sheet they print and how they stack it. A pencil mark, made
while the card lies in the tray, makes one set of steps right for all of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import BinaryIO

from deckgen.faces.faces import Faces
from deckgen.messages import messages
from deckgen.sheets import manual_pictures as pictures
from deckgen.sheets.captions import set_title
from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.page_canvas import GREY, PageCanvas
from deckgen.sheets.paper import paper_name
from deckgen.sheets.plan import SheetFile
from deckgen.typeset import TextStyle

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

Picture = Callable[[PageCanvas], None]


def write_steps(fronts: Sequence[SheetFile], faces: Faces, stream: BinaryIO) -> None:
    """A page for each set, so that every file is named exactly."""
    lettering = Lettering.of_deck(faces)
    pen = PageCanvas(stream, fronts[0].grid.paper, lettering, lettering.say(_WORDS["title"]))
    page = Rect(0, 0, *pen.paper).grown(-_BORDER)
    for file in fronts:
        heading = Rect.at(page.left, page.top - 11, page.width, 11)
        pen.text(pen.say(_WORDS["title"]), TextStyle(22, font="display"), heading)
        subheading = Rect.at(page.left, heading.bottom - 6, page.width, 6)
        pen.name(set_title(file.card_set, faces.wording), _BODY, subheading)
        for row, step in enumerate(_steps(file, lettering), 1):
            box = Rect.at(page.left, subheading.bottom - 3 - row * _ROW, page.width, _ROW)
            _draw_step(pen, box, *step)
        pen.canvas.showPage()
    pen.save()


def _steps(file: SheetFile, lettering: Lettering) -> list[tuple[str, Picture, str]]:
    def say(key: str, **values: str | int) -> str:
        return lettering.say(_WORDS[key], **values)

    backs, paper = replace(file, role="backs").path, paper_name(file.options.paper)
    steps: list[tuple[str, Picture, str]] = [
        ("1", pictures.marked_sheet_in_tray, say("mark", count=file.sheets, paper=paper)),
        ("2", pictures.printer, say("fronts", file=file.path)),
        ("3", pictures.stack_in_hand, say("hold")),
        ("4", partial(pictures.turning, long=file.flip == "long"), say(file.flip)),
    ]
    if file.sheets == 1:
        return [*steps, ("5", pictures.printer, say("one-back", file=backs))]
    reversed_backs = replace(file, role="backs-reversed").path
    return [
        *steps,
        ("5a", partial(pictures.stack_in_tray, on_top=True), say("on-top", file=backs)),
        (
            "5b",
            partial(pictures.stack_in_tray, on_top=False),
            say("at-bottom", file=reversed_backs),
        ),
        ("6", pictures.matching_numbers, say("check")),
    ]


def _draw_step(pen: PageCanvas, row: Rect, number: str, picture: Picture, words: str) -> None:
    def column(start: float, end: float) -> Rect:
        box = Rect(row.left + start, row.bottom + 1, row.left + end, row.top - 1)
        return pen.in_reading_order(box, row)

    pen.lines([(row.left, row.top, row.right, row.top)], color=GREY)
    pen.text(number, TextStyle(22, font="display"), column(0, 13), sink=0.5)
    with pen.moved(*column(13, 63).centre):
        picture(pen)
    pen.text(words, _BODY, column(66, row.width), sink=0.5)
