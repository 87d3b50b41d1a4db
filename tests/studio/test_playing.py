"""Trying a game shows a seat what it may know, and no more."""

import re
import shutil
from html import unescape
from pathlib import Path
from random import Random

import pytest

from deckgen.studio.editions import Edition
from deckgen.studio.match import Match, Seating
from deckgen.studio.seat_view import SeatView
from tests.studio.decks import RACE, write_deck

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


def preview_of(client, name):
    studio = client.application.extensions["studio"]
    return studio.preview(Edition(studio.decks()[name]))


@pytest.mark.parametrize("name", ["viral", "go-fish", "memory", "fireworks", "goofspiel"])
def test_swapping_cards_that_a_seat_does_not_know_changes_nothing_on_its_screen(client, home, name):
    if (example := EXAMPLES / f"{name}.yaml").exists():
        (home / name).mkdir()
        shutil.copy(example, home / name / "deck.yaml")
    preview, random = preview_of(client, name), Random(1)
    match = Match(preview.engine, Seating(preview.engine.spec.players.min, (0,), 1))
    game, swaps = match.game, 0
    for _ in range(6):
        view = SeatView(match, preview, len(match.stills))
        seen, faces = (view.areas, view.choices), game.face
        hidden = [card for pile in game.piles for card in pile if not game.knows(0, card)]
        back = preview.shared_back(preview.deck.cards[faces[hidden[0]]])
        alike = [c for c in hidden if preview.shared_back(preview.deck.cards[faces[c]]) == back]
        swapped = dict(zip(alike, random.sample(alike, len(alike)), strict=True))
        game.face = [faces[swapped.get(card, card)] for card in range(len(faces))]
        assert (view.areas, view.choices) == seen
        swaps += game.face != faces
        game.face = faces
        paid = None if game.options else "-".join(map(str, match.cheapest))
        match.answer(str(random.randrange(len(game.options))) if paid is None else paid)
    assert swaps == 6


def test_taking_a_move_back_gives_the_same_table_as_before(client):
    start = "/play/game?deck=crazy-eights&seed=4&step=500&moves="
    before = client.get(f"{start}_0_0").text
    assert client.get(f"{start}_0_0_0").text != before
    assert client.get(f"{start}_0_0").text == before


def test_a_game_with_no_choices_is_shown_turn_by_turn(client):
    start = "/play/game?deck=beggar-my-neighbour&seed=1&step="
    first, second, last = (client.get(f"{start}{step}").text for step in (0, 1, 500))
    assert first.count(">26 cards<") == 2 and "Play the turn" in first
    assert ">26 cards<" not in second and "Turn 1" in second
    assert "wins." in last and "Play the turn" not in last


def test_people_who_share_a_screen_hand_it_over_first(client, home):
    write_deck(home / "race", RACE)
    covered = client.get("/play/game?deck=race&seed=1&people=2&eyes=1&moves=_0").text
    assert "Give the screen to" in covered and "/pictures/" not in covered
    shown = client.get(unescape(re.search(r'autofocus href="([^"]+)"', covered)[1])).text
    assert "Player 2, " in shown and "/pictures/" in shown


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("deck=pond", "no rules that bots can play"),
        ("deck=race&players=9", "whole number from 2 to 2"),
        ("deck=race&seed=1&moves=_9", "not on offer"),
        ("deck=race&seed=1&moves=_0_0_0_0", "not on offer"),
        ("deck=race&seed=1&rules=old", "has changed since that game began"),
    ],
)
def test_a_game_that_cannot_be_played_says_why(client, home, query, said):
    write_deck(home / "race", RACE)
    assert said in client.get(f"/play/game?{query}").text
