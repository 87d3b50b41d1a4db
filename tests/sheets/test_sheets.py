"""What is on a sheet, and in its PDF."""

import re
from collections import Counter
from io import BytesIO

import numpy as np
import pytest
from pypdf import PdfReader

from deckgen.diagnostics import UsageError
from tests.sheets.kits import Kit, deck_from, dotted_kit, numbered_deck
from tests.sheets.paper import pages, texts


def printed(pdf):
    return Counter(int(n) for text in texts(pdf) for n in re.findall(r"Front (\d+)\.", text))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("size", "capacity"),
    [("poker", 8), ("3.5 x 5 in", 4), ("mini", 16), ("tarot", 4)],
)
def test_cards_to_a_sheet(paper, size, capacity):
    front = pages(dotted_kit(17, size, paper=paper)["cards.pdf"], 2)[0]
    assert len(front.faces("front")) == capacity


def test_every_copy_is_in_the_pdf_and_the_plan_agrees():
    kit = Kit(numbered_deck(7, copies=3))
    assert printed(kit["cards.pdf"]) == dict.fromkeys(range(1, 8), 3)
    assert len(texts(kit["cards.pdf"])) == 6
    assert (kit.files["cards.pdf"].cards, kit.files["cards.pdf"].sheets) == (21, 3)


@pytest.mark.parametrize(
    ("choices", "path", "setting", "mode", "sides"),
    [
        ({"duplex": "long"}, "cards.pdf", "flip on long edge", "/DuplexFlipLongEdge", 4),
        ({"duplex": "short"}, "cards.pdf", "flip on short edge", "/DuplexFlipShortEdge", 4),
        ({"duplex": "none"}, "cards.pdf", "one side only", "/Simplex", 2),
        ({"duplex": "fold"}, "cards.pdf", "Fold on the dashes", "/Simplex", 3),
        ({"manual": True}, "cards-fronts.pdf", "flip on long edge by hand", "/Simplex", 2),
    ],
)
def test_the_margin_and_the_print_dialog_agree(choices, path, setting, mode, sides):
    pdf = dotted_kit(9, **choices)[path]
    assert len(texts(pdf)) == sides
    for words in ("Sheet 1 of", "Probe", "Print at 100% on A4", setting, "ruler must be"):
        assert words in texts(pdf)[0]
    preferences = PdfReader(BytesIO(pdf)).viewer_preferences
    assert (preferences["/PrintScaling"], preferences["/Duplex"]) == ("/None", mode)


def test_a_set_flips_as_its_deck_says_unless_told_otherwise():
    deck = numbered_deck(1, more="flip: short\n")
    assert "flip on short edge" in texts(Kit(deck)["cards.pdf"])[0]
    assert "flip on long edge" in texts(Kit(deck, duplex="long")["cards.pdf"])[0]


@pytest.mark.parametrize(
    ("paper", "label", "length"), [("a4", "100 mm", 100), ("letter", "4 in", 101.6)]
)
def test_the_ruler_is_as_long_as_it_says(paper, label, length):
    pdf = dotted_kit(1, paper=paper)["cards.pdf"]
    assert f"must be {label}" in texts(pdf)[0]
    dark = pages(pdf, 6)[0].pixels.max(axis=2) < 128
    runs = (np.diff(np.flatnonzero(~column)).max() - 1 for column in dark.T)
    assert max(runs) / 6 == pytest.approx(length, abs=0.4)


def test_eight_cards_take_eight_cuts_whose_marks_meet_the_cards_edges():
    page = pages(dotted_kit(8)["cards.pdf"], 6)[0]

    def marks(start, way):
        spots = [np.array(start) + np.array(way) * step / 6 for step in range(-800, 800)]
        spots = [spot for spot in spots if (abs(spot) < (94.3, 135)).all()]
        return sorted({round(spot @ way) for spot in spots if max(page.color(spot)) < 200})

    assert marks((0, 132), (1, 0)) == marks((0, -132), (1, 0)) == [-89, 0, 89]
    for x in (-94, 94):
        assert marks((x, 0), (0, 1)) == pytest.approx([-127, -63.5, 0, 63.5, 127], abs=0.5)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("duplex", "margin"), [("long", 5), ("fold", 5), ("short", 12)])
