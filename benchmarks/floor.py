"""The least that prints plain cards: bare reportlab, one form for each design, eight to a sheet.

python benchmarks/floor.py DESIGNS CARDS FILE.pdf
"""

import sys
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

FONTS = Path(__file__).parent.parent / "deckgen/typeset/data/fonts"
WIDTH, HEIGHT = 63.5 * mm, 88.9 * mm


def words(design: int) -> tuple[str, str]:
    return f"Card {design}", f"Gain {design} points, then pass a card to the player on your left."


def copies(design: int, designs: int, cards: int) -> int:
    return len(range(design, cards, designs))


def draw_face(canvas: Canvas, name: str, title: str, text: str) -> None:
    canvas.beginForm(name, 0, 0, WIDTH, HEIGHT)
    canvas.setFillColorRGB(0.15, 0.31, 0.56)
    canvas.rect(0, HEIGHT - 45, WIDTH, 45, stroke=0, fill=1)
    canvas.setFillColorRGB(1, 1, 1)
    canvas.setFont("Titles", 16)
    canvas.drawCentredString(WIDTH / 2, HEIGHT - 30, title)
    canvas.setFillColorRGB(0, 0, 0)
    canvas.setFont("Text", 11)
    for number, line in enumerate(simpleSplit(text, "Text", 11, WIDTH - 24)):
        canvas.drawCentredString(WIDTH / 2, HEIGHT / 2 - 14 * number, line)
    canvas.endForm()


def main(designs: int, cards: int, path: str) -> None:
    registerFont(TTFont("Titles", FONTS / "Rubik-ExtraBold.ttf"))
    registerFont(TTFont("Text", FONTS / "NotoSans-Regular.ttf"))
    canvas = Canvas(path, A4, invariant=1)
    draw_face(canvas, "back", "Plain cards", "")
    for design in range(designs):
        draw_face(canvas, f"front{design}", *words(design))
    fronts = [f"front{n}" for n in range(designs) for _ in range(copies(n, designs, cards))]
    left, bottom = (A4[0] - 2 * HEIGHT) / 2, (A4[1] - 4 * WIDTH) / 2
    for start in range(0, cards, 8):
        sheet = fronts[start : start + 8]
        for names in (sheet, ["back"] * len(sheet)):
            for slot, name in enumerate(names):
                canvas.saveState()
                canvas.translate(left + (slot % 2 + 1) * HEIGHT, bottom + slot // 2 * WIDTH)
                canvas.rotate(90)
                canvas.doForm(name)
                canvas.restoreState()
            canvas.showPage()
    canvas.save()


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
