"""A deck's pictures, each opened once, with their faults reported where they are named."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path

from deckgen.deck.model import Picture
from deckgen.diagnostics import Place, Problems, SourceFile
from deckgen.faces.art.artwork import Artwork, BadPicture
from deckgen.faces.art.svg_document import read_svg
from deckgen.faces.art.svg_shapes import NotPlain, plain_shapes
from deckgen.faces.art.vector import Vector
from deckgen.faces.colors import Ink

MAX_SVG_BYTES = 10_000_000
BLURRY_DPI = 120
_NOTICEABLE_CROP = 0.05


class PictureCache:
    def __init__(self, problems: Problems, ink: Ink) -> None:
        self._problems, self._ink = problems, ink
        self._opened: dict[Path, Artwork] = {}

    def get(self, picture: Picture) -> Artwork:
        if picture.path not in self._opened:
            self._opened[picture.path] = Artwork()
            with self._reporting(picture):
                self._opened[picture.path] = self._open(picture)
        return self._opened[picture.path]

    def check_use(self, picture: Picture, width: float, height: float, cover: bool) -> None:
        """Warn if the picture will look wrong in a box of this size."""
        art, name = self.get(picture), picture.path.name
        _, _, across, up = art.frame((0, 0, width, height), cover)
        if type(art) is Artwork or not across:
            return
        if art.pixels and art.pixels < across / 72 * BLURRY_DPI:
            message = f"`{name}` will print blurry: it is only {art.pixels} pixels wide"
            mend = f"use one at least {ceil(across / 72 * 300)} pixels wide, or an SVG."
            self._problems.warn("blurry", message, picture.place, mend)
        if (lost := 1 - width * height / (across * up)) > _NOTICEABLE_CROP:
            message = f"`{name}` is not the shape of its place, so {lost:.0%} of it is cut off"
            mend = f"crop it yourself, to {ceil(width / 0.24)} × {ceil(height / 0.24)} pixels."
            self._problems.warn("cropped", message, picture.place, mend)

    def _open(self, picture: Picture) -> Artwork:
        # Pillow and svglib take longer to import than most decks take to draw.
        if picture.path.suffix.lower() != ".svg":
            from deckgen.faces.art.raster import open_raster

            return open_raster(picture, self._ink)
        with picture.path.open("rb") as stream:
            data = stream.read(MAX_SVG_BYTES + 1)
        if len(data) > MAX_SVG_BYTES:
            message = f"is larger than the limit of {MAX_SVG_BYTES // 10**6} MB for an SVG"
            raise BadPicture(message, "export it as a PNG.")
        svg = read_svg(data)
        try:
            return Vector(plain_shapes(svg), svg.view_box, self._ink)
        except NotPlain:
            from deckgen.faces.art.svg_fallback import render_svg

            art = render_svg(svg, self._ink)
        if svg.has_text:
            message = f"the words in `{picture.path.name}` print in a plain font, untranslated"
            mend = "turn them into outlines (in Inkscape: Path, Object to Path), or remove them."
            self._problems.warn("picture-text", message, picture.place, mend)
        return art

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
            if bad.line:
                text = picture.path.read_bytes().decode(errors="replace").replace("\r\n", "\n")
                place = Place(SourceFile(picture.path, text), bad.line, bad.column)
            self._problems.error("picture", f"the picture `{name}` {bad.message}", place, bad.mend)
