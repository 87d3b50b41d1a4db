"""Writing lines as PDF text operators (ISO 32000-1, section 9.4)."""

from collections.abc import Iterable

from reportlab.pdfgen.canvas import Canvas

from deckgen.pdf.fonts import EmbeddedFonts, fonts_of
from deckgen.pdf.operators import fill_color, number, numbers
from deckgen.typeset.font import Font
from deckgen.typeset.icons import icon_operators
from deckgen.typeset.line import ICON_BOTTOM, ICON_SIZE, Line, Piece
from deckgen.typeset.shaping import Shaped

_SLANT = 0.2  # For italics in a font that has none.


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
            if piece.shaped is not None:
                text.place(x, baseline, _slant(piece, piece.shaped.font))
                text.show(piece, piece.shaped, own_size, own_color)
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
        self._state: dict[str, str] = {}
        self._slant: float | None = None
        self._owed = 0.0  # How far the pen must move before the next glyph, in points.

    def lift_pen(self) -> None:
        self._slant = None

    def place(self, x: float, y: float, slant: float) -> None:
        """Start a piece. Text is extracted best if the pen simply runs on along a line."""
        if slant != self._slant:
            self._emit(f"1 0 {numbers(slant, 1, x, y)} Tm")
            self._slant, self._owed = slant, 0.0

    def show(self, piece: Piece, shaped: Shaped, size: float, color: str) -> None:
        self._set("color", fill_color(color))
        font, font_size = shaped.font, number(size)
        rise = round(piece.rise / piece.scale * font.units_per_em)
        encode, selected = self._fonts.encoder(font, rise, piece.right_to_left), None
        for name, code, kerning in map(encode, shaped.clusters):
            if name != selected:
                self._set("font", f"/{name} {font_size} Tf")
                selected = name
            if self._owed:
                self._shown.append(number(-1000 * self._owed / size))
            self._shown.append(code)
            self._owed = kerning * size / font.units_per_em

    def finish(self) -> list[str]:
        self._flush()
        return ["q BT", *self._operators, "ET Q"] if self._operators else []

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
