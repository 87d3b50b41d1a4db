"""The crosses and scales of the calibration sheet."""

from deckgen.sheets.grid import Rect
from deckgen.sheets.options import MAX_OFFSET_MM
from deckgen.sheets.page_canvas import PageCanvas
from deckgen.typeset import TextStyle

_HALF = MAX_OFFSET_MM + 1.0  # Lines are long enough to meet a hole that drifted along them.
_FAN = 15.0


def draw_cross(pen: PageCanvas, x: float, y: float) -> None:
    pen.circle(x, y, 4)
    pen.lines([(x - 7, y, x + 7, y), (x, y - 7, x, y + 7)])


def draw_gauge(pen: PageCanvas, letter: str, *, upright: bool, above: bool) -> None:
    """A line for each millimetre, fanned out so that each has its number.

    Numbers grow to the right, or upwards if `upright`. They are `above` the lines, or below.
    """
    pitch = 3.4 if upright else 4.8
    way = 1 if upright or above else -1

    def point(along: float, away: float) -> tuple[float, float]:
        return (away, along) if upright else (along, way * away)

    for value in range(-MAX_OFFSET_MM, MAX_OFFSET_MM + 1):
        bend, end = point(value, _HALF), point(value * pitch, _HALF + _FAN)
        tip = point(value * pitch, _HALF + _FAN + 1.5)
        heavy = value % 5 == 0
        lines = [(*point(value, -_HALF), *bend), (*bend, *end), (*end, *tip)]
        pen.lines(lines, width=0.3 if heavy else 0.12)
        x, y = point(value * pitch, _HALF + _FAN + (4.5 if upright else 3.5))
        # Isolated as left to right, so that the minus stays on the left in any language.
        number = f"\u2066{value}\u2069".replace("-", "−")
        style = TextStyle(7.5, bold=heavy, align="center")
        pen.text(number, style, Rect(x - 3, y - 2, x + 3, y + 2), sink=0.5)
    name = Rect(-_HALF - 12, -6, -_HALF - 1, 6)
    pen.text(letter, TextStyle(22, font="display", align="center"), name, sink=0.5)
