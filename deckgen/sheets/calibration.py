"""One sheet that measures a printer: its flip, scale, drift and skew.

The user pricks four crosses on the front, because light does not pass through card. On the back,
each hole lies where that side should have been printed, so the readings are the correction itself.
Every position is from the page's centre, where the scales are the same for either flip.
"""

from typing import BinaryIO

from deckgen.messages import Catalogue, messages
from deckgen.sheets.gauges import draw_cross, draw_gauge
from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.options import GAUGE_SPAN_MM, Flip, PrintOptions
from deckgen.sheets.page_canvas import PageCanvas
from deckgen.sheets.paper import paper_name, uses_inches
from deckgen.sheets.ruler import Ruler
from deckgen.typeset import TextStyle

_WORDS = messages(
    "sheets.calibration",
    {
        "title": "Printer test",
        "print-long": "**1.** Print this file at **100% (actual size)** on {paper}, on both sides, "
        "with **flip on long edge**. Use the card and the tray that you will use for the cards. If "
        "you will turn the cards over by hand, turn this sheet in the same way.",
        "print-short": "**1.** Print this file at **100% (actual size)** on {paper}, on both "
        "sides, with **flip on short edge**. Use the card and the tray that you will use for the "
        "cards. If you will turn the cards over by hand, turn this sheet in the same way.",
        "scale": "**2.** Measure the ruler below in millimetres: that number is the printer's "
        "scale, in percent. Unless it is **100**, turn off “Fit to page”, check that the print "
        "dialog says {paper}, and print again.",
        "prick": "**3.** Push a pin straight through the centre of each of the **four crosses**. "
        "Then turn the sheet over.",
        "flip": "**4.** One corner box has a hole. It names the **flip** that the printer really "
        "did. Build your cards for that flip, and print them with the settings that you just used.",
        "read": "**5.** At **A**, **B** and **C**, follow the line through the hole to its number. "
        "A hole between two lines is a half, such as 1.5. Write the numbers here, with any minus.",
        "save": "**6.** Save the three numbers, with a name for this printer and the flip "
        "({flips}):",
        "use": "From then on, add **{option}** when you build a kit.",
        "long": "Long edge",
        "short": "Short edge",
    },
)

# Commands are typed the same in every language.
_SAVE = "**deckgen calibrate --printer NAME --duplex FLIP --offset A,B,C**"
_USE = "\u2066--printer\u00a0NAME\u2069"

_BODY = TextStyle(11, leading=1.3)
_CENTRED = TextStyle(10, align="center")
_REACH = GAUGE_SPAN_MM / 2
_SIDE = 88.0
_FLIP_X = 73.0


def write_calibration(
    paper: str, flip: Flip, stream: BinaryIO, catalogue: Catalogue | None = None
) -> None:
    """`flip` is only the one asked of the printer: the sheet can be read whichever it does."""
    lettering = Lettering.of_catalogue(catalogue or Catalogue())
    pen = PageCanvas(
        stream, PrintOptions(paper).paper_mm, lettering, lettering.say(_WORDS["title"])
    )
    centre = pen.paper[0] / 2, pen.paper[1] / 2
    with pen.moved(*centre):
        _draw_front(pen, paper, flip)
    pen.canvas.showPage()
    with pen.moved(*centre):
        _draw_back(pen)
    pen.save(flip)


def _draw_front(pen: PageCanvas, paper: str, flip: Flip) -> None:
    name = paper_name(paper)
    pen.text(pen.say(_WORDS["title"]), TextStyle(24, font="display"), _band(126, 112))
    for x, y in ((0, _REACH), (0, 0), (0, -_REACH), (-_FLIP_X, _REACH)):
        draw_cross(pen, x, y)
    pen.text(pen.say(_WORDS[f"print-{flip}"], paper=name), _BODY, _band(86, 62))
    pen.text(pen.say(_WORDS["scale"], paper=name), _BODY, _band(60, 40))
    rulers = [Ruler(10, inches=False), *([Ruler(4, inches=True)] if uses_inches(paper) else [])]
    for ruler, y in zip(rulers, (32, 19), strict=False):
        pen.lines(ruler.lines(-50, y, 5))
        label = Rect(53, y - 1, _SIDE, y + 5)
        pen.text(ruler.length(pen.lettering), _CENTRED, label, sink=0.5)
    pen.text(pen.say(_WORDS["prick"]), _BODY, _band(-16, -36))


def _draw_back(pen: PageCanvas) -> None:
    for letter, y in (("A", _REACH), ("B", 0), ("C", -_REACH)):
        with pen.moved(0, y):
            draw_gauge(pen, letter, upright=y == 0, above=y > 0)
    # Where the front's top left cross comes through, after each flip.
    for flip, x, y in (("long", _FLIP_X, _REACH), ("short", -_FLIP_X, -_REACH)):
        box = Rect(x, y, x, y).grown(15)
        pen.rectangle(box)
        label = Rect(box.left - 3, box.top + 1, box.right + 3, box.top + 11)
        pen.text(f"**{pen.say(_WORDS[flip])}**", _CENTRED, label, sink=1)
    pen.text(pen.say(_WORDS["flip"]), _BODY, _band(80, 61))
    pen.text(pen.say(_WORDS["read"]), _BODY, _band(60, 41))
    for letter, y in (("A", 12), ("B", -2), ("C", -16)):
        pen.text(f"**{letter}**", _CENTRED, Rect.at(-_SIDE, y, 8, 6))
        pen.lines([(8 - _SIDE, y, 38 - _SIDE, y)], width=0.25)
    pen.text(pen.say(_WORDS["save"], flips="long / short"), _BODY, _band(-40, -50), sink=1)
    pen.text(_SAVE, _CENTRED, _band(-52, -58))
    pen.text(pen.say(_WORDS["use"], option=_USE), _BODY, _band(-60, -72))


def _band(top: float, bottom: float) -> Rect:
    return Rect(-_SIDE, bottom, _SIDE, top)
