"""Whatever a part can show as a picture: a file, a QR code or one emoji."""

from itertools import groupby
from math import ceil

from deckgen.diagnostics import Problems
from deckgen.faces.art import Artwork, PictureCache
from deckgen.faces.art.artwork import Margins
from deckgen.faces.colors import Ink
from deckgen.pdf.canvas import Canvas
from deckgen.pdf.units import MM
from deckgen.source.values import Text
from deckgen.typeset import Block, TextStyle, Typesetter

# Below this, an inkjet's dots run together and a tablet's camera cannot focus close enough.
LEAST_MODULE = 0.4 * MM
_QUIET_ZONE = 4  # Modules of white on every side, as ISO/IEC 18004 asks.


class QrCode(Artwork):
    """Black on white in every ink. `modules` is how many squares it is across, margins included."""

    def __init__(self, text: str) -> None:
        import segno

        code = segno.make_qr(text, error="m", encoding="utf-8")
        self._rows = [bytes(row) for row in code.matrix]
        self.modules = len(self._rows) + 2 * _QUIET_ZONE

    def paint(self, canvas: Canvas, width: float, height: float, margins: Margins) -> None:
        bars = []
        for y, row in enumerate(self._rows, _QUIET_ZONE):
            x = _QUIET_ZONE
            for is_dark, run in groupby(row):
                length = len(list(run))
                if is_dark:
                    bars.append(f"{x} {y} {length} 1 re")
                x += length
        # One path, so that no hairline shows between its rows.
        unit = f"{1 / self.modules:.7f}"
        canvas.addLiteral(f"1 g 0 0 1 1 re f 0 g {unit} 0 0 -{unit} 0 1 cm {' '.join(bars)} f")


class LoneEmoji(Artwork):
    """It is set as text, so that it can be searched for and read aloud."""

    def __init__(self, block: Block) -> None:
        self._block = block

    def paint(self, canvas: Canvas, width: float, height: float, margins: Margins) -> None:
        block = self._block
        side = max(block.width, block.height)
        canvas.addLiteral(f"{1 / side:.7f} 0 0 {1 / side:.7f} 0.5 0.5 cm")
        block.draw(canvas, -block.box_width / 2, block.height / 2)


class FacePictures:
    def __init__(self, typesetter: Typesetter, problems: Problems, ink: Ink, language: str) -> None:
        self._typesetter, self._problems = typesetter, problems
        self.files = PictureCache(problems, ink, language)
        self._codes: dict[str, Artwork] = {}

    def emoji(self, emoji: str) -> Artwork:
        style = TextStyle(100, align="center", leading=1.25)
        return LoneEmoji(self._typesetter.set(emoji, style, 200))

    def qr_code(self, text: Text) -> Artwork:
        if text not in self._codes:
            try:
                self._codes[text] = QrCode(str(text))
            except ValueError:
                message = f"these {len(text):,} characters are too many for a QR code"
                self._problems.error("limit", message, text.place, "use a short link to them.")
                return Artwork()
        return self._codes[text]

    def check_qr_code(self, code: QrCode, text: Text, side: float) -> None:
        if side < code.modules * LEAST_MODULE:
            needed = ceil(code.modules * LEAST_MODULE / MM)
            message = f"this QR code may not scan: it has {int(side / MM)} mm, and needs {needed}"
            mend = "use a shorter link, put less on its card, or choose a larger `size:` of card."
            self._problems.warn("small-qr", message, text.place, mend)
