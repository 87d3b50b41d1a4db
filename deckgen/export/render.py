"""A face as pixels, rendered from the same PDF drawing that is printed."""

from io import BytesIO
from math import floor, prod, sqrt

from PIL import Image

from deckgen.deck.model import Deck
from deckgen.diagnostics import UsageError
from deckgen.faces.faces import Drawing
from deckgen.pdf.canvas import new_canvas
from deckgen.pdf.pixels import render_page
from deckgen.pdf.units import MM_PER_INCH, POINTS_PER_INCH
from deckgen.sheets.options import MAX_BLEED_MM, check_range

MAX_DPI = 1200
MAX_PIXELS = 80_000_000
MAX_EXPORT_PIXELS = 40_000_000_000  # The largest deck, at poker size and 300 dpi.


def pixel_size(face: Drawing, dpi: float) -> tuple[int, int]:
    """Of the trimmed card."""
    return max(round(face.width * dpi / POINTS_PER_INCH), 1), max(
        round(face.height * dpi / POINTS_PER_INCH), 1
    )


def check_rendering(face: Drawing, dpi: float, bleed_mm: float) -> None:
    check_range("--dpi", dpi, 10, MAX_DPI, "")
    check_range("--bleed", bleed_mm, 0, MAX_BLEED_MM)
    width, height = (
        side / POINTS_PER_INCH + 2 * bleed_mm / MM_PER_INCH for side in (face.width, face.height)
    )
    finest = floor(sqrt(MAX_PIXELS / (width * height)))
    if dpi > finest:
        raise UsageError(f"These cards are too big for {dpi:g} dpi. Use `--dpi {finest}` or less.")


def check_export(deck: Deck, dpi: float) -> None:
    """Every design is taken to have a back of its own."""
    check_range("--dpi", dpi, 10, MAX_DPI, "")
    area = sum(2 * len(each.cards) * prod(each.size_mm) for each in deck.sets) / MM_PER_INCH**2
    finest = floor(sqrt(MAX_EXPORT_PIXELS / area))
    if dpi > finest:
        raise UsageError(
            f"At {dpi:g} dpi, this deck is over the limit of {MAX_EXPORT_PIXELS:,} pixels in one "
            f"export. Use `--dpi {finest}` or less."
        )


def render_face(
    face: Drawing, dpi: float = 300, bleed_mm: float = 0, *, table: int | None = None
) -> Image.Image:
    """An RGB picture. The trim is a whole number of pixels, and lies in the very middle."""
    check_rendering(face, dpi, bleed_mm)
    # The two sides are rounded together: an eighth of an inch is 37.5 pixels at 300 dpi.
    (width, height), bleeds = pixel_size(face, dpi), round(2 * bleed_mm * dpi / MM_PER_INCH)
    size = width + bleeds, height + bleeds
    stream = BytesIO()
    # A page of one point to the pixel leaves the renderer nothing to round.
    canvas = new_canvas(stream, size, title="", language="und")
    canvas.translate(bleeds / 2, bleeds / 2)
    canvas.scale(width / face.width, height / face.height)
    face.draw(canvas, table=table)
    canvas.save()
    return render_page(stream.getvalue(), 0, POINTS_PER_INCH)
