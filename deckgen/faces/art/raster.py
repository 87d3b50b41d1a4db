"""A picture made of pixels, embedded once in each PDF, as large as its largest use there needs."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from math import ceil
from weakref import WeakKeyDictionary

from PIL import Image

from deckgen.deck.model import Picture
from deckgen.diagnostics import Problems, failure
from deckgen.faces.art import pixels
from deckgen.faces.art.artwork import NO_MARGINS, Artwork, BadPicture, Margins
from deckgen.faces.art.pixels import Size
from deckgen.faces.colors import Ink
from deckgen.pdf.canvas import Canvas
from deckgen.pdf.forms import Encoded, Stream, deflated, draw_stream

PRINT_DPI = 300
_WORTH_REDUCING = 1.2
_LONGEST_SIDE = 8000
# These are slow to decode, so that a large one is decoded once, and a small copy kept.
_SLOW_FORMATS, _COPY_SIDE = ("HEIF", "AVIF", "TIFF"), 1700


@dataclass
class _Demand:
    """The most that one PDF asks of a picture."""

    points_across: float = 0
    margins: Margins = NO_MARGINS


class Raster(Artwork):
    def __init__(self, size: Size, load: Callable[[Size], Image.Image], ink: Ink) -> None:
        """`load` gives the picture at any size up to `size`, as RGB or RGBA."""
        self._size, self._load, self._ink = size, load, ink
        self.aspect = size[0] / size[1]
        self._demands: WeakKeyDictionary[Canvas, _Demand] = WeakKeyDictionary()

    def paint(self, canvas: Canvas, width: float, height: float, margins: Margins) -> None:
        demand = self._demands.setdefault(canvas, _Demand())
        demand.points_across = max(demand.points_across, width)
        left, bottom, right, top = map(max, demand.margins, margins)
        demand.margins = left, bottom, right, top
        draw_stream(canvas, self, lambda: self._form(demand))

    def _form(self, demand: _Demand) -> Encoded:
        """A form puts the picture in the unit square, whatever margins later uses add to it."""
        share = demand.points_across / 72 * PRINT_DPI / self._size[0]
        share = min(share if share * _WORTH_REDUCING < 1 else 1, _LONGEST_SIDE / max(self._size))
        width, height = size = ceil(self._size[0] * share), ceil(self._size[1] * share)
        sides = (ceil(margin * side) for margin, side in zip(demand.margins, size * 2, strict=True))
        left, bottom, right, top = sides

        def image() -> Encoded:
            adapted = pixels.for_ink(self._load(size), self._ink)
            return _encoded(pixels.extended(adapted, left, bottom, right, top))

        x, y = -left / width, -bottom / height
        across, up = (left + width + right) / width, (bottom + height + top) / height
        bounds = f"/BBox [{x:.6f} {y:.6f} {x + across:.6f} {y + up:.6f}]"
        entries = f"/Type /XObject /Subtype /Form {bounds} /Resources << /XObject << /I %s >> >>"
        operators = f"{across:.6f} 0 0 {up:.6f} {x:.6f} {y:.6f} cm /I Do"
        return deflated(entries, operators.encode(), Stream(image))


def open_raster(picture: Picture, ink: Ink, problems: Problems) -> Raster:
    """Raises BadPicture. No pixels are kept, or a deck of photos would fill the memory."""
    source, copy = picture.data or picture.path, b""

    def load(size: Size) -> Image.Image:
        try:
            with pixels.opened(copy if copy and max(size) <= _COPY_SIDE else source) as image:
                return pixels.decoded(image, size)
        except (BadPicture, OSError):
            message = f"the picture `{picture.path.name}` changed while the cards were being made"
            raise failure("picture", message, picture.place, "build again.") from None

    with pixels.opened(source) as image:
        size = pixels.upright_size(image)
        if pixels.has_more_pages(image):
            message = f"`{picture.path.name}` holds several pictures, and only the first prints"
            mend = "save the one that you want as a file of its own."
            problems.warn("picture-pages", message, picture.place, mend)
        # Only decoding finds a file that was cut short.
        if image.format in _SLOW_FORMATS and max(size) > _COPY_SIDE:
            copy = pixels.reduced_copy(image, _COPY_SIDE)
        else:
            pixels.decoded(image, (1, 1))
    raster = Raster(size, load, ink)
    raster.pixels = size[0]
    return raster


def _encoded(image: Image.Image) -> Encoded:
    masks = []
    if image.mode == "RGBA":
        alpha = image.getchannel("A")
        masks = [Stream(lambda: _encoded(alpha))] if alpha.getextrema()[0] != 255 else []
        image = image.convert("RGB")
    colors = "/DeviceGray" if image.mode == "L" else "/DeviceRGB"
    entries = f"/Type /XObject /Subtype /Image /Width {image.width} /Height {image.height}"
    entries += f" /ColorSpace {colors} /BitsPerComponent 8{' /SMask %s' * len(masks)}"
    if image.getcolors(pixels.MOST_FLAT_COLORS):
        return deflated(entries, image.tobytes(), *masks)
    image.save(jpeg := BytesIO(), "JPEG", quality=90, subsampling=0)
    return Encoded(f"{entries} /Filter /DCTDecode", jpeg.getvalue(), tuple(masks))
