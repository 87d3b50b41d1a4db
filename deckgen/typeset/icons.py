"""The bundled icons, which scripts/vendor_icons.py regenerates.

`data/icons.bin` starts with one line of JSON that gives each icon's offset and length in the rest
of the file. There, each icon is a zlib stream of PDF path operators on a square of GRID units.
"""

import json
import zlib
from functools import cache
from pathlib import Path

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.operators import fill_color, numbers

ARCHIVE = Path(__file__).parent / "data" / "icons.bin"
GRID = 2000


@cache
def icon_names() -> frozenset[str]:
    """Every name that `draw_icon` and `:name:` markup accept."""
    return frozenset(_index()[0])


def draw_icon(canvas: Canvas, name: str, x: float, y: float, size: float, color: str) -> None:
    """Draw an icon in the square whose bottom left corner is at `x`, `y`."""
    canvas.addLiteral(icon_operators(name, x, y, size, color))


def icon_operators(name: str, x: float, y: float, size: float, color: str) -> str:
    scale = f"{size / GRID:.7f}"
    return f"q {fill_color(color)} {scale} 0 0 {scale} {numbers(x, y)} cm\n{_paths(name)}\nQ"


@cache
def _index() -> tuple[dict[str, list[int]], int]:
    with ARCHIVE.open("rb") as archive:
        return json.loads(archive.readline()), archive.tell()


@cache
def _paths(name: str) -> str:
    places, first_icon = _index()
    if name not in places:
        raise ValueError(f"There is no icon called {name!r}.")
    offset, length = places[name]
    with ARCHIVE.open("rb") as archive:
        archive.seek(first_icon + offset)
        return zlib.decompress(archive.read(length)).decode("ascii")
