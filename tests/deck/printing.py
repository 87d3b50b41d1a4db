"""Build a table, and read each card back from the real PDF."""

import re
import unicodedata

import pypdfium2

import deckgen


def squeezed(text):
    """Without what wrapping and shaping may add or drop."""
    return re.sub(r"[\s\xad\x02\ufffe\u2066-\u2069]", "", unicodedata.normalize("NFKC", str(text)))


class Printed:
    """`fronts` and `backs` hold all the words on those pages."""

    def __init__(self, deck, folder, **options):
        self.kit = deckgen.build(deck, out=folder / "kit", paper="a4", **options)
        self.warnings = "\n".join(f"{each.message} | {each.mend}" for each in self.kit.diagnostics)
        self.count = sum(file.cards for file in self.kit.files)
        self.fronts = self.backs = self.everything = ""
        for file in self.kit.files:
            for number, page in enumerate(pypdfium2.PdfDocument(file.data)):
                words = squeezed(page.get_textpage().get_text_range())
                self.everything += words
                if file.cards and number % 2 and file.flip != "none":
                    self.backs += words
                elif file.cards:
                    self.fronts += words

    def has(self, side, *texts):
        # Lines of cards that stand side by side may be read in any order.
        words = [word for text in texts for word in text.split()]
        assert not [w for w in words if squeezed(w) not in getattr(self, side)], getattr(self, side)

    def lacks(self, side, *texts):
        assert not [text for text in texts if squeezed(text) in getattr(self, side)]
