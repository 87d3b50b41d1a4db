"""What goes wrong with other card tools."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from deckgen.deck.load import load_deck
from deckgen.diagnostics import DeckError, Problems, UsageError
from deckgen.sheets.options import choose_printing
from deckgen.sheets.plan import plan_sheets
from tests.sheets.kits import Kit, deck_from, dotted_kit, numbered_deck
from tests.sheets.paper import Printer, assert_aligned, pages, texts


def test_backs_that_a_printer_puts_4_mm_off_can_be_corrected():
    printer = Printer("long", drift=(3, -2.5))
    assert min(printer.duplex_errors(dotted_kit(8)["cards.pdf"]).values()) > 3.5
    assert_aligned(printer.duplex_errors(dotted_kit(8, offset="-3,2.5")["cards.pdf"]), 8)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_no_card_gets_the_back_of_another(flip):
    kit = dotted_kit(37, "mini", duplex=flip)
    assert_aligned(Printer(flip).duplex_errors(kit["cards.pdf"]), 37)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("size", ["poker landscape", "tarot landscape", "5 x 3.5 in"])
def test_landscape_cards_work_with_either_flip(flip, size):
    pdf = dotted_kit(5, size, duplex=flip)["cards.pdf"]
    assert_aligned(Printer(flip).duplex_errors(pdf), 5)
    for page in PdfReader(BytesIO(pdf)).pages:
        assert page.mediabox.width < page.mediabox.height
        assert page.rotation == 0


def test_backs_keep_their_places_when_only_some_cards_have_their_own():
    def back_page(own):
        cards = "".join(
            f"  c{n}: {{title: Card {n}{', back: {title: Special}' if n in own else ''}}}\n"
            for n in range(1, 7)
        )
        return pages(Kit(deck_from(f"title: Mixed\ncards:\n{cards}"))["cards.pdf"])[1]

    plain, mixed = back_page(()), back_page((3,))
    fronts = pages(dotted_kit(6)["cards.pdf"])[0].faces("front")
    changed = []
    for number, (centre, _) in fronts.items():
        column, row = mixed.pixel(Printer("long").behind(centre))
        card = slice(row - 85, row + 85), slice(column - 125, column + 125)
        assert mixed.pixels[card].std() > 5
        if (mixed.pixels[card] != plain.pixels[card]).any():
            changed.append(number)
    assert changed == [3]


def test_letter_is_never_silently_a4(monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    pdf = dotted_kit(1, paper=None)["cards.pdf"]
    reader = PdfReader(BytesIO(pdf))
    assert [float(side) for side in reader.pages[0].mediabox] == pytest.approx([0, 0, 612, 792])
    assert reader.viewer_preferences["/PickTrayByPDFSize"].value is True
    assert all("on Letter" in text for text in texts(pdf))
    with pytest.raises(UsageError, match="did you mean `letter`"):
        choose_printing(paper="us-letter")


def test_a_class_set_is_small_enough_for_a_library_printer():
    deck = load_deck("viral")
    one, six = (Kit(deck, tables=tables)["cards.pdf"] for tables in (1, 6))
    assert len(PdfReader(BytesIO(six)).pages) == 180
    assert len(six) < 1_000_000
    assert len(six) - len(one) < 150 * 1_500


@pytest.mark.parametrize(
    ("choices", "mend"),
    [
        ({"tables": 99}, "50,000. Use `--tables 2` or fewer"),
        ({"tables": 99, "only": "c1", "box": True}, "`--tables 2` or fewer"),
        ({"tables": 99, "only": "c1:999"}, "limit of 50,000"),
        ({"only": ["c1:999"] * 100_000}, "limit of 50,000"),
        ({"only": "c1:1000"}, "from 1 to 999"),
    ],
)
def test_a_kit_too_large_to_print_is_refused(choices, mend):
    with pytest.raises(UsageError, match=mend):
        plan_sheets(numbered_deck(20, copies=1000), choose_printing(**choices), Problems())


@pytest.mark.parametrize(
    ("choices", "cards"), [({"tables": 2}, 40_000), ({"tables": 99, "only": "c1"}, 99)]
)
def test_a_large_deck_prints_within_the_limit(choices, cards):
    (file,) = plan_sheets(numbered_deck(20, copies=1000), choose_printing(**choices), Problems())
    assert file.cards == cards


def test_a_letter_missing_from_a_margin_is_traced_to_where_it_was_typed():
    deck = deck_from("cards:\n  a: {title: A}\ntitle: Made in 東京\n")
    with pytest.raises(DeckError) as raised:
        Kit(deck)["cards.pdf"]
    (error,) = raised.value.diagnostics
    assert (error.code, error.place.line, error.place.column) == ("missing-glyph", 3, 16)


def test_backs_that_differ_share_their_pattern():
    cards = "".join(f"  c{n}: {{title: Q, back: {{text: Answer {n}}}}}\n" for n in range(40))
    assert len(Kit(deck_from(f"title: Quiz\ncards:\n{cards}"))["cards.pdf"]) < 130_000
