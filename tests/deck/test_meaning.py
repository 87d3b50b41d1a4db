"""What a correct deck means."""

import subprocess
import sys

import pytest

from deckgen.bundled import bundled_decks
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import UsageError
from tests.deck.support import assert_says, errors, load, printed, write


@pytest.mark.parametrize("name", bundled_decks())
def test_bundled_decks_and_their_variants_load_cleanly(name):
    deck = load_deck(name)
    decks = [deck, *(load_deck(name, variant.id) for variant in deck.variants)]
    assert [str(warning) for each in decks for warning in each.warnings] == []


def test_the_schema_decides_what_a_scalar_means(tmp_path):
    deck = load(
        tmp_path,
        """\
        format: 1.0
        title: 1984
        language: no
        size: 6,3 x 8,8 cm
        color: "#F00"
        cards:
          no: {title: No, text: 1:30, copies: 010}
          été: {title: 010, text: +2, copies: +2}   # a comment
          ♠: null
        """,
    )
    assert (deck.language, deck.sets[0].size_mm, deck.color) == ("no", (63, 88), "#ff0000")
    cards = [("No", "1:30", 10), ("010", "+2", 2), ("null", "", 1)]
    assert [card[:3] for card in printed(deck)] == cards


def test_a_card_is_its_kind_then_its_traits_then_its_pattern_then_itself(tmp_path):
    deck = load(
        tmp_path,
        """\
        title: T
        kinds: {k: {title: Kind, text: kind, label: kind, flavor: kind, subtitle: kind}}
        traits:
          suit: {red: {title: Rouge, text: trait, label: trait, flavor: trait}, blue: }
          rank: [1, 2]
        cards:
          red-2: {text: own}
          "{suit}-{rank}":
            {for_each: [suit, rank], kind: k, title: "{rank} {suit}", text: all, label: all}
        """,
    )
    assert list(deck.by_id) == ["red-2", "red-1", "blue-1", "blue-2"]
    face = Wording(deck).face(deck.cards[0], deck.cards[0].front)
    parts = face.title, face.subtitle, face.flavor, face.label, face.text
    assert parts == ("2 Rouge", "kind", "trait", "all", "own")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("'{goal} {cost} {copies} {title} {kind}'", "7 2 3 Key Tool"),
        ("'{door.title} {door.steps.2} {door.steps} {tool.copies}'", "Door 5 4 and 5 3"),
        ("'{opens}, {door.opened_by}, {door.needs}, {quick}'", "Door, Key, 2 × Key, yes"),
        ("'{{cost}} {1, 2} {}'", "{cost} {1, 2} {}"),
        ("{one: a coin, other: '{cost} coins', count: cost}", "2 coins"),
    ],
)
def test_placeholders_print_the_decks_data(tmp_path, text, expected):
    deck = f"""\
        title: T
        numbers: {{goal: 7}}
        kinds: {{tool: }}
        fields:
          cost: number
          steps: numbers
          quick: yes-no
          needs: cards
          opens: {{type: card, reverse: opened_by}}
        cards:
          key: {{title: Key, kind: tool, cost: 2, copies: 3, opens: door, quick: on, text: {text}}}
          door: {{title: Door, steps: [4, 5], needs: {{key: 2}}}}
        """
    assert printed(load(tmp_path, deck))[0][1] == expected


def test_a_deck_extends_a_bundled_one_and_keeps_its_pictures(tmp_path):
    deck = load(tmp_path, "extends: standard-pack\ncards: {joker: {title: Joker, copies: 2}}")
    assert (deck.sets[0].count, deck.folder, deck.name) == (54, tmp_path, tmp_path.name)
    assert deck.cards[0].back.image.path.is_file()


def test_extending_changes_removes_and_blames_the_right_file(tmp_path):
    base = write(tmp_path, "title: T\ncards:\n  a: {title: A, text: X}\n  b: B\n", "base.yaml")
    path = write(tmp_path, "extends: base.yaml\ncards:\n  a: {text: Y}\n  b:\n  c: C\n")
    assert [card[:2] for card in printed(load_deck(path))] == [("A", "Y"), ("C", "")]
    write(tmp_path, "title: T\ncards: {a: {copies: few}, b: B}", "base.yaml")
    assert [error.place.file.path for error in errors(path)] == [base.resolve()]


def test_a_variant_changes_the_deck_only_when_chosen(tmp_path):
    deck = """\
        title: T
        cards: {a: A}
        variants:
          more: {title: More, text: Twice as many., change: {cards: {a: {copies: 2}}}}
          broken: {title: Broken, text: Oops., change: {size: huge}}
        """
    path = write(tmp_path, deck)
    assert printed(load_deck(path))[0][:3] == ("A", "", 1)
    assert printed(load_deck(path, "more"))[0][:3] == ("A", "", 2)
    assert_says(errors(path, "broken"), "5:55 `huge` is not a card size")
    with pytest.raises(UsageError, match="did you mean `more`"):
        load_deck(path, "mor")


GAME = """\
title: T
fields: {{atp: {{type: number, title: ATP, print: no}}}}
cards:
  a: {{title: A, atp: 8, text: "{card}", when_played: {{draw: 2}}}}
rules:
  players: 2
  piles: {{deck: {{seen_by: nobody}}, hand: {{per: player, seen_by: owner}}}}
  turn: {{draw: 3, text: "{step}"}}
"""


@pytest.mark.parametrize(
    ("card", "step", "expected"),
    [
        ("Worth **+10 ATP**", "", "4:41 the text says “10 ATP”, but the rule has 2 or 8 … {atp}"),
        ("Draw three cards", "", "4:37 the text says “three cards”, but the rule has 2"),
        ("", "Draw 4 more cards", "8:31 the text says “4 cards”, but the rule has 3"),
        ("Worth 8 ATP. Draw two cards in 30 seconds", "Draw 3 cards", None),
    ],
)
def test_a_number_that_contradicts_its_rule_is_a_warning(tmp_path, card, step, expected):
    warnings = load(tmp_path, GAME.format(card=card, step=step)).warnings
    if expected:
        assert_says(warnings, expected)
    else:
        assert warnings == ()


def test_flash_cards_build_no_rules_schema_and_load_no_workbook_reader(tmp_path):
    script = (
        "import sys; from deckgen.deck.load import load_deck; load_deck(sys.argv[1]);"
        "from deckgen.rules.schema import RulesSection as R;"
        "print(R.__pydantic_complete__, *{'openpyxl'} & sys.modules.keys())"
    )
    path = write(tmp_path, "title\nA\n", "cards.csv")
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "False\n"
