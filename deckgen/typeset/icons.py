"""The bundled icons, each on a square of GRID units. scripts/vendor_icons.py regenerates them."""

from functools import cache

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.operators import fill_color, numbers
from deckgen.typeset.archive import DrawingArchive

ARCHIVE = DrawingArchive("icons.bin")
GRID = 2000


@cache
def icon_names() -> frozenset[str]:
    """Every name that `draw_icon` and `:name:` markup accept."""
    return frozenset(ARCHIVE.places)


def draw_icon(canvas: Canvas, name: str, x: float, y: float, size: float, color: str) -> None:
    """Draw an icon in the square whose bottom left corner is at `x`, `y`."""
    canvas.addLiteral(icon_operators(name, x, y, size, color))


def icon_operators(name: str, x: float, y: float, size: float, color: str) -> str:
    scale = f"{size / GRID:.7f}"
    return f"q {fill_color(color)} {scale} 0 0 {scale} {numbers(x, y)} cm\n{_paths(name)}\nQ"


@cache
def _paths(name: str) -> str:
    if name not in ARCHIVE.places:
        raise ValueError(f"There is no icon called {name!r}.")
    return ARCHIVE.read(name)
