"""An SVG that is not plain goes through svglib, and becomes pixels at print resolution.

As vectors, its gradients and transparency would be lost inside a form, and its fonts would not be
embedded. svglib is given only what was vetted, written out afresh.
"""

import base64
import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from PIL import Image
from reportlab.graphics import renderPDF
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from deckgen.faces.art import pixels
from deckgen.faces.art.artwork import BadPicture
from deckgen.faces.art.raster import Raster, Size
from deckgen.faces.art.svg_document import AS_PNG, Element, Svg
from deckgen.faces.colors import Ink
from deckgen.pdf.pixels import render_page
from deckgen.pdf.units import POINTS_PER_INCH

_PAGE_SIDE = 500
_MOST_PIXELS_ACROSS = 4000
# svglib looks on the disk for any font that it does not know.
_FONT_DECLARATION = re.compile(r"\bfont(-family)?\s*:[^;}]*;?", re.IGNORECASE)


class _SvgCanvas(Canvas):
    def drawInlineImage(self, image: Any, *args: Any, **_: Any) -> Any:
        # An inline image loses its transparency, and fails unless streams are ASCII.
        return self.drawImage(ImageReader(image), *args[:4], mask="auto")  # type: ignore[misc]


def render_svg(svg: Svg, ink: Ink) -> Raster:
    """Raises BadPicture."""
    for element in svg.elements:
        if element.tag == "image" and "href" in element.values:
            _check_embedded(element)
    _, _, width, height = svg.view_box
    longer = max(width, height)
    svg.root.values |= {
        "width": f"{_PAGE_SIDE * width / longer:f}",
        "height": f"{_PAGE_SIDE * height / longer:f}",
        "viewBox": " ".join(f"{number:f}" for number in svg.view_box),
    }
    pdf, page_side = _as_pdf("".join(_written(svg.root, is_root=True)))

    def load(size: Size) -> Image.Image:
        image = render_page(pdf, 0, POINTS_PER_INCH * max(size) / page_side, clear=True)
        return image.resize(size, Image.Resampling.LANCZOS)

    across, down = (max(1, round(_MOST_PIXELS_ACROSS * side / longer)) for side in (width, height))
    return Raster((across, down), load, ink)


def _check_embedded(element: Element) -> None:
    try:
        data = base64.b64decode(element.values["href"].partition(",")[2])
        with pixels.opened(BytesIO(data)) as image:
            image.load()
    except (BadPicture, ValueError) as bad:
        why = bad.message if isinstance(bad, BadPicture) else "is damaged"
        raise element.fault(f"has a picture inside it that {why}") from None


def _written(element: Element, is_root: bool = False) -> Iterator[str]:
    yield f"<{element.tag}"
    if is_root:
        yield ' xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    for name, value in element.values.items():
        if name not in ("font", "font-family"):
            yield f" {'xlink:href' if name == 'href' else name}={quoteattr(value)}"
    yield ">"
    if element.tag == "style":
        yield escape(_FONT_DECLARATION.sub("", element.text.replace("\\", "")))
    else:
        for each in element.content:
            yield from [escape(each)] if isinstance(each, str) else _written(each)
    yield f"</{element.tag}>"


def _as_pdf(text: str) -> tuple[bytes, float]:
    """One page, and its longer side."""
    pdf = BytesIO()
    with _complaints() as complaints:
        try:
            drawing = svg2rlg(BytesIO(text.encode()))
            if drawing:
                canvas = _SvgCanvas(pdf, (drawing.width, drawing.height), invariant=1)
                renderPDF.draw(drawing, canvas, 0, 0)
                canvas.save()
        except Exception as error:  # svglib raises all sorts.
            complaints.append(str(error))
    if complaints or not drawing:
        why = f" ({complaints[0][:120]})" if complaints else ""
        raise BadPicture(f"has something in it that cannot be printed{why}", AS_PNG)
    return pdf.getvalue(), max(drawing.width, drawing.height)


@contextmanager
def _complaints() -> Iterator[list[str]]:
    """svglib logs what it cannot draw, and carries on without it."""
    heard: list[str] = []

    def hear(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING:
            heard.append(record.getMessage())
        return False

    logger = logging.getLogger("svglib.svglib")
    logger.addFilter(hear)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield heard
    finally:
        logger.removeFilter(hear)
