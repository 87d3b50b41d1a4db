"""The bundled decks, as they print."""

from itertools import combinations

import numpy as np
import pytest

from deckgen.faces.drawing import BLEED
from deckgen.messages import Catalogue, Translated
from deckgen.typeset import plain_text
from tests.faces.studio import (
    PIXELS_PER_MM,
    back,
    bundled,
    faces_of,
    front,
    ink_share,
    letters,
    pages,
    pdf_of,
    pixels,
    texts,
    words,
)

SCIENCE = ["viral", "biotech"]


@pytest.mark.parametrize("name", SCIENCE)
def test_every_word_of_every_card_is_in_the_pdf(name):
    deck = bundled(name)
    faces = faces_of(deck)
    assert faces.problems.diagnostics == ()
    for card, text in zip(deck.cards, texts(pdf_of(*map(faces.front, deck.cards))), strict=True):
        for markup in vars(faces.wording.face(card, card.front)).values():
            assert "".join(plain_text(markup).split()) in text.replace(" ", "").replace("\x02", "-")


@pytest.mark.parametrize("name", SCIENCE)
def test_a_language_35_percent_longer_fits(name):
    deck = bundled(name)
    longer = {}
    for key, (use, *_) in faces_of(deck).text_uses().items():
        text = use.message.text
        if use.part not in ("corner", "players") and use.message.plural is None:
            longer[key] = Translated((text + (" ñandú über" * 20)[: round(len(text) * 0.35)],))
    faces = faces_of(deck, catalogue=Catalogue("es", longer))
    drawings = [faces.front(card, show_pile=True) for card in deck.cards]
    assert faces.problems.diagnostics == ()
    assert all("ñ" in text for text in texts(pdf_of(*drawings)))


@pytest.mark.parametrize("name", [*SCIENCE, "standard-pack"])
def test_a_mono_sheet_of_the_darkest_card_is_grey_and_a_tenth_ink(name):
    deck = bundled(name)
    faces = faces_of(deck, "mono")
    drawings = [faces.front(card, show_pile=True) for card in deck.cards]
    printed = pages(pdf_of(*drawings, table=12))
    eight_cards_on_letter = 8 * 63.5 * 88.9 / (215.9 * 279.4)
    # A little is left for the sheet's own marks.
    assert 0.03 < max(map(ink_share, printed)) * eight_cards_on_letter <= 0.095
    assert all(np.ptp(page, axis=2).max() == 0 for page in printed)


def test_low_ink_keeps_colour_with_a_third_of_the_ink():
    full, low = (pixels(front(faces_of(bundled("viral"), i), "fever")) for i in ("color", "low"))
    assert ink_share(low) < ink_share(full) / 3
    assert np.ptp(low, axis=2).max() > 100


def test_kinds_have_different_corners_in_mono():
    deck = bundled("biotech")
    faces = faces_of(deck, "mono")
    drawings = [faces.front(deck.of_kind(kind)[0]) for kind in deck.kinds]
    corners = [
        page[: 16 * PIXELS_PER_MM, : 14 * PIXELS_PER_MM] for page in pages(pdf_of(*drawings))
    ]
    assert all((abs(one - other) > 128).mean() > 0.02 for one, other in combinations(corners, 2))


def test_all_small_viral_cards_share_one_back():
    deck = bundled("viral")
    faces = faces_of(deck)
    assert deck.sets[0].count == 120
    assert len({faces.back(card) for card in deck.sets[0].cards}) == 1


def test_four_backs_have_one_plain_edge_through_the_bleed_and_3_mm_inside_the_cut():
    deck = bundled("biotech")
    backs = dict.fromkeys(map(faces_of(deck).back, deck.cards))
    assert len(backs) == 4
    band = 8 * PIXELS_PER_MM
    for page in pages(pdf_of(*backs, margin=BLEED)):
        page = page[:-1, :-1]
        for strip in (page[:band], page[1 - band :], page[:, :band], page[:, 1 - band :]):
            assert abs(strip - list(bytes.fromhex(deck.color[1:]))).max() <= 1


def test_the_value_shows_in_a_fanned_hand_whichever_way_the_language_reads():
    for language, strip in (("en", (0, 17)), ("ar", (46.5, 63.5))):
        faces = faces_of(bundled("viral"), catalogue=Catalogue(language))
        value = sorted(
            (c for c in letters(front(faces, "atp-15")) if c[1] > 14), key=lambda c: c[2]
        )
        assert "".join(c[0] for c in value) == "+15"
        assert all(strip[0] < left and right < strip[1] for _, _, left, _, right, _ in value)


def test_a_profile_lists_its_costs_in_order():
    faces = faces_of(bundled("viral"))
    card = faces.wording.deck.by_id["retrovirus"]
    rows = faces.wording.rows(card, faces.wording.deck.fields["costs"])
    listed = (f"{n} {faces.wording.title(stage)} {cost}" for n, (stage, cost) in enumerate(rows, 1))
    assert len(rows) == 5
    assert " ".join(listed) in words(faces.front(card))


def test_marks_for_players_table_and_pile():
    viral, biotech = faces_of(bundled("viral")), faces_of(bundled("biotech"))
    assert "4+" in words(front(viral, "atp-15"))
    assert "4+" not in words(front(viral, "atp-12"))
    assert words(front(viral, "fever"), table=27).endswith("27")
    assert front(viral, "fever", show_pile=True) is front(viral, "fever")
    pile = words(back(biotech, "e-coli"))
    assert pile in words(front(biotech, "e-coli", show_pile=True))
    assert pile not in words(front(biotech, "e-coli"))


def test_a_playing_card_has_as_many_pips_as_it_says_and_two_indexes():
    faces = faces_of(bundled("standard-pack"))
    drawings = [front(faces, f"{n}-of-diamonds") for n in range(4, 11)]
    middles = [
        page[:, 13 * PIXELS_PER_MM : -13 * PIXELS_PER_MM] for page in pages(pdf_of(*drawings))
    ]
    one_pip = ink_share(middles[0]) / 4
    assert [round(ink_share(middle) / one_pip) for middle in middles] == list(range(4, 11))
    (_, _, x1, y1, _, _), (_, _, _, _, x2, y2) = letters(drawings[0])
    assert (x1 + x2, y1 + y2) == pytest.approx((63.5, 88.9), abs=0.1)


def test_two_builds_give_the_same_small_file():
    deck = bundled("viral")
    first, second = (pdf_of(*map(faces_of(deck).front, deck.cards)) for _ in range(2))
    assert first == second
    assert len(first) < 400_000
