import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pypdf
from reportlab.platypus import Flowable, SimpleDocTemplate, Table

from deckgen.typeset import Typesetter, canvas_maker
from tests.typeset import pdfs
from tests.typeset.pdfs import STYLE


def run_python(code, **environment):
    root = Path(__file__).parents[2]
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=root, env=os.environ | environment)


def test_the_document_describes_itself():
    pdf = pdfs.pdf_drawn_by(lambda canvas: None, "pt_br")
    reader = pypdf.PdfReader(BytesIO(pdf))
    assert reader.root_object["/Lang"] == "pt-BR"
    assert (reader.metadata.title, reader.metadata.creator) == ("Sample", "deckgen")
    assert b"Helvetica" not in pdf
    assert b"ASCII85" not in pdf
    assert b"FlateDecode" in pdf


def test_text_in_a_form():
    block = Typesetter("en").set("In a form", STYLE, 200)

    def draw(canvas):
        canvas.beginForm("card")
        block.draw(canvas, pdfs.LEFT, pdfs.TOP)
        canvas.endForm()
        canvas.doForm("card")

    pdf = pdfs.pdf_drawn_by(draw)
    assert pdfs.pdfium_text(pdf) == pdfs.pypdf_text(pdf) == "In a form"
    assert pdfs.ink_box(pdf) == pdfs.ink_box(pdfs.pdf_of_block(block))


def test_text_in_a_platypus_table():
    class Text(Flowable):
        def draw(self):
            Typesetter("fr").set("Règles", STYLE, 100).draw(self.canv, 0, 0)

    stream = BytesIO()
    maker = canvas_maker(title="Règles du jeu", language="fr")
    SimpleDocTemplate(stream).build([Table([[Text(), ""]], 100)], canvasmaker=maker)
    metadata = pypdf.PdfReader(stream).metadata
    assert (metadata.title, metadata.creator) == ("Règles du jeu", "deckgen")
    assert pdfs.pdfium_text(stream.getvalue()) == "Règles"
    assert pdfs.font_names(stream.getvalue()) == {"NotoSans-Regular"}


def test_text_that_reportlab_writes_itself_still_shows():
    pdf = pdfs.pdf_drawn_by(lambda canvas: canvas.drawString(20, 20, "In a drawing"))
    assert pdfs.pdfium_text(pdf) == "In a drawing"


def test_one_canvas_leaves_no_trace_on_the_next():
    typesetter = Typesetter("en")
    pdfs.pdf_of_block(typesetter.set("**Other** text", STYLE, 560))
    assert pdfs.pdf_of_block(typesetter.set("Same", STYLE, 560)) == pdfs.pdf_of("Same")


def test_markup_loads_no_dictionary():
    code = "import sys, deckgen.typeset as t; t.plain_text(':pill:'); print(*sys.modules)"
    assert not {b"pyphen", b"budoux"} & set(run_python(code).split())


def test_bytes_do_not_depend_on_the_hash_seed():
    code = (
        "import sys; from tests.typeset.pdfs import *;"
        r"sys.stdout.buffer.write(pdf_of('a **b** :pill: \u0628 \u76f4', folders=[FONTS]))"
    )
    assert run_python(code, PYTHONHASHSEED="1") == run_python(code, PYTHONHASHSEED="2")
