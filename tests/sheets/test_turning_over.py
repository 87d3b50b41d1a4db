"""Every back lies behind its own front, the same way up."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.kits import dotted_kit, ground_color
from tests.sheets.paper import Printer, assert_aligned, pages

PAPERS = ["a4", "letter", "legal", "a3"]
FLIPS = ["long", "short"]


def tenths(least, most):
    return st.integers(least * 10, most * 10).map(lambda n: n / 10)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("flip", FLIPS)
@pytest.mark.parametrize(("count", "sheets"), [(1, 1), (8, 1), (13, 2)])
def test_poker_cards(paper, flip, count, sheets):
    sides = pages(dotted_kit(count, paper=paper, duplex=flip)["cards.pdf"])
    assert len(sides) == 2 * sheets
    assert_aligned(Printer(flip).errors(sides[::2], sides[1::2]), count)


def test_the_wrong_flip_is_noticed_by_these_tests():
    with pytest.raises(AssertionError):
        assert_aligned(Printer("short").duplex_errors(dotted_kit(8, duplex="long")["cards.pdf"]), 8)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    paper=st.sampled_from(PAPERS),
    size=st.tuples(tenths(20, 170), tenths(20, 170)),
    count=st.integers(1, 30),
    flip=st.sampled_from(FLIPS),
    offset=st.tuples(tenths(-10, 10), tenths(-10, 10)),
    bleed=tenths(0, 5),
    gutter=tenths(0, 8),
)
def test_any_sheet(paper, size, count, flip, offset, bleed, gutter):
    # Large cards go one to a sheet, and a few sheets of them prove as much as thirty.
    count = min(count, int(100_000 / (size[0] * size[1])))
    kit = dotted_kit(
        count,
        "{} x {} mm".format(*size),
        paper=paper,
        duplex=flip,
        offset="{},{}".format(*offset),
        bleed=bleed,
        gutter=gutter,
    )
    sides = pages(kit["cards.pdf"])
    assert all(page.size[0] < page.size[1] for page in sides)
    printer = Printer(flip, drift=(-offset[0], -offset[1]))
    assert_aligned(printer.errors(sides[::2], sides[1::2]), count)
    for page in sides[::2]:
        assert_whole(page, "front", size, beyond=0)


def assert_whole(page, side, size, beyond):
    """Each card shows its own colour up to every edge."""
    for number, (centre, up) in page.faces(side).items():
        up = np.round(up)
        right = np.array([up[1], -up[0]])
        for way, length in ((right, size[0]), (-right, size[0]), (up, size[1]), (-up, size[1])):
            clear_of_the_dots = 5 * way[::-1]
            spot = centre + way * (length / 2 + beyond - 0.7) + clear_of_the_dots
            assert page.color(spot) == ground_color(number, side)


def test_with_a_gutter_every_card_has_its_own_bleed():
    front, back = pages(dotted_kit(5, gutter=6, bleed=3)["cards.pdf"])[:2]
    assert front.faces("front") and back.faces("back")
    assert_whole(front, "front", (63.5, 88.9), beyond=3)
    assert_whole(back, "back", (63.5, 88.9), beyond=3)


def test_a_part_filled_sheet_has_bleed_all_round_and_no_more():
    for page, side in zip(pages(dotted_kit(3)["cards.pdf"]), ("front", "back"), strict=True):
        inked = np.count_nonzero(page.pixels[..., 2] == 250) + np.count_nonzero(
            (page.pixels[..., 2] == 0) & (page.pixels[..., 1] > 0)
        )
        # An L of three cards, grown by 3 mm.
        area = (2 * 88.9 + 6) * (63.5 + 6) + (88.9 + 6) * 63.5
        assert inked / 9 == pytest.approx(area, rel=0.02), side


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", ["poker", "poker landscape", "mini", "3.5 x 5 in"])
def test_folding_puts_each_back_behind_its_front(paper, size):
    sheets = pages(dotted_kit(5, size, paper=paper, duplex="fold")["cards.pdf"])
    centres = np.array([centre for centre, _ in sheets[0].faces("front").values()])
    backs = np.array([centre for centre, _ in sheets[0].faces("back").values()])
    upright_fold = centres[:, 0].max() < 0 < backs[:, 0].min()
    assert_aligned(Printer("long" if upright_fold else "short").errors(sheets, sheets), 5)
    along = np.array([0, 1] if upright_fold else [1, 0])
    dashes = {sheets[0].color(along * step / 2) for step in range(-20, 20)}
    assert len(dashes) > 1


@pytest.mark.parametrize("flip", FLIPS)
@pytest.mark.parametrize("marked_on_top", [True, False])
@pytest.mark.parametrize("driver_prints_last_page_first", [True, False])
def test_turning_by_hand_works_however_the_printer_stacks(
    flip, marked_on_top, driver_prints_last_page_first
):
    kit = dotted_kit(17, duplex=flip, manual=True, offset="2,-1")
    order = -1 if driver_prints_last_page_first else 1
    printed = pages(kit["cards-fronts.pdf"])[::order]
    tray = printed if marked_on_top else printed[::-1]
    backs = pages(kit["cards-backs.pdf" if marked_on_top else "cards-backs-reversed.pdf"])[::order]
    assert_aligned(Printer(flip, drift=(-2, 1)).errors(tray, backs), 17)
