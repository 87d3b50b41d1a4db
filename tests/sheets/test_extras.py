"""The steps for turning paper, the checklist and the boxes."""

import re

import numpy as np
import pytest

from deckgen.sheets.box import plan_boxes
from tests.sheets.kits import Kit, deck_from, numbered_deck
from tests.sheets.paper import pages, texts


def test_a_plain_kit_has_no_extras():
    assert Kit(numbered_deck(9)).extras == {}


@pytest.mark.parametrize(("count", "flip"), [(9, "long"), (1, "short")])
def test_the_steps_name_the_edge_and_exactly_the_files_that_exist(count, flip):
    kit = Kit(numbered_deck(count), manual=True, duplex=flip)
    [steps] = texts(kit["manual-steps.pdf"])
    assert set(re.findall(r"[\w-]+\.pdf", steps)) == set(kit.files)
    assert f"over its {flip} edge" in steps
    instructions = [file.instruction(kit.faces.wording) for file in kit.files.values()]
    assert "manual-steps.pdf" in instructions[0]
    assert f"over its {flip} edge" in instructions[1]


def test_the_checklist_has_every_card_for_every_table():
    kit = Kit(numbered_deck(50, copies=3), tables=12)
    sheets = texts(kit["inventory.pdf"])
    assert len(sheets) == kit.extras["inventory.pdf"].sheets == 4
    for half, tables in ((sheets[:2], "1 2 3 4 5 6 7 8 9 10"), (sheets[2:], "11 12")):
        assert all(f"Copies {tables} " in sheet for sheet in half)
        rows = re.findall(r"Front (\d+)\. c(\d+) (\d+)", " ".join(half))
        assert rows == [(str(n), str(n), "3") for n in range(1, 51)]


def test_a_set_may_not_take_the_name_of_another_file():
    deck = deck_from(
        "title: Clash\nsets: {Inventory: {size: mini}}\n"
        "cards:\n  a: {title: A}\n  b: {title: B, set: Inventory}\n"
    )
    assert Kit(deck).codes == []
    assert Kit(deck, tables=2).codes == ["file-name-taken"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_printed_box_holds_120_cards(paper):
    kit = Kit(numbered_deck(12, copies=10), paper=paper, box=True, ink="mono")
    [page] = pages(kit["cards-box.pdf"], 6)
    assert page.clear_border() > 4.8
    # The net lies sideways. Between its cut and its folds are the tab and the four walls.
    column = page.pixel(np.zeros(2))[0]
    body = page.pixels[:, column - 200 : column + 200].max(axis=2) < 200
    rows = np.flatnonzero(np.maximum(body[1:], body[:-1]).mean(axis=1) > 0.45)
    walls = [gap for gap in np.diff(rows) / 6 if gap > 2][::-1]
    width, depth = 63.5 + 2, 120 * 0.32 + 2
    assert walls == pytest.approx([9, width, depth, width, depth], abs=0.6)


def test_each_table_gets_as_many_boxes_as_its_cards_need():
    kit = Kit(numbered_deck(7, copies=33), box=True, tables=2)
    sheets = texts(kit["cards-box.pdf"])
    assert len(sheets) == kit.extras["cards-box.pdf"].sheets == 4
    labels = [
        (re.search(r"Table (\d)", text)[1], *re.search(r"Box (\d) of 2 · (\d+)", text).groups())
        for text in sheets
    ]
    assert labels == [("1", "1", "116"), ("1", "2", "115"), ("2", "1", "116"), ("2", "2", "115")]


@pytest.mark.parametrize("size", ["20 x 20 mm", "mini", "tarot landscape", "square", "3.5 x 5 in"])
@pytest.mark.parametrize("copies", [1, 90])
def test_boxes_of_any_shape_close_and_fit_the_page(size, copies):
    deck = deck_from(
        f"title: A long name for a box\nsize: {size}\ncards:\n  a: {{copies: {copies}, title: A}}"
    )
    kit = Kit(deck, box=True, tables=2, paper="letter")
    assert pages(kit["cards-box.pdf"], 2)[0].clear_border() > 4.6
    net = plan_boxes(deck.sets[0], kit.options, kit.problems).net
    tab, overlap = net.glued
    assert tab.width < net.depth and overlap.height >= 7
    assert net.notch < net.tuck.height


def test_a_box_that_cannot_fit_says_what_would():
    deck = numbered_deck(1, "150 x 200 mm")
    kit = Kit(deck, box=True)
    assert (kit.extras, kit.codes) == ({}, ["box-too-big"])
    assert "--paper a3" in kit.problems.diagnostics[0].mend
    assert "cards-box.pdf" in Kit(deck, box=True, paper="a3").extras
