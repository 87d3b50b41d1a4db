"""Objects that a PDF holds once and draws often. All use of reportlab's internals is here."""

import zlib
from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

Rectangle = tuple[float, float, float, float]  # Left, bottom, width, height.

_NAMES: WeakKeyDictionary[Canvas, dict[object, str]] = WeakKeyDictionary()


class Encoded(NamedTuple):
    """A stream's dictionary and data. Each `%s` in `entries` stands for one of `refers`."""

    entries: str
    data: bytes
    refers: tuple["Stream", ...] = ()


class Stream(pdfdoc.PDFObject):
    """A stream that is made only when the file is saved, once all its uses are known."""

    def __init__(self, make: Callable[[], Encoded]) -> None:
        self.make = make

    def format(self, document: Any) -> bytes:
        entries, data, refers = self.make()
        entries %= tuple(document.Reference(each).format(document).decode() for each in refers)
        return f"<< {entries} /Length {len(data)} >>\nstream\n".encode() + data + b"\nendstream\n"


def deflated(entries: str, data: bytes, *refers: Stream) -> Encoded:
    return Encoded(f"{entries} /Filter /FlateDecode", zlib.compress(data), refers)


def draw_form(
    canvas: Canvas, key: object, bounds: Rectangle, paint: Callable[[Canvas], None]
) -> None:
    """Draw what `paint` draws, calling it only the first time that the canvas meets `key`."""

    def define(name: str) -> None:
        x, y, width, height = bounds
        canvas.beginForm(name, x, y, x + width, y + height)  # type: ignore[arg-type]
        paint(canvas)
        canvas.endForm()

    # reportlab sets a page's content aside for a form only if there is some.
    canvas.addLiteral("q")
    _draw(canvas, key, define)
    canvas.addLiteral("Q")


def draw_stream(canvas: Canvas, key: object, make: Callable[[], Encoded]) -> None:
    """Draw a ready-made image or form, which is embedded the first time."""
    document: Any = canvas._doc  # type: ignore[attr-defined]
    _draw(canvas, key, lambda name: document.Reference(Stream(make), document.getXObjectName(name)))


def _draw(canvas: Canvas, key: object, define: Callable[[str], object]) -> None:
    names = _NAMES.setdefault(canvas, {})
    if key not in names:
        names[key] = f"face{len(names)}"
        define(names[key])
    canvas.doForm(names[key])
