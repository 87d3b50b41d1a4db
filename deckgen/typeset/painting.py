"""Writing lines as PDF text operators (ISO 32000-1, section 9.4)."""

from collections.abc import Iterable

from reportlab.pdfgen.canvas import Canvas

from .embedding import EmbeddedFonts, fonts_of
from .font import Font
from .icons import icon_operators
from .line import ICON_BOTTOM, ICON_SIZE, Line, Piece
from .operators import fill_color, number, numbers, utf16_hex
from .shaping import Cluster, Glyph

_SLANT = 0.2  # For italics in a font that has none.
_NO_TEXT = "\u200b"  # Readers show a glyph's code if it maps to nothing at all.


def paint(
    canvas: Canvas, lines: Iterable[tuple[Line, float, float]], size: float, color: str
) -> None:
    """Draw lines, each given with the left end of its baseline."""
    text = _TextObject(fonts_of(canvas))
    icons = []
    for line, x, baseline in lines:
        text.lift_pen()
        for piece in line.pieces:
            own_size, own_color = size * piece.scale, piece.look.color or color
            if piece.font is not None:
                text.place(x, baseline, _slant(piece, piece.font))
                text.show(piece, piece.font, own_size, piece.rise * size, own_color)
            elif piece.look.icon:
                y = baseline + piece.rise * size + ICON_BOTTOM * own_size
                icons.append(icon_operators(piece.look.icon, x, y, ICON_SIZE * own_size, own_color))
                text.lift_pen()
            x += piece.width * size
    if operators := [*text.finish(), *icons]:
        canvas.addLiteral("\n".join(operators))


def _slant(piece: Piece, font: Font) -> float:
    return _SLANT if piece.look.cut.italic and not font.italic else 0


class _TextObject:
    """Collects operators, leaving out those that would change nothing."""

    def __init__(self, fonts: EmbeddedFonts) -> None:
        self._fonts = fonts
        self._operators: list[str] = []
        self._shown: list[str] = []  # The operands of the next TJ.
        self._state: dict[str, str] = {"rise": "0 Ts"}
        self._slant: float | None = None
        self._size = 1.0
        self._owed = 0.0  # How far the pen must move before the next glyph, in points.

    def lift_pen(self) -> None:
        self._slant = None

    def place(self, x: float, y: float, slant: float) -> None:
        """Start a piece. Text is extracted best if the pen simply runs on along a line."""
        if slant != self._slant:
            self._emit(f"1 0 {numbers(slant, 1, x, y)} Tm")
            self._slant, self._owed = slant, 0.0

    def show(self, piece: Piece, font: Font, size: float, rise: float, color: str) -> None:
        self._set("color", fill_color(color))
        self._size = size
        for cluster in piece.shaped.clusters:
            several = len(cluster.glyphs) > 1
            if several:
                self._emit(f"/Span <</ActualText <feff{utf16_hex(cluster.text)}>>> BDC")
            for glyph, text in zip(cluster.glyphs, _share_text(cluster), strict=True):
                self._show_glyph(font, glyph, text, rise)
            if several:
                self._emit("EMC")

    def finish(self) -> list[str]:
        self._flush()
        return ["q BT", *self._operators, "ET Q"] if self._operators else []

    def _show_glyph(self, font: Font, glyph: Glyph, text: str, rise: float) -> None:
        size = self._size
        name, code = self._fonts.encode(font, glyph.id, text)
        self._set("font", f"/{name} {number(size)} Tf")
        self._set("rise", f"{number(rise + glyph.y_offset * size)} Ts")
        move = self._owed + glyph.x_offset * size
        if abs(move) > 1e-4:
            self._shown.append(number(-1000 * move / size))
        self._shown.append(f"<{code}>")
        self._owed = (glyph.advance - glyph.x_offset - font.advance(glyph.id)) * size

    def _set(self, setting: str, operator: str) -> None:
        if self._state.get(setting) != operator:
            self._state[setting] = operator
            self._emit(operator)

    def _emit(self, operator: str) -> None:
        self._flush()
        self._operators.append(operator)

    def _flush(self) -> None:
        if self._shown:
            self._operators.append(f"[{''.join(self._shown).replace('><', '')}] TJ")
            self._shown.clear()


def _share_text(cluster: Cluster) -> list[str]:
    """Deal a cluster's characters to its glyphs, for readers that ignore ActualText."""
    count, text = len(cluster.glyphs), cluster.text
    return [
        text[index : index + 1 if index < count - 1 else None] or _NO_TEXT for index in range(count)
    ]