def test_nothing_is_printed_where_the_printer_cannot_reach(paper, duplex, margin):
    pdf = dotted_kit(8, paper=paper, duplex=duplex, margin=margin)["cards.pdf"]
    assert min(page.clear_border() for page in pages(pdf)[:2]) > margin - 0.35


def test_two_builds_give_identical_bytes():
    first, second = (Kit(numbered_deck(9), manual=True, tables=2, box=True) for _ in range(2))
    assert len(paths := [*first.files, *first.extras]) == 6
    assert [first[path] for path in paths] == [second[path] for path in paths]


def test_one_sided_cards_name_their_pile_if_backs_differ():
    deck = deck_from(
        "title: Piles\ncards:\n"
        "  a: {title: Alpha, copies: 2, back: {title: Genes}}\n"
        "  b: {title: Beta, copies: 2, back: {title: Genes}}\n"
        "  c: {title: Gamma, copies: 2, back: {title: Goals}}\n"
        "  d: {title: Delta, copies: 2, back: {title: Goals}}\n"
    )
    [sheet] = texts(Kit(deck, duplex="none")["cards.pdf"])
    assert (sheet.lower().count("genes"), sheet.lower().count("goals")) == (4, 4)
    assert "genes" not in texts(Kit(deck)["cards.pdf"])[0].lower()


def test_each_table_starts_a_sheet_and_only_its_fronts_are_marked():
    pdf = Kit(numbered_deck(3), tables=3)["cards.pdf"]
    assert printed(pdf) == {1: 3, 2: 3, 3: 3}
    assert [re.search(r"Table (\d)", text)[1] for text in texts(pdf)] == list("112233")
    sides = [page.pixels[40:-40, 45:-45] for page in pages(pdf)]
    assert (sides[0] != sides[2]).any()
    assert (sides[1] == sides[3]).all()


@pytest.mark.parametrize(
    ("only", "tables", "expected"),
    [
        ("c2", 1, {2: 1}),
        ("c2:3, c4,c4", 1, {2: 3, 4: 2}),
        ("c1", 3, {1: 3}),
        (["c1@2", "c3:2@6"], 1, {1: 1, 3: 2}),
    ],
)
def test_reprints_share_one_sheet(only, tables, expected):
    kit = Kit(numbered_deck(4, copies=5), only=only, tables=tables)
    assert printed(kit["cards.pdf"]) == expected
    assert kit.files["cards.pdf"].sheets == 1
    assert not kit.extras


def test_a_reprint_bears_the_same_table_mark_as_the_lost_card():
    deck = numbered_deck(1)
    lost = pages(Kit(deck, tables=3)["cards.pdf"])[2].pixels[40:-40, 45:-45]
    for request, same in (("c1@2", True), ("c1@3", False)):
        reprint = pages(Kit(deck, only=request)["cards.pdf"])[0].pixels[40:-40, 45:-45]
        assert (reprint == lost).all() == same


@pytest.mark.parametrize(
    ("only", "mend"),
    [
        ("c11", "did you mean `c1`"),
        ("c1:0", "from 1 to 999"),
        ("c1@3", "from 1 to 2"),
        ("c1:x", "c1:3@2"),
    ],
)
def test_bad_reprints(only, mend):
    with pytest.raises(UsageError, match=mend):
        Kit(numbered_deck(2), only=only, tables=2)


@pytest.mark.parametrize("duplex", ["long", "fold"])
def test_a_size_that_cannot_fit_says_what_would(duplex):
    kit = dotted_kit(1, "190 x 260 mm", duplex=duplex)
    [problem] = kit.problems.diagnostics
    assert (problem.severity, kit.files) == ("error", {})
    width, height = map(int, re.search(r"(\d+) x (\d+) mm or less", problem.mend).groups())
    assert dotted_kit(1, f"{width} x {height} mm", duplex=duplex).files
    assert not dotted_kit(1, f"{width + 2} x {height + 2} mm", duplex=duplex).files
    if duplex == "long":
        assert "`--paper a3`" in problem.mend
        assert dotted_kit(1, "190 x 260 mm", paper="a3").files
