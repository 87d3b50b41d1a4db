"""What is left of each page on a printer that loses 12.7 mm at both ends and 6.35 at the sides."""

from io import BytesIO

import numpy as np
import pypdfium2
import pytest

from deckgen.sheets.calibration import write_calibration
from tests.sheets.kits import Kit, dotted_kit, ground_color, numbered_deck
from tests.sheets.paper import POINTS_PER_MM, pages, texts

LOST = np.array([6.35, 12.7])
SIZES = {"poker": (63.5, 88.9), "3.5 x 5 in": (88.9, 127)}
FINE = 8


def blanked(page):
    across, down = np.ceil(LOST * page.pixels.shape[1::-1] / page.size).astype(int)
    for band in (np.s_[:down], np.s_[-down:], np.s_[:, :across], np.s_[:, -across:]):
        page.pixels[band] = 255
    return page


def area(page, low, high):
    """The pixels between two corners."""
    (left, bottom), (right, top) = page.pixel(np.array(low)), page.pixel(np.array(high))
    return page.pixels[top : bottom + 1, left : right + 1]


def trims(page, size):
    for number, (centre, up) in page.faces("front").items():
        half = np.array(SIZES[size][:: 1 if abs(up[1]) > 0.5 else -1]) / 2
        yield number, centre - half, centre + half


def marks_on(page, axis, at):
    """The middle of each black stroke, 1.5 to 10 mm long, that lies along a cut."""
    low, high = 0.5 - page.size / 2, page.size / 2 - 0.5
    low[axis], high[axis] = at - 0.15, at + 0.15
    black = (area(page, low, high).max(axis=2) < 70).any(axis=1 - axis)
    starts, ends = np.flatnonzero(np.diff(black, prepend=0, append=0)).reshape(-1, 2).T / FINE
    return ((starts + ends) / 2)[(ends - starts >= 1.5) & (ends - starts <= 10)]


def assert_words_survive(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text, size = page.get_textpage(), np.array(page.get_size()) / POINTS_PER_MM
            boxes = np.array([text.get_rect(n) for n in range(text.count_rects())]) / POINTS_PER_MM
            assert (boxes[:, :2] >= LOST).all() and (boxes[:, 2:] <= size - LOST).all()


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize(
    ("size", "choices", "count"),
    [
        ("poker", {"duplex": "long"}, 8),
        ("poker", {"duplex": "short"}, 8),
        ("poker", {"duplex": "none"}, 8),
        ("poker", {"manual": True}, 8),
        ("poker", {"duplex": "fold"}, 4),
        ("poker", {"margin": 8}, 8),
        ("3.5 x 5 in", {"duplex": "short"}, 4),
        ("3.5 x 5 in", {"duplex": "fold"}, 2),
        ("3.5 x 5 in", {"margin": 8}, 4),
    ],
)
def test_a_sheet_keeps_its_cards_marks_captions_and_ruler(paper, size, choices, count):
    kit = dotted_kit(count, size, paper=paper, **choices)
    pdf = kit[next(iter(kit.files))]
    front = blanked(pages(pdf, FINE)[0])
    cards = list(trims(front, size))
    assert len(cards) == count
    for number, low, high in cards:
        # All of the card is there. Only its very corners and edges may bear a mark.
        for inset in ((0.6, 2.3), (2.3, 0.6)):
            inside = area(front, low + inset, high - inset)
            assert ((inside == ground_color(number, "front")).all(axis=2))[:8].all()
            assert inside.max(axis=2).min() > 0 and inside.min(axis=2).max() < 250
        for axis in (0, 1):
            for at in (low[axis], high[axis]):
                marks = marks_on(front, axis, at)
                assert len(marks) >= 2 and np.ptp(marks) > 80
    assert "ruler must be" in texts(pdf)[0]
    assert_words_survive(pdf)
    inked = front.pixels.max(axis=2) < 128
    lines = [line for line in (*inked, *inked.T) if line.sum() > 20 * FINE]
    longest = max(np.diff(np.flatnonzero(~line)).max() - 1 for line in lines) / FINE
    stated = texts(pdf)[0].split("must be ")[1].split()
    length = int(stated[0]) * (25.4 if stated[1].startswith("in") else 1)
    assert longest == pytest.approx(length, abs=0.4)


@pytest.mark.parametrize(
    "choices", [{}, {"bleed": 0, "paper": "a3"}, {"duplex": "fold"}, {"margin": 8}]
)
def test_a_cut_that_strays_a_millimetre_meets_no_crop_mark(choices):
    front = pages(dotted_kit(8, **choices)["cards.pdf"], FINE)[0]
    for _, low, high in trims(front, "poker"):
        assert not (area(front, low - 1.1, high + 1.1).max(axis=2) < 9).any()


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_other_pages_lose_nothing(paper):
    kit = Kit(numbered_deck(12, copies=10), paper=paper, manual=True, tables=2, box=True)
    test_sheet = BytesIO()
    write_calibration(paper, "long", test_sheet)
    assert len(kit.extras) == 3
    for pdf in (test_sheet.getvalue(), *(kit[path] for path in kit.extras)):
        for page in pages(pdf, 4):
            whole = page.pixels.copy()
            assert (blanked(page).pixels == whole).all()


def test_tabloid():
    pdf = dotted_kit(16, paper="tabloid", duplex="none")["cards.pdf"]
    [page] = pages(pdf)
    assert page.size == pytest.approx([279.4, 431.8])
    assert len(page.faces("front")) == 16
    assert "on Tabloid" in texts(pdf)[0] and "4 in" in texts(pdf)[0]
