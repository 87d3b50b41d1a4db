"""A picture that can be drawn at any size."""

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.forms import Rectangle

# How far to go on past the left, bottom, right and top, as shares of the picture's own size.
Margins = tuple[float, float, float, float]
NO_MARGINS = 0.0, 0.0, 0.0, 0.0


class BadPicture(Exception):
    """`line` and `column` are in the picture's own file, if it is text."""

    def __init__(self, message: str, mend: str, line: int = 0, column: int = 1) -> None:
        super().__init__(message)
        self.message, self.mend, self.line, self.column = message, mend, line, column


class Artwork:
    """As it is, this draws nothing: it stands in for a picture whose fault has been reported."""

    aspect = 1.0
    # Across, for a picture that can blur.
    pixels: int | None = None

    def draw(self, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
        """Draw it whole, as large as fits the box, and centred."""
        frame = self.frame((x, y, width, height), cover=False)
        self._draw_at(canvas, frame, frame)

    def cover(self, canvas: Canvas, area: Rectangle, reach: Rectangle) -> None:
        """Fill `area`, cropping what must be, and extend its edges as far as `reach`."""
        self._draw_at(canvas, self.frame(area, cover=True), reach)

    def frame(self, area: Rectangle, cover: bool) -> Rectangle:
        """Where the whole picture lies when it fits inside an area, or covers it."""
        x, y, width, height = area
        across = (max if cover else min)(width, height * self.aspect)
        up = across / self.aspect
        return x + (width - across) / 2, y + (height - up) / 2, across, up

    def paint(self, canvas: Canvas, width: float, height: float, margins: Margins) -> None:
        """Paint it in the unit square, which will print `width` by `height` points."""

    def _draw_at(self, canvas: Canvas, frame: Rectangle, clip: Rectangle) -> None:
        x, y, width, height = frame
        if min(width, height) < 0.1:
            return
        margins = (
            max(0, (x - clip[0]) / width),
            max(0, (y - clip[1]) / height),
            max(0, (clip[0] + clip[2] - x - width) / width),
            max(0, (clip[1] + clip[3] - y - height) / height),
        )
        window = " ".join(f"{number:.3f}" for number in clip)
        canvas.addLiteral(f"q {window} re W n {width:.3f} 0 0 {height:.3f} {x:.3f} {y:.3f} cm")
        self.paint(canvas, width, height, margins if max(margins) > 1e-6 else NO_MARGINS)
        canvas.addLiteral("Q")
