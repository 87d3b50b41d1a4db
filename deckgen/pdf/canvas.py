"""Canvases that write the same bytes on every build and list only embedded fonts."""

from collections.abc import Callable
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from deckgen.language import Language


def new_canvas(
    stream: BinaryIO, page_size: tuple[float, float], *, title: str, language: str
) -> Canvas:
    """A canvas that writes a PDF to `stream` when it is saved."""
    return _Canvas(stream, page_size, title, language)


def canvas_maker(*, title: str, language: str) -> Callable[..., Canvas]:
    """The same canvas for platypus: `document.build(story, canvasmaker=canvas_maker(...))`."""

    def make(stream: BinaryIO, pagesize: tuple[float, float], **_: object) -> Canvas:
        return new_canvas(stream, pagesize, title=title, language=language)

    return make


class _Canvas(Canvas):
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
        self._title = title
        self.setAuthor("")
        self.setSubject("")

    def save(self) -> None:
        # Not earlier, because platypus writes its own defaults over a new canvas's.
        self.setTitle(self._title)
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
