"""Real booklets of a deck, and what a reader finds in them."""

from dataclasses import dataclass
from functools import cache, partial
from io import BytesIO
from pathlib import Path

import pypdfium2

from deckgen.booklet.context import KitFacts
from deckgen.booklet.documents import write_guide, write_reference, write_rules
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Faces
from deckgen.faces.fonts import typesetter_for
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.plan import plan_sheets

POND = Path(__file__).parent / "pond"
FONTS = Path(__file__).parents[1] / "typeset" / "fonts"
WRITERS = {
    "rules": write_rules,
    "folded": partial(write_rules, folded=True),
    "reference": write_reference,
    "guide": write_guide,
}
bundled = cache(load_deck)


@dataclass
class Written:
    pdf: bytes
    sheets: int
    diagnostics: tuple

    @property
    def pages(self):
        with pypdfium2.PdfDocument(self.pdf) as document:
            texts = [page.get_textpage().get_text_range() for page in document]
        return [" ".join(text.replace("\ufffe", "-").split()) for text in texts]

    @property
    def text(self):
        return " ".join(self.pages)

    def pictures(self, scale=1):
        with pypdfium2.PdfDocument(self.pdf) as document:
            return [page.render(scale=scale).to_pil().convert("RGB") for page in document]

    def boxes(self, words, page=0):
        """Left, bottom, right and top of the first letter of each use of these words."""
        with pypdfium2.PdfDocument(self.pdf) as document:
            text = document[page].get_textpage()
            search = text.search(words, match_case=True)
            return [text.get_charbox(start) for start, _ in iter(search.get_next, None)]


def write(deck, document="rules", *, catalogue=None, ink="color", facts=None, **options):
    problems, printing, stream = Problems(), PrintOptions(**options), BytesIO()
    wording = Wording(deck, catalogue)
    typesetter = typesetter_for(deck, wording.catalogue.language)
    # What does not fit on a card is not the booklet's concern.
    faces = Faces(wording, typesetter, Problems(), ink)
    kit = KitFacts(printing, plan_sheets(deck, printing, problems), **(facts or {}))
    sheets = WRITERS[document](faces, kit, problems, stream)
    return Written(stream.getvalue(), sheets, problems.diagnostics)


def pond(folder, changes=(), **templates):
    """A copy of the sample deck, with texts replaced and with templates of its own."""
    source = (POND / "deck.yaml").read_text("utf-8")
    for old, new in dict(changes).items():
        assert old in source
        source = source.replace(old, new)
    (folder / "deck.yaml").write_text(source, "utf-8")
    for name, text in templates.items():
        path = folder / "templates" / "booklet" / f"{name}.md.j2"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return load_deck(folder)
