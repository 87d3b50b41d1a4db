"""One sheet that measures a printer: its flip, scale, drift and skew.

The user pricks four crosses on the front, because light does not pass through card. On the back,
each hole lies where that side should have been printed, so the readings are the correction itself.
Every position is from the page's centre, where the scales are the same for either flip.
"""

from typing import BinaryIO

from deckgen.messages import Catalogue, messages
from deckgen.sheets.captions import Ruler
from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.options import Flip, PrintOptions, paper_name, uses_inches
from deckgen.sheets.page_canvas import PageCanvas
from deckgen.sheets.printers import GAUGE_SPAN_MM, MAX_OFFSET_MM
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
        "studio": "**6.** Type the three numbers into the studio, and say which box has the hole. "
        "It then allows for this printer whenever you choose it.",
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

_HALF = MAX_OFFSET_MM + 1.0  # Lines are long enough to meet a hole that drifted along them.


def write_calibration(
    paper: str,
    flip: Flip,
    stream: BinaryIO,
    catalogue: Catalogue | None = None,
    for_studio: bool = False,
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
        _draw_last_step(pen, for_studio)
    pen.save(flip)


def _draw_front(pen: PageCanvas, paper: str, flip: Flip) -> None:
    name = paper_name(paper)
    pen.text(pen.say(_WORDS["title"]), TextStyle(24, font="display"), _band(126, 112))
    for x, y in ((0, _REACH), (0, 0), (0, -_REACH), (-_FLIP_X, _REACH)):
        _draw_cross(pen, x, y)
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
            _draw_gauge(pen, letter, upright=y == 0, above=y > 0)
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


def _draw_last_step(pen: PageCanvas, for_studio: bool) -> None:
    if for_studio:
        pen.text(pen.say(_WORDS["studio"]), _BODY, _band(-40, -60))
        return
    pen.text(pen.say(_WORDS["save"], flips="long / short"), _BODY, _band(-40, -50), sink=1)
    pen.text(_SAVE, _CENTRED, _band(-52, -58))
    pen.text(pen.say(_WORDS["use"], option=_USE), _BODY, _band(-60, -72))


def _band(top: float, bottom: float) -> Rect:
    return Rect(-_SIDE, bottom, _SIDE, top)


def _draw_cross(pen: PageCanvas, x: float, y: float) -> None:
    pen.circle(x, y, 4)
    pen.lines([(x - 7, y, x + 7, y), (x, y - 7, x, y + 7)])


def _draw_gauge(pen: PageCanvas, letter: str, *, upright: bool, above: bool) -> None:
    """A line for each millimetre, fanned out so that each has its number.

    Numbers grow to the right, or upwards if `upright`. They are `above` the lines, or below.
    """
    # The outer scales must end within 127 mm of the centre, as many printers do on Letter.
    pitch, fan = (3.4, 15.0) if upright else (4.2, 10.5)
    way = 1 if upright or above else -1

    def point(along: float, away: float) -> tuple[float, float]:
        return (away, along) if upright else (along, way * away)

    for value in range(-MAX_OFFSET_MM, MAX_OFFSET_MM + 1):
        bend, end = point(value, _HALF), point(value * pitch, _HALF + fan)
        tip = point(value * pitch, _HALF + fan + 1.5)
        heavy = value % 5 == 0
        lines = [(*point(value, -_HALF), *bend), (*bend, *end), (*end, *tip)]
        pen.lines(lines, width=0.3 if heavy else 0.12)
        x, y = point(value * pitch, _HALF + fan + (4.5 if upright else 3.5))
        # Isolated as left to right, so that the minus stays on the left in any language.
        number = f"\u2066{value}\u2069".replace("-", "−")
        style = TextStyle(7.5, bold=heavy, align="center")
        pen.text(number, style, Rect(x - 3, y - 2, x + 3, y + 2), sink=0.5)
    name = Rect(-_HALF - 12, -6, -_HALF - 1, 6)
    pen.text(letter, TextStyle(22, font="display", align="center"), name, sink=0.5)
