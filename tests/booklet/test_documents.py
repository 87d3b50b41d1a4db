import os
import subprocess
import sys
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import numpy
import pypdf
import pytest

from deckgen.bundled import bundled_decks
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.rules.sentences.voice import OutlineItem
from deckgen.typeset import plain_text
from tests.booklet.kits import POND, WRITERS, bundled, pond, write

PLAYED = {
    "minutes": {2: (7, 9), 4: (13, 21)},
    "example": (OutlineItem("Catches a Pike.", title="Ana"),),
}


def assert_in_order(text, *phrases):
    position = 0
    for phrase in phrases:
        assert phrase in text[position:]
        position = text.index(phrase, position)


def test_the_rules_teach_the_game_in_order():
    rules = write(bundled(POND), facts=PLAYED)
    assert not rules.diagnostics
    assert_in_order(
        rules.text,
        *("Pond Life", "Feed the heron", "2–4 players", "Ages 8+", "7–13 minutes"),
        *("not from playtests with people", "Your goal", "In the box: 15 cards", "13 cards"),
        *("With fewer than 3 players, leave 2 cards in the box: Pike.", "On the table"),
        *("Go fishing", "Feed a friend", "How the game ends", "Ana Catches a Pike."),
        *("Everything eats something.", "Reed × 7", "Bends in the wind.", "Snail × 4", "2 cards"),
        "Made for these tests.",
    )
    assert "--variant" not in rules.text
    assert ".pdf" not in rules.text


def test_a_kit_that_was_not_played_claims_no_time_or_example():
    text = write(bundled(POND)).text
    assert "minutes" not in text
    assert "example" not in text


def test_counts_follow_the_variant():
    text = write(load_deck(POND, "drought")).text
    assert_in_order(text, "Variant: Drought", "Fewer reeds grow.", "13 cards", "Reed × 5")
    assert "--variant" not in text


def test_needs_and_unprinted_numbers_become_tables():
    text = write(bundled(POND)).text
    assert "Habitat Needs Reed Marsh Snail 3 Lake 2 × Pike 5" in text
    assert "Card Pike Snail Reed Worth 9 2 1" in text
    assert "Legs" not in text  # No rule uses it.


def test_the_cost_table_has_every_cost():
    deck = bundled("viral")
    text, wording = write(deck).text, Wording(deck)
    for virus in deck.of_kind("virus"):
        assert " ".join(map(str, virus.facts["costs"])) in text
    for card in deck.cards:
        assert f"{plain_text(wording.title(card))} × {card.copies}" in text


def test_a_pack_has_entries_only_for_what_its_cards_do(tmp_path):
    source = (
        (POND / "deck.yaml")
        .read_text("utf-8")
        .split("kinds:")[0]
        .replace("{play: me.hand}", "{discard: 1}")
    )
    source = source.replace('  ranking: [{fewest: "sum(me.hand, it.worth)"}]', "")
    source += """
traits:
  suit: [cups, coins, clubs, swords]
  rank: {one: {}, two: {}, three: {}, four: {title: Fours, text: Wild.}}
cards:
  "{rank}-of-{suit}": {for_each: [suit, rank], title: "{rank} of {suit}"}
"""
    (tmp_path / "deck.yaml").write_text(source, "utf-8")
    text = write(load_deck(tmp_path)).text
    assert text.count("×") == 1
    assert_in_order(text, "16 cards", "Cups 4 cards", "Swords 4 cards", "Fours × 4", "Wild.")


@pytest.mark.parametrize("typed", ["pH <7 & rising", "2 * 3 * 4", "# a | b &amp; _c_ [d](e)"])
def test_card_text_prints_as_typed(tmp_path, typed):
    changes = {"Gather what your habitat needs.": f'"{typed}"', "title: Marsh": f'title: "{typed}"'}
    text = write(pond(tmp_path, changes)).text
    assert f"{typed} Your goal" in text
    assert f"{typed} Snail 3" in text


def test_the_guide_has_every_part():
    assert_in_order(
        write(bundled(POND), "guide", facts=PLAYED).text,
        *("Draw a food web.", "Keep the cards dry.", "A lesson of 25 minutes", "5–25 Play twice."),
        *("Ask what lives in a pond.", "2 7 9 4 13 20", "not from playtests with people"),
        *("Who eats the pike?", "Herons do not take turns.", "Every recipe is ours."),
        *("Drought", "--variant drought"),
        "It forgets ties. Share the win. It is kinder.",
    )


def test_each_table_gets_one_page_of_reference():
    reference = write(bundled(POND), "reference", tables=3)
    assert reference.sheets == len(reference.pages) == 3
    assert_in_order(reference.pages[2], "Your goal", "Go fishing", "Snail:", "Lake")


def test_a_reference_that_is_too_long_loses_no_rule_and_warns(tmp_path):
    long = "title: Go fishing, text: " + "Wait quietly. " * 900 + "Then strike."
    reference = write(pond(tmp_path, {"title: Go fishing": long}), "reference")
    assert [each.code for each in reference.diagnostics] == ["small-text"]
    (page,) = reference.pages
    assert page.count("Wait") == 900
    assert_in_order(page, "Then strike.", "How the game ends")


def test_text_longer_than_a_page_is_carried_over(tmp_path):
    words = [f"w{number}x" for number in range(2000)]
    rules = write(pond(tmp_path, {"title: Go fishing": "title: Go, text: " + " ".join(words)}))
    assert [word for word in rules.text.split() if word in set(words)] == words
    assert_inside_margins(rules)


def assert_inside_margins(written):
    for picture in written.pictures():
        paper = numpy.array(picture)
        paper[20:-20, 20:-20] = 255
        assert paper.min() == 255


@pytest.mark.parametrize("name", [name for name in bundled_decks() if bundled(name).rules])
def test_every_bundled_game_has_short_rules_and_a_reference(name):
    rules, reference = (
        write(bundled(name), each, paper="letter") for each in ("rules", "reference")
    )
    assert not rules.diagnostics + reference.diagnostics
    assert len(rules.pages) <= 6
    assert_inside_margins(rules)
    assert_inside_margins(reference)


def test_mono_has_no_colour_and_little_ink():
    for picture in write(bundled(POND), ink="mono").pictures():
        paper = numpy.array(picture).astype(int)
        assert (paper.max(axis=2) - paper.min(axis=2)).max() == 0
        assert 1 - paper.mean() / 255 < 0.1


def test_the_pdf_has_bookmarks_and_asks_for_its_flip():
    reader = pypdf.PdfReader(BytesIO(write(bundled(POND), duplex="short").pdf))
    assert "On your turn" in [mark.title for mark in reader.outline if not isinstance(mark, list)]
    assert reader.trailer["/Root"]["/ViewerPreferences"]["/Duplex"] == "/DuplexFlipShortEdge"


def test_another_process_writes_the_same_bytes():
    script = (
        "from hashlib import sha256; from tests.booklet.kits import *\n"
        "for each in WRITERS: print(sha256(write(bundled(POND), each).pdf).hexdigest())"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        text=True,
    )
    assert printed.split() == [sha256(write(bundled(POND), d).pdf).hexdigest() for d in WRITERS]
