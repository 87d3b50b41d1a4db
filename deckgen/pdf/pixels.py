"""Pages as pictures, by pdfium."""

from io import BytesIO
from threading import Lock

import pypdfium2  # type: ignore[import-untyped]
from PIL import Image

from deckgen.pdf.units import POINTS_PER_INCH

# pdfium crashes if two threads use it at once, even on different documents.
_PDFIUM = Lock()


def page_count(pdf: bytes) -> int:
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def render_page(pdf: bytes, index: int, dpi: float, *, clear: bool = False) -> Image.Image:
    """RGB on white or, if `clear`, RGBA on nothing."""
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        paper = (255, 255, 255, 0 if clear else 255)
        bitmap = document[index].render(scale=dpi / POINTS_PER_INCH, fill_color=paper)
        image: Image.Image = bitmap.to_pil().convert("RGBA" if clear else "RGB")
        bitmap.close()
    return image


def png_bytes(image: Image.Image, dpi: float) -> bytes:
    stream = BytesIO()
    image.save(stream, "PNG", dpi=(dpi, dpi), compress_level=4)
    return stream.getvalue()
