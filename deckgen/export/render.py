"""A face as pixels, rendered from the same PDF drawing that is printed."""

from io import BytesIO
from math import floor, sqrt
from threading import Lock

import pypdfium2  # type: ignore[import-untyped]
from PIL import Image

from deckgen.diagnostics import UsageError
from deckgen.faces.faces import Drawing
from deckgen.sheets.options import MAX_BLEED_MM, check_range
from deckgen.typeset import new_canvas

MAX_DPI = 1200
MAX_PIXELS = 80_000_000

# pdfium crashes if two threads use it at once, even on different documents.
_PDFIUM = Lock()


def pixel_size(face: Drawing, dpi: float) -> tuple[int, int]:
    """Of the trimmed card."""
    return max(round(face.width * dpi / 72), 1), max(round(face.height * dpi / 72), 1)


def check_rendering(face: Drawing, dpi: float, bleed_mm: float) -> None:
    check_range("--dpi", dpi, 10, MAX_DPI, "")
    check_range("--bleed", bleed_mm, 0, MAX_BLEED_MM)
    width, height = (side / 72 + 2 * bleed_mm / 25.4 for side in (face.width, face.height))
    finest = floor(sqrt(MAX_PIXELS / (width * height)))
    if dpi > finest:
        raise UsageError(f"These cards are too big for {dpi:g} dpi. Use `--dpi {finest}` or less.")


def render_face(
    face: Drawing, dpi: float = 300, bleed_mm: float = 0, *, table: int | None = None
) -> Image.Image:
    """An RGB picture. The trim and the bleed are each a whole number of pixels."""
    check_rendering(face, dpi, bleed_mm)
    (width, height), bleed = pixel_size(face, dpi), round(bleed_mm * dpi / 25.4)
    size = width + 2 * bleed, height + 2 * bleed
    stream = BytesIO()
    # A page of one point to the pixel leaves the renderer nothing to round.
    canvas = new_canvas(stream, size, title="", language="und")
    canvas.translate(bleed, bleed)
    canvas.scale(width / face.width, height / face.height)
    face.draw(canvas, table=table)
    canvas.save()
    return render_page(stream.getvalue(), 0, 72)


def page_count(pdf: bytes) -> int:
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def render_page(pdf: bytes, index: int, dpi: float) -> Image.Image:
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        bitmap = document[index].render(scale=dpi / 72)
        image: Image.Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
    return image


def png_bytes(image: Image.Image, dpi: float) -> bytes:
    stream = BytesIO()
    image.save(stream, "PNG", dpi=(dpi, dpi), compress_level=4)
    return stream.getvalue()
