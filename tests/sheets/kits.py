"""Small decks, and the PDFs that are printed from them."""

from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.drawing import BLEED, Drawing
from deckgen.faces.faces import Faces
from deckgen.pdf.units import MM
from deckgen.sheets.extras import extras
from deckgen.sheets.options import choose_printing
from deckgen.sheets.plan import plan_sheets
from deckgen.sheets.write import write_sheets
from deckgen.typeset import Typesetter

DOT_RADIUS, DOT_REACH = 2.5, 6.5
DOTS = {"centre": (0, 0), "up": (0, DOT_REACH), "right": (DOT_REACH, 0)}

typesetter = cache(Typesetter)


@cache
def deck_from(text):
    with TemporaryDirectory() as folder:
        (Path(folder) / "deck.yaml").write_text(text, encoding="utf-8")
        return load_deck(folder)


def numbered_deck(count, size="poker", copies=1, more=""):
    """Cards `c1`, `c2`… titled `Front 1.`, `Front 2.`…"""
    cards = [f"  c{n}: {{title: Front {n}., copies: {copies}}}\n" for n in range(1, count + 1)]
    return deck_from(f"title: Probe\nsize: {size}\n{more}cards:\n{''.join(cards)}")


def dot_color(number, side, dot):
    """With no blue, so that no blend at an edge can be mistaken for it."""
    return number, 10 + 100 * (side == "back") + 30 * list(DOTS).index(dot), 0


def ground_color(number, side):
    return 3 * number, 150 if side == "back" else 50, 250


class DottedFaces(Faces):
    """Each face has its own colours, and dots that show its centre, its top and its right."""

    def front(self, card, *, show_pile=False):
        return self._dotted(card, "front")

    def back(self, card):
        return self._dotted(card, "back")

    def _dotted(self, card, side):
        width, height = (length * MM for length in self.wording.deck.sets[0].size_mm)
        number = int(card.id[1:])

        def paint(canvas):
            canvas.setFillColorRGB(*(part / 255 for part in ground_color(number, side)))
            canvas.rect(-BLEED, -BLEED, width + 2 * BLEED, height + 2 * BLEED, 0, 1)
            for dot, (x, y) in DOTS.items():
                canvas.setFillColorRGB(*(part / 255 for part in dot_color(number, side, dot)))
                canvas.circle(width / 2 + x * MM, height / 2 + y * MM, DOT_RADIUS * MM, 0, 1)

        return Drawing(width, height, (paint,))


class Kit:
    """`kit[path]` is a PDF's bytes. `choices` are the command line's options."""

    def __init__(self, deck, faces=Faces, catalogue=None, ink="color", **choices):
        self.options, self.problems = choose_printing(**{"paper": "a4", **choices}), Problems()
        wording = Wording(deck, catalogue)
        self.faces = faces(wording, typesetter(wording.catalogue.language), self.problems, ink)
        files = plan_sheets(deck, self.options, self.problems)
        self.files = {file.path: file for file in files}
        self.extras = {e.path: e for e in extras(self.faces, files, self.options, self.problems)}

    def __getitem__(self, path):
        stream = BytesIO()
        if path in self.files:
            write_sheets(self.files[path], self.faces, stream)
        else:
            self.extras[path].write(stream)
        return stream.getvalue()

    @property
    def codes(self):
        return [diagnostic.code for diagnostic in self.problems.diagnostics]


def dotted_kit(count, size="poker", **choices):
    return Kit(numbered_deck(count, size), DottedFaces, **choices)
