import json
from pathlib import Path

import pypdfium2

STORED = Path(__file__).parent / "stored"


def stored_json(name):
    return json.loads((STORED / name).read_bytes())


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        pages = [page.get_textpage().get_text_range() for page in document]
    return " ".join(" ".join(pages).split())
