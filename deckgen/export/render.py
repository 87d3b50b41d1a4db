"""A face as pixels, rendered from the same PDF drawing that is printed."""

from io import BytesIO
from math import floor, sqrt

from PIL import Image

from deckgen.diagnostics import UsageError
from deckgen.faces.faces import Drawing
from deckgen.pdf.canvas import new_canvas
from deckgen.pdf.pixels import render_page
from deckgen.pdf.units import MM_PER_INCH, POINTS_PER_INCH
from deckgen.sheets.options import MAX_BLEED_MM, check_range

MAX_DPI = 1200
MAX_PIXELS = 80_000_000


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


def render_face(
    face: Drawing, dpi: float = 300, bleed_mm: float = 0, *, table: int | None = None
) -> Image.Image:
    """An RGB picture. The trim and the bleed are each a whole number of pixels."""
    check_rendering(face, dpi, bleed_mm)
    (width, height), bleed = pixel_size(face, dpi), round(bleed_mm * dpi / MM_PER_INCH)
    size = width + 2 * bleed, height + 2 * bleed
    stream = BytesIO()
    # A page of one point to the pixel leaves the renderer nothing to round.
    canvas = new_canvas(stream, size, title="", language="und")
    canvas.translate(bleed, bleed)
    canvas.scale(width / face.width, height / face.height)
    face.draw(canvas, table=table)
    canvas.save()
    return render_page(stream.getvalue(), 0, POINTS_PER_INCH)
