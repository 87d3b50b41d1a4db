"""Canvases that write the same bytes on every build and list only embedded fonts."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject
from reportlab.pdfgen.textobject import PDFTextObject

from deckgen.language import Language

__all__ = [
    "Canvas",
    "EmbeddingCanvas",
    "canvas_maker",
    "new_canvas",
    "preset_printing",
    "rounded_path",
]

_DUPLEX_MODES = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


def new_canvas(
    stream: BinaryIO, page_size: tuple[float, float], *, title: str, language: str
) -> Canvas:
    """A canvas that writes a PDF to `stream` when it is saved."""
    return EmbeddingCanvas(stream, page_size, title, language)


def canvas_maker(*, title: str, language: str) -> Callable[..., Canvas]:
    """The same canvas for platypus: `document.build(story, canvasmaker=canvas_maker(...))`."""

    def make(stream: BinaryIO, pagesize: tuple[float, float], **_: object) -> Canvas:
        return new_canvas(stream, pagesize, title=title, language=language)

    return make


def preset_printing(canvas: Any, flip: str | None, *, right_to_left: bool = False) -> None:
    """Fill in the print dialog (ISO 32000-1, section 12.2). Any other `flip` means one side."""
    preferences = {
        "PrintScaling": PDFName("None"),
        "Duplex": PDFName(_DUPLEX_MODES.get(flip or "", "Simplex")),
        "PickTrayByPDFSize": "true",
        **({"Direction": PDFName("R2L")} if right_to_left else {}),
    }
    # setViewerPreference refuses the tray, and leaves the file's version too low.
    canvas._doc.Catalog.ViewerPreferences = PDFDictionary(preferences)
    canvas._doc._pdfVersion = (1, 7)


@lru_cache(maxsize=256)
def rounded_path(width: float, height: float, radius: float) -> PDFPathObject:
    """Reportlab is slow to spell numbers, and most sizes recur."""
    path = PDFPathObject()
    path.roundRect(0, 0, width, height, radius)
    return path


class EmbeddingCanvas(Canvas):
    """Selects reportlab's own fonts only once something is written in them.

    Every page, table cell and drawing selects Helvetica or Times, which would be listed in the
    PDF without being embedded. Print shops reject such files.
    """

    def __init__(
        self, stream: BinaryIO, page_size: tuple[float, float], title: str, language: str
    ) -> None:
        rl_config.useA85 = 0  # It adds a quarter to every stream, and has no switch on the canvas.
        tag = Language.parse(language).tag
        super().__init__(stream, page_size, invariant=1, pageCompression=1, lang=tag)
        self.title = title
        self.setAuthor("")
        self.setSubject("")

    def save(self) -> None:
        # Not earlier, because platypus writes its own defaults over a new canvas's.
        self.setTitle(self.title)
        self.setCreator("deckgen")
        super().save()

    def _make_preamble(self) -> None:
        self._preamble = "1 0 0 1 0 0 cm"  # An empty form would get a sample drawing.

    def setFont(self, psfontname: str, size: float, leading: float | None = None) -> None:
        self._fontname, self._fontsize = psfontname, size
        self._leading = size * 1.2 if leading is None else leading

    def beginText(self, *args: Any, **options: Any) -> PDFTextObject:
        super().setFont(self._fontname, self._fontsize, self._leading)
        return super().beginText(*args, **options)

    def drawString(self, x: float, y: float, text: str, *args: Any, **options: Any) -> None:
        if text:  # A table draws its empty cells.
            super().drawString(x, y, text, *args, **options)
