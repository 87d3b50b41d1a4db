"""A deck's pictures, each opened once, with their faults reported where they are named."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from os.path import commonpath
from pathlib import Path

from deckgen.deck.model import Picture
from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.faces.art.artwork import Artwork, BadPicture
from deckgen.faces.art.bleed import Trimmed
from deckgen.faces.art.svg_document import Svg, read_svg
from deckgen.faces.art.svg_shapes import NotPlain, plain_shapes
from deckgen.faces.art.vector import Vector
from deckgen.faces.colors import Ink
from deckgen.pdf.units import MM

BLURRY_DPI = 120
_NOTICEABLE_CROP = 0.05


class PictureCache:
    def __init__(self, problems: Problems, ink: Ink, language: str = "en") -> None:
        self._problems, self._ink, self._language = problems, ink, language
        self._opened: dict[Path | bytes, Artwork] = {}

    def get(self, picture: Picture) -> Artwork:
        source = picture.data or picture.path
        if source not in self._opened:
            self._opened[source] = Artwork()
            with self._reporting(picture):
                self._opened[source] = self._open(picture)
        art = self._opened[source]
        return art if type(art) is Artwork else Trimmed(art, picture.bleed_mm)

    def check_use(self, picture: Picture, width: float, height: float, cover: bool) -> None:
        """Warn if the picture will look wrong in a box of this size."""
        art, name = self.get(picture), picture.path.name
        _, _, across, up = art.frame((0, 0, width, height), cover)
        if not isinstance(art, Trimmed) or not across:
            return
        bleed = art.bleed(width, height) if cover else 0
        width, height = width + 2 * bleed, height + 2 * bleed
        if bleed and not picture.bleed_mm:
            message = f"`{name}` is the size of a card with bleed, so its outer {bleed / MM:.1f} mm"
            mend = f"say `image_bleed: {bleed / MM:.1f} mm` beside `image:`, or 0 to print it all."
            self._problems.warn("own-bleed", f"{message} lie past the cut", picture.place, mend)
        elif picture.bleed_mm and not cover:
            message = f"`{name}` prints whole, with its bleed, as it does not fill the card"
            mend = "choose `layout: image`, or remove `image_bleed`."
            self._problems.warn("own-bleed", message, picture.place, mend)
        if art.pixels and art.pixels < across / 72 * BLURRY_DPI:
            message = f"`{name}` will print blurry: it is only {art.pixels} pixels wide"
            mend = f"use one at least {ceil(across / 72 * 300)} pixels wide, or an SVG."
            self._problems.warn("blurry", message, picture.place, mend)
        if (lost := 1 - width * height / (across * up)) > _NOTICEABLE_CROP:
            message = f"`{name}` is not the shape of its place, so {lost:.0%} of it is cut off"
            mend = f"crop it yourself, to {ceil(width / 0.24)} × {ceil(height / 0.24)} pixels."
            self._problems.warn("cropped", message, picture.place, mend)

    def _open(self, picture: Picture) -> Artwork:
        # Pillow takes longer to import than most decks take to draw.
        if picture.path.suffix.lower() != ".svg":
            from deckgen.faces.art.raster import open_raster

            return open_raster(picture, self._ink, self._problems)
        svg = read_svg(picture.data or picture.path)
        try:
            return Vector(plain_shapes(svg), svg.view_box, self._ink)
        except NotPlain:
            return self._rendered(picture, svg)

    def _rendered(self, picture: Picture, svg: Svg) -> Artwork:
        from PIL.Image import Image

        from deckgen.faces.art.raster import Raster
        from deckgen.faces.art.svg_render import SvgRendering

        name = picture.path.name
        rendering = SvgRendering(svg, picture.path, _home(picture), self._language)
        for difference, mend in rendering.differences.items():
            self._problems.warn("picture-differs", f"`{name}` {difference}", picture.place, mend)

        def load(size: tuple[int, int]) -> Image:
            try:
                return rendering.load(size)
            except BadPicture as bad:  # At a poster's size, it may pass a limit after all.
                message = f"the picture `{name}` {bad.message}"
                raise failure("picture", message, picture.place, bad.mend) from None

        return Raster(rendering.size, load, self._ink)

    @contextmanager
    def _reporting(self, picture: Picture) -> Iterator[None]:
        name = picture.path.name
        try:
            yield
        except OSError as error:
            message = f"the picture `{name}` cannot be read: {error.strerror}"
            self._problems.error("unreadable", message, picture.place, "check its permissions.")
        except BadPicture as bad:
            place = picture.place
            if bad.line and not picture.data:
                text = picture.path.read_bytes().decode(errors="replace").replace("\r\n", "\n")
                place = Place(SourceFile(picture.path, text), bad.line, bad.column)
            self._problems.error("picture", f"the picture `{name}` {bad.message}", place, bad.mend)


def _home(picture: Picture) -> Path | None:
    """The folder that holds both a picture and the file that names it: the deck's, or one in it."""
    if picture.data:
        return None
    home = Path(commonpath([picture.path.resolve(), picture.place.file.path.resolve()]))
    return home if home.is_dir() else home.parent
