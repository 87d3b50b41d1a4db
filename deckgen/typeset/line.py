"""A line of shaped text, and the operators that draw it (ISO 32000-1, section 9.4).

Its lengths are in ems of the block's size, so a line suits any size.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.fonts import EmbeddedFonts, fonts_of
from deckgen.pdf.glyphs import Cluster, Glyph
from deckgen.pdf.operators import fill_color, number, numbers
from deckgen.pdf.typeface import Font
from deckgen.typeset.font_files import bundled_font
from deckgen.typeset.icons import icon_operators
from deckgen.typeset.inline import CAP_HEIGHT, Inline
from deckgen.typeset.runs import RunStyle
from deckgen.typeset.shaping import Shaped

ICON_SIZE = 1.1
ICON_BOTTOM = (CAP_HEIGHT - ICON_SIZE) / 2
_ICON_INK = ICON_BOTTOM + 0.1, ICON_BOTTOM + ICON_SIZE - 0.1  # Its square includes a margin.
_INLINE_INK = -0.24, 0.9  # What reaches further than this is given room of its own.
_SLANT = 0.2  # For italics in a font that has none.
_RISES = {"none": 0.0, "sub": -0.14, "super": 0.36}


class Fragment(NamedTuple):
    """The part of a run that lies on one line."""

    shaped: Shaped | None  # None for a drawing.
    style: RunStyle
    script: str
    right_to_left: bool

    @property
    def scale(self) -> float:
        return 1.0 if self.style.shift == "none" else 0.7

    @property
    def rise(self) -> float:
        return _RISES[self.style.shift]

    @property
    def width(self) -> float:
        if self.style.inline:
            return self.style.inline.width * self.scale
        return (self.shaped.width if self.shaped else ICON_SIZE) * self.scale

    @property
    def ink(self) -> tuple[float, float]:
        bottom, top = self.shaped.ink if self.shaped else _ICON_INK
        if inline := self.style.inline:
            bottom, top = max(inline.bottom, _INLINE_INK[0]), min(inline.top, _INLINE_INK[1])
        return bottom * self.scale + self.rise, top * self.scale + self.rise


@dataclass(frozen=True, slots=True)
class Line:
    fragments: tuple[Fragment, ...]  # From left to right.
    width: float
    length: int  # In characters.
    ends_word: bool = False  # Whether a space or a line break has been dropped at its end.
    room_above: float = 0.0
    room_below: float = 0.0

    @property
    def ink_top(self) -> float:
        return max((fragment.ink[1] for fragment in self.fragments), default=0)

    @property
    def ink_bottom(self) -> float:
        return min((fragment.ink[0] for fragment in self.fragments), default=0)


def room_for(fragments: Iterable[Fragment]) -> tuple[float, float]:
    """What a line needs above and below it, besides its leading, for a tall formula."""
    above = below = 0.0
    for fragment in fragments:
        if inline := fragment.style.inline:
            if inline.top > _INLINE_INK[1]:
                above = max(above, inline.top - 0.8)
            if inline.bottom < _INLINE_INK[0]:
                below = max(below, -inline.bottom - 0.12)
    return above, below


def paint(
    canvas: Canvas,
    lines: Iterable[tuple[Line, float, float]],
    size: float,
    color: str,
    *,
    spaced: bool = False,
) -> None:
    """Draw lines, each given with the left end of its baseline.

    `spaced` keeps the space that ends a line, without which a screen reader joins two words.
    """
    text = _TextObject(fonts_of(canvas))
    icons = []
    inlines = []
    for line, x, baseline in lines:
        text.lift_pen()
        for fragment in line.fragments:
            own_size, own_color = size * fragment.scale, fragment.style.color or color
            if fragment.shaped is not None:
                text.place(x, baseline, _slant(fragment, fragment.shaped.font))
                text.show(fragment, fragment.shaped, own_size, own_color)
            elif inline := fragment.style.inline:
                inlines.append((inline, x, baseline + fragment.rise * size, own_size, own_color))
                if inline.text:
                    text.place(x, baseline, 0)
                    text.hide(inline, own_size)
                else:
                    text.lift_pen()
            elif fragment.style.icon:
                y = baseline + fragment.rise * size + ICON_BOTTOM * own_size
                icons.append(
                    icon_operators(fragment.style.icon, x, y, ICON_SIZE * own_size, own_color)
                )
                text.lift_pen()
            x += fragment.width * size
        if spaced and line.ends_word and line.fragments:
            text.place(x, baseline, 0)
            text.space(size)
    if operators := [*text.finish(), *icons]:
        canvas.addLiteral("\n".join(operators))
    for inline, x, y, own_size, own_color in inlines:
        inline.draw(canvas, x, y, own_size, own_color)


def _slant(fragment: Fragment, font: Font) -> float:
    return _SLANT if fragment.style.cut.italic and not font.italic else 0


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
        """Start a fragment. Text is extracted best if the pen simply runs on along a line."""
        if slant != self._slant:
            self._emit(f"1 0 {numbers(slant, 1, x, y)} Tm")
            self._slant, self._owed = slant, 0.0

    def show(self, fragment: Fragment, shaped: Shaped, size: float, color: str) -> None:
        self._set("color", fill_color(color))
        font, font_size = shaped.font, number(size)
        rise = round(fragment.rise / fragment.scale * font.units_per_em)
        encode, selected = self._fonts.encoder(font, rise, fragment.right_to_left), None
        for name, code, kerning in map(encode, shaped.clusters):
            if name != selected:
                self._set("font", f"/{name} {font_size} Tf")
                selected = name
            if self._owed:
                self._shown.append(number(-1000 * self._owed / size))
            self._shown.append(code)
            self._owed = kerning * size / font.units_per_em

    def space(self, size: float) -> None:
        font = bundled_font("NotoSans-Regular")
        glyph = Glyph(font.shaper.get_nominal_glyph(ord(" ")), 0, 0, 0)
        name, code, _ = self._fonts.encoder(font, 0, False)(Cluster(" ", (glyph,)))
        self._set("font", f"/{name} {number(size)} Tf")
        self._shown.append(code)

    def hide(self, inline: Inline, size: float) -> None:
        """Lay a drawing's text over it unseen, to be searched, copied and read aloud."""
        font = bundled_font("NotoSans-Regular")
        # Poppler reads no more than about 60 units of UTF-16 from one glyph.
        parts = [inline.text[at : at + 30] for at in range(0, len(inline.text), 30)]
        advance = round(inline.width * font.units_per_em / len(parts))
        # Off the baseline by a hair, a glyph is embedded with the advance that it is given.
        glyph = Glyph(font.shaper.get_nominal_glyph(ord("l")), 0, 1, advance)
        self._emit("3 Tr")
        for part in parts:
            name, code, _ = self._fonts.encoder(font, 0, False)(Cluster(part, (glyph,)))
            self._set("font", f"/{name} {number(size)} Tf")
            self._shown.append(code)
        self._emit("0 Tr")
        self.lift_pen()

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
