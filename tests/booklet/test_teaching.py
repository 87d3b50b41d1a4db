"""The rules say all that players need, and nothing that they must not know."""

import re
from pathlib import Path

import pytest

from deckgen.booklet.table_plan import table_plan
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.engine.engine import Engine
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.example import example_of_play
from tests.booklet.kits import bundled, write
from tests.booklet.test_documents import assert_in_order, assert_inside_margins

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
TURNING = """
title: Turning
cards: {star: {title: Star, copies: 10}, bomb: {title: Bomb, copies: 3}}
rules:
  players: 2
  piles: {deck: {seen_by: nobody}, table: {seen_by: everyone}}
  setup: {shuffle: deck}
  turn:
    - {draw: 1, to: table, name: drawn}
"""
DATES = """
title: Dates
fields: {year: number}
kinds: {event: {back: {title: "{year}"}}}
cards:
  a: {kind: event, title: Hastings, year: 1066}
  b: {kind: event, title: Telescope, year: 1608}
  c: {kind: event, title: Sputnik, year: 1957}
rules:
  players: 1
  piles: {deck: {seen_by: nobody}, table: {seen_by: everyone}}
  counters: {score: {}}
  setup: {shuffle: deck}
  turn:
    - {draw: 1, to: table, name: drawn}
    - one_of:
        early: {if: drawn.year < 1500, then: {add: {score: 1}}}
        late: {if: drawn.year >= 1500, then: {add: {score: 1}}}
  win: score == 3
  end: count(deck) == 0
"""


def deck_of(folder, source):
    (folder / "deck.yaml").write_text(source, "utf-8")
    return load_deck(folder)


def example(deck):
    return example_of_play(BotKnowledge(Engine(deck)), Wording(deck))


def told(deck):
    return " ".join(" ".join(f"{scene.title} {scene.text}".split()) for scene in example(deck))


def test_an_extra_turn_is_an_exception_to_the_usual_order(tmp_path):
    again = "    - {if: drawn is star, then: {next_turn: me}}\n  end: count(deck) == 0\n"
    text = write(deck_of(tmp_path, TURNING + again)).text
    assert_in_order(
        text, "Choose a player to go first.", "Turns pass to the left, clockwise, unless"
    )


def test_a_shared_ending_is_said_under_the_ending(tmp_path):
    ends = """
    - {if: "count(table, it is bomb) == 3", then: {lose: players}}
    - {if: "count(table, it is star) == 8", then: {win: players}}
"""
    text = write(deck_of(tmp_path, TURNING + ends)).text
    assert_in_order(text, "How the game ends", "You all lose at once if", "You all win at once if")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("go-fish", "Choose a player to go first"),
        ("whist", "Choose a dealer"),
        ("viral", "goes first"),
    ],
)
def test_who_starts_is_said_once(name, words):
    setup = " ".join(line.text for line in Wording(bundled(name)).rulebook.setup())
    assert words in setup
    assert setup.count("go first") + setup.count("goes first") + setup.count("leads") == 1


def test_answers_on_backs_are_in_no_table_picture_or_example(tmp_path):
    deck = deck_of(tmp_path, DATES)
    text = write(deck, facts={"example": example(deck)}).text + write(deck, "reference").text
    assert "An example of play" in text
    assert not [year for year in ("1066", "1608", "1957") if year in text]
    assert not [card for card in ("Hastings", "Telescope", "Sputnik") if card in told(deck)]


def test_rounds_teams_and_terms_have_their_places():
    deck = load_deck(EXAMPLES / "euchre.yaml")
    rules = write(deck, facts={"example": example(deck)})
    assert not rules.diagnostics
    assert_inside_margins(rules)
    assert_in_order(
        rules.text,
        *("Partners sit opposite", "Choose a dealer.", "after the first deal", "1. Deal"),
        *("When Points for the round", "From lowest to highest: 9, 10, Jack", "How the game ends"),
        *("The team with the highest score wins.", "Player 1 and Player 3 are partners."),
        "wins the trick.",
    )


def test_the_table_is_drawn_as_the_rules_set_it_up():
    plan = table_plan(Wording(bundled("viral")))
    assert [(spot.title, spot.note, len(spot.heaps)) for spot in plan.middle] == [
        ("Deck", "115 cards, face down", 1),
        ("Discard pile", "empty at first", 1),
        ("Stage piles", "21 cards, face up", 5),
    ]
    assert [name for name, _ in plan.seats] == ["Player 1", "Player 2", "Player 3"]
    (grid,) = table_plan(Wording(load_deck(EXAMPLES / "memory.yaml"))).middle
    assert (grid.across, [heap.side for heap in grid.heaps]) == (6, ["back"] * 24)


def test_the_example_says_who_is_who_and_keeps_no_books():
    whist = told(bundled("whist"))
    assert_in_order(whist, "Player 1 and Player 3 are partners.", "Trump suit:", "Player 1 plays")
    assert "suit led" not in whist.lower()
    assert "place in the trick" not in whist
    assert [len(scene.ids) for scene in example(bundled("viral")) if not scene.title] == [
        0,
        1,
        1,
        1,
    ]
    assert "does not have to discard, but chooses to" in told(bundled("biotech"))


def test_the_example_tells_a_capture_whole_and_shows_no_passed_card():
    assert re.search(r"plays .+ and takes .+ with it", told(load_deck(EXAMPLES / "scopa.yaml")))
    passing = told(load_deck(EXAMPLES / "hearts.yaml"))
    assert " gives " in passing and " shows " not in passing


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("old-maid", "Left out: Queen of Clubs."),
        ("fireworks", "Height 1 2 3 4 5 How many 3 2 2 2 1"),
        ("memory", "There are 2 cards of each animal: Ant, Bee,"),
    ],
)
def test_the_contents_say_which_cards_there_are(name, words):
    assert words in write(load_deck(EXAMPLES / f"{name}.yaml")).text


def test_the_example_says_why_the_game_ended_and_who_lost():
    assert "has no cards in their hand." in told(load_deck(EXAMPLES / "last-card.yaml"))
    assert re.search(r"Player \d loses", told(load_deck(EXAMPLES / "old-maid.yaml")))


def test_the_quick_reference_explains_action_cards():
    (page,) = write(bundled("biotech"), "reference").pages
    assert_in_order(page, "Industrial espionage:", "Extension of bench space:", "Savings:")


@pytest.mark.parametrize("name", ["viral", "biotech"])
def test_a_guide_answers_its_questions(name):
    deck = bundled(name)
    last = Wording(deck).say(deck.guide.answers[-1])
    assert all(deck.guide.answers)
    assert last in write(deck, "guide").text


def test_rules_in_plain_words_keep_their_lists_and_maths(tmp_path):
    source = (
        "title: Words\ncards: {a: Gravity}\nrules: |\n  Form teams.\n  3. Say $a*b*c$.\n  - Stop.\n"
    )
    rules = write(deck_of(tmp_path, source))
    assert not rules.diagnostics
    assert_in_order(rules.text, "How to play", "Form teams.", "3 Say", "a*b*c", "Stop.", "1 card")
