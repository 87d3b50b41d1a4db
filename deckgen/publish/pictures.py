"""A site's pictures, rendered from the same drawings that are printed."""

from dataclasses import dataclass
from io import BytesIO
from math import ceil

from deckgen.booklet.flow import Flowable
from deckgen.files import digest
from deckgen.pdf.canvas import preset_printing
from deckgen.pdf.pixels import render_page
from deckgen.pdf.tags import TaggedCanvas
from deckgen.pdf.units import POINTS_PER_INCH

ASSETS = "assets"
_BORDER = 1  # In points, for a line that lies on the very edge.


@dataclass(frozen=True)
class SitePicture:
    """`path` is from the site's root. Its size is in points."""

    path: str
    width: float
    height: float


class SitePictures:
    """A picture is named by its content, so pages share it, and its name gives nothing away."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def of_piece(self, piece: Flowable, density: float = 3) -> SitePicture:
        """`density` is in pixels to the point."""
        size = ceil(piece.width + 2 * _BORDER), ceil(piece.height + 2 * _BORDER)
        stream = BytesIO()
        canvas = TaggedCanvas(stream, size, title="", language="und")
        preset_printing(canvas, None)
        piece.draw(canvas, _BORDER, size[1] - _BORDER)
        canvas.showPage()
        canvas.save()
        image = render_page(stream.getvalue(), 0, POINTS_PER_INCH * density, clear=True)
        image.save(stream := BytesIO(), "WEBP", quality=85, method=2)
        path = f"{ASSETS}/{digest(stream.getvalue())[:16]}.webp"
        self.files[path] = stream.getvalue()
        return SitePicture(path, *size)
