"""Objects that a PDF holds once and draws often."""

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
    refers: tuple[pdfdoc.PDFObject, ...] = ()


class Stream(pdfdoc.PDFObject):
    """A stream that is made only when the file is saved, once all its uses are known."""

    def __init__(self, make: Callable[[], Encoded]) -> None:
        self.make = make

    def format(self, document: Any) -> bytes:
        entries, data, refers = self.make()
        entries %= tuple(document.Reference(each).format(document).decode() for each in refers)
        return f"<< {entries} /Length {len(data)} >>\nstream\n".encode() + data + b"\nendstream\n"


def deflated(entries: str, data: bytes, *refers: pdfdoc.PDFObject) -> Encoded:
    return Encoded(f"{entries} /Filter /FlateDecode", zlib.compress(data), refers)


def draw_form(
    canvas: Canvas, key: object, bounds: Rectangle, paint: Callable[[Canvas], None]
) -> None:
    """Draw what `paint` draws, calling it only the first time that the canvas meets `key`."""

    def define(name: str) -> None:
        canvas.beginForm(name)
        paint(canvas)
        form = _end_form(canvas, bounds)
        _register(canvas, name, lambda: form)

    # reportlab sets a page's content aside for a form only if there is some.
    canvas.addLiteral("q")
    _draw(canvas, key, define)
    canvas.addLiteral("Q")


def draw_stream(canvas: Canvas, key: object, make: Callable[[], Encoded]) -> None:
    """Draw a ready-made image or form, which is embedded the first time."""
    _draw(canvas, key, lambda name: _register(canvas, name, make))


def _register(canvas: Any, name: str, make: Callable[[], Encoded]) -> None:
    canvas._doc.Reference(Stream(make), canvas._doc.getXObjectName(name))


def _end_form(canvas: Any, bounds: Rectangle) -> Encoded:
    """In place of `endForm`, whose forms take longer to save than a face takes to draw."""
    document, operators = canvas._doc, "\n".join(canvas._code)
    used = [document.getXObjectName(name) for name in dict.fromkeys(canvas._formsinuse)]
    canvas._restartAccumulators()
    canvas.pop_state_stack()
    document.inObject = None
    x, y, width, height = bounds
    box = f"/BBox [{x:.5f} {y:.5f} {x + width:.5f} {y + height:.5f}]"
    resources = f"/Font %s /XObject << {' '.join(f'/{name} %s' for name in used)} >>"
    entries = f"/Type /XObject /Subtype /Form {box} /Resources << {resources} >>"
    refers = (document.idToObject[name] for name in (pdfdoc.BasicFonts, *used))
    return deflated(entries, operators.encode(), *refers)


def _draw(canvas: Canvas, key: object, define: Callable[[str], object]) -> None:
    names = _NAMES.setdefault(canvas, {})
    if key not in names:
        names[key] = f"face{len(names)}"
        define(names[key])
    canvas.doForm(names[key])
