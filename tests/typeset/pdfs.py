"""Real PDFs of set text, and what readers find in them."""

from io import BytesIO
from pathlib import Path

import pypdf
import pypdfium2
from PIL import ImageOps

from deckgen.typeset import TextStyle, Typesetter, new_canvas

FONTS = Path(__file__).parent / "fonts"
PAGE = (600, 200)
LEFT, TOP = 20, 180
STYLE = TextStyle(12)
SCALE = 4


def pdf_drawn_by(draw, language="en"):
    stream = BytesIO()
    canvas = new_canvas(stream, PAGE, title="Sample", language=language)
    draw(canvas)
    canvas.showPage()
    canvas.save()
    return stream.getvalue()


def pdf_of_block(block):
    return pdf_drawn_by(lambda canvas: block.draw(canvas, LEFT, TOP))


def pdf_of(text, language="en", style=STYLE, width=560, folders=()):
    return pdf_of_block(Typesetter(language, folders).set(text, style, width))


def pdfium_text(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].get_textpage().get_text_range().replace("\r\n", "\n")


def pypdf_text(pdf):
    return pypdf.PdfReader(BytesIO(pdf)).pages[0].extract_text().strip()


def left_to_right(pdf):
    """A line's characters in the order in which they stand on the page."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0].get_textpage()
        indices = sorted(range(page.count_chars()), key=lambda index: page.get_charbox(index)[0])
        return "".join(page.get_text_range(index, 1) for index in indices).replace(" ", "")


def fonts_in(pdf):
    fonts = pypdf.PdfReader(BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    return [font.get_object() for font in fonts]


def font_names(pdf):
    return {(font.get("/BaseFont") or font["/Name"]).split("+")[-1] for font in fonts_in(pdf)}


def picture(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].render(scale=SCALE).to_pil().convert("RGB")


def ink_box(pdf):
    """Left, bottom, right and top of everything drawn, in points."""
    left, top, right, bottom = ImageOps.invert(picture(pdf)).getbbox()
    return left / SCALE, PAGE[1] - bottom / SCALE, right / SCALE, PAGE[1] - top / SCALE


def color_at(pdf, x, y):
    return picture(pdf).getpixel((round(x * SCALE), round((PAGE[1] - y) * SCALE)))


def lines_of(block):
    """The text of each line of a left-to-right block."""
    return [
        "".join(
            c.text
            for fragment in line.fragments
            if fragment.shaped
            for c in fragment.shaped.clusters
        )
        for line in block.lines
    ]
