"""Make decks, draw their faces into real PDFs, and read those back."""

from functools import cache
from io import BytesIO
from textwrap import dedent

import numpy as np
import pypdfium2
import pypdfium2.raw

from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Faces, typesetter_for
from deckgen.pdf.units import MM
from deckgen.typeset import new_canvas

PIXELS_PER_MM = 4

bundled = cache(load_deck)


class Studio:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")

    def faces(self, text, **options):
        self.write("deck.yaml", f"title: Test\n{dedent(text).strip()}\n")
        return faces_of(load_deck(self.folder), **options)

    def picture_card(self, name, layout="image", **options):
        return self.faces(f"cards:\n  one: {{layout: {layout}, image: {name}}}", **options)


def faces_of(deck, ink="color", catalogue=None):
    wording = Wording(deck, catalogue)
    faces = Faces(wording, typesetter_for(deck, wording.catalogue.language), Problems(), ink)
    faces.check()
    return faces


def front(faces, card="one", **options):
    return faces.front(faces.wording.deck.by_id[card], **options)


def back(faces, card="one"):
    return faces.back(faces.wording.deck.by_id[card])


def problems(faces):
    """Each problem's code, file and line."""
    return [(d.code, d.place.file.path.name, d.place.line) for d in faces.problems.diagnostics]


def pdf_of(*drawings, margin=0, table=None):
    """A page for each drawing."""
    canvas = new_canvas(stream := BytesIO(), (1, 1), title="Test", language="en")
    for drawing in drawings:
        canvas.setPageSize((drawing.width + 2 * margin, drawing.height + 2 * margin))
        canvas.translate(margin, margin)
        drawing.draw(canvas, table=table)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def pages(pdf):
    """Each page as rows of RGB pixels."""
    with pypdfium2.PdfDocument(pdf) as document:
        images = [page.render(PIXELS_PER_MM / MM).to_pil().convert("RGB") for page in document]
    return [np.asarray(image).astype(int) for image in images]


def pixels(drawing, **options):
    return pages(pdf_of(drawing, **options))[0]


def at(page, x_mm, y_mm):
    """The colour at a point, measured from the top left."""
    return tuple(page[int(y_mm * PIXELS_PER_MM), int(x_mm * PIXELS_PER_MM)])


def ink_share(page):
    return 1 - page.mean() / 255


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def words(drawing, **options):
    return texts(pdf_of(drawing, **options))[0]


def letters(drawing, **options):
    """Each character, its size, and its left, bottom, right and top in millimetres."""
    with pypdfium2.PdfDocument(pdf_of(drawing, **options)) as document:
        page = document[0].get_textpage()
        return [
            (text, pypdfium2.raw.FPDFText_GetFontSize(page, n), *(v / MM for v in box))
            for n in range(page.count_chars())
            if (text := page.get_text_range(n, 1).strip()) and (box := page.get_charbox(n))
        ]
