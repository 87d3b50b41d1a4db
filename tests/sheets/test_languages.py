"""Every page survives longer translations and right-to-left text."""

import re
from io import BytesIO

import numpy as np
import pytest

from deckgen.diagnostics import DeckError
from deckgen.messages import Catalogue, Translated
from deckgen.sheets.calibration import write_calibration
from tests.sheets.kits import DottedFaces, Kit, numbered_deck
from tests.sheets.paper import Printer, assert_aligned, pages, texts

ALPHABETS = {"el": "αβγδεζηθικλμνξοπρστυφχψωάέ", "ar": "ابتثجحخدذرزسشصضطظعغفقكلمنه"}


class Pseudo(Catalogue):
    """Writes each of the tool's words in another alphabet, 35% longer."""

    def form(self, message, count):
        text, alphabet = super().form(message, count), ALPHABETS[self.language]

        def translate(match):
            word = match[0].lower()
            if word.startswith("{"):
                return match[0]
            longer = (word * 2)[: round(len(word) * 1.35)]
            return "".join(alphabet[ord(letter) - ord("a")] for letter in longer)

        return re.sub(r"\{.*?\}|[A-Za-z]+", translate, text)


def english_words(pdf):
    return set(re.findall(r"[A-Za-z]{2,}", " ".join(texts(pdf))))


@pytest.mark.parametrize("language", ALPHABETS)
@pytest.mark.parametrize(
    "choices",
    [
        {"paper": "letter", "manual": True, "duplex": "short", "tables": 11, "box": True},
        {"paper": "a4", "duplex": "fold", "margin": 20, "box": True},
        {"paper": "a4", "manual": True, "margin": 20},
    ],
)
@pytest.mark.parametrize("size", ["poker", "tarot"])
def test_every_page_fits_and_is_translated(language, choices, size):
    kit = Kit(numbered_deck(9, size), DottedFaces, Pseudo(language), **choices)
    typed = {"Letter", "cards", "fronts", "backs", "reversed", "pdf", "only"}
    for path in [*kit.files, *kit.extras]:
        pdf = kit[path]
        assert english_words(pdf) <= typed, path
        assert "…" not in texts(pdf)[0], path


@pytest.mark.parametrize("language", ALPHABETS)
def test_the_calibration_sheet_too(language):
    stream = BytesIO()
    write_calibration("letter", "short", stream, Pseudo(language))
    command = "deckgen calibrate printer NAME duplex FLIP offset long short Letter"
    assert english_words(stream.getvalue()) <= set(command.split())
    assert min(page.clear_border() for page in pages(stream.getvalue())) > 5


def test_right_to_left_mirrors_the_checklist_and_keeps_backs_aligned():
    kits = [Kit(numbered_deck(3), DottedFaces, Pseudo(code), tables=2) for code in ALPHABETS]
    headings = [pages(kit["inventory.pdf"])[0].pixels[:75] for kit in kits]
    greek, arabic = (np.nonzero(heading.max(axis=2) < 100)[1].mean() for heading in headings)
    assert greek < 315 < arabic
    sides = pages(kits[1]["cards.pdf"])
    assert_aligned(Printer("long").errors(sides[:1], sides[1:2]), 3)


def test_words_with_no_room_are_an_error():
    catalogue = Catalogue("de", {"sheets.caption.long": Translated(("Bitte drucken. " * 40,))})
    with pytest.raises(DeckError, match="on a sheet does not fit"):
        Kit(numbered_deck(1), DottedFaces, catalogue)["cards.pdf"]
