"""`play` and `replay`."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.running import run, run_json
from tests.engine.support import GAMES, small_text

RECORDS = Path(__file__).parent / "records"
SECRETS = """
setup: [{shuffle: deck}, {deal: 2}]
turn:
  one_of:
    draw: {draw: 1}
    buy: [{pay: 2, with: value}, {add: {me.score: 1}}]
win: me.score == 1
"""


@pytest.fixture
def stacked():
    """Seat 1 holds ones, seat 2 twos, and a three is on top of the deck."""
    Path("game.yaml").write_text(small_text(SECRETS))
    Path("order.txt").write_text(
        "\r\n".join(["one", "two"] * 2 + ["three"] * 4 + ["one", "two"] * 2)
    )
    return "play", "game.yaml", "--order", "order.txt", "--seed", 1


@pytest.mark.parametrize("name", GAMES)
def test_a_recorded_game_replays_to_the_same_end_in_the_same_words(name):
    told = run("play", name, "--auto", "--seed", 3, "--record", "game.json").stdout
    assert told == "Seed 3.\n" + run("replay", "game.json").stdout
    result = run_json("play", name, "--auto", "--seed", 3)
    assert result == {**run_json("replay", "game.json"), "seed": 3}
    assert result["outcome"] == "finished"


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.json")), ids=lambda path: path.name)
def test_a_record_from_a_release_still_replays(path):
    assert run_json("replay", path) == json.loads(path.read_text(encoding="utf-8"))["result"]


def test_a_record_outlives_its_deck(stacked):
    run(*stacked, "--auto", "--record", "game.json")
    Path("game.yaml").unlink()
    assert "Player 1 wins." in run("replay", "game.json").stdout


def test_a_person_sees_only_their_own_cards(stacked):
    told = run(*stacked, "--humans", 2, typed="\n1\n\n\nq\n").stdout
    first, second = re.split("Give the keyboard to Player 2", told)
    assert "Player 1’s hand: 2 × One" in first and "Three" in first and "Two" not in first
    assert "Player 1’s hand: 3 cards" in second and "2 × Two" in second
    assert "One" not in second and "Three" not in second


def test_a_person_is_asked_again_after_a_slip_and_may_overpay(stacked):
    told = run(*stacked, typed="0\nbuy\n?\n2\n1\n1 7\n1, 2\n").stdout
    assert told.count("Type a number from 1 to 2") == 3
    assert told.count("worth at least 2") == 2
    assert told.endswith("Player 1 wins.\n")


def test_a_game_that_is_broken_off_is_saved(stacked):
    run(*stacked, "--humans", 2, "--record", "game.json", typed="\n1\n")
    assert run_json("replay", "game.json")["outcome"] == "unfinished"


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ("one\ntow\n", "order.txt:2:1: error: there is no card `tow`"),
        ("one\n" * 5, "order.txt:5:1: error: `one` is listed more often"),
        ("one\n", "lists 1 of the 12 cards"),
    ],
)
def test_a_wrong_order_is_located(stacked, order, said):
    Path("order.txt").write_text(order)
    assert said in run(*stacked, "--auto", status=1).stderr


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"move": "buy"', '"move": "steal"', "game.json:9:1: error: step 2"),
        ('"pay": ["one#1", "one#2"]', '"pay": ["one#1"]', "step 3"),
        ('"order": ["one#1",', '"order": [[],', "step 1"),
        ('"format": 1', '"format": 2', "newer deckgen"),
        ('"players": 2', '"players": 7', "not for so many"),
        ('"steps": [', '"steps": ', "not a saved game"),
    ],
)
def test_a_damaged_record_is_a_plain_error(stacked, old, new, said):
    run(*stacked, "--record", "game.json", typed="2\n1 2\n")
    text = Path("game.json").read_text().replace('["one#2", "one#1"]', '["one#1", "one#2"]')
    assert old in text
    Path("game.json").write_text(text.replace(old, new, 1))
    assert said in run("replay", "game.json", status=1).stderr
