"""What a player cannot know is in neither their view nor the worlds that their bot imagines."""

from random import Random

import pytest

from deckgen import DeckError, Move, State
from deckgen.engine.backs import secret_fields
from deckgen.engine.engine import Engine
from deckgen.engine.event_log import Chose, EventLog
from deckgen.engine.observation import Observation, resampled
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import Run, play_games
from tests.engine.support import deck_from, knowledge, small, small_text

GEM = "gem: {title: Gem, starts_in: market}"
MARKET = "market: {seen_by: everyone}"


def imagined_places(setup):
    machine = small(f"setup: {setup}\nturn: {{one_of: {{wait: []}}}}", GEM, MARKET).machine(2, 0)
    gem = machine.start().face.index(3)
    worlds = (resampled(machine, 0, Random(seed)) for seed in range(200))
    return {world.face.index(machine.face[gem]) for world in worlds}


def test_a_bot_loses_track_of_a_card_that_is_shuffled_in():
    assert len(imagined_places("[{move: market, to: deck}, {shuffle: deck}]")) == 13


def test_a_bot_does_not_imagine_a_card_in_a_pile_that_it_never_joined():
    assert len(imagined_places("[{move: market, to: box}, {shuffle: box}, {shuffle: deck}]")) == 1


def test_a_view_does_not_show_which_card_left_a_hand_face_down():
    def seen_after(kept):
        steps = f"[{{draw: 1}}, {{take: market}}, {{move: 1, where: not it is {kept}, to: deck}}]"
        rules = f"setup: {{as: me.left, do: {steps}}}\nturn: {{one_of: {{wait: []}}}}"
        machine = small(rules, GEM, MARKET).machine(2, 0).start()
        worlds = (resampled(machine, 0, Random(seed)) for seed in range(200))
        return State(machine).view(1), {world.face[world.piles[3][0]] for world in worlds}

    assert seen_after("gem") == seen_after("one")
    assert seen_after("gem")[0].piles["hand:2"] == (None,)


def worlds(machine, count=40):
    return [Observation(machine).imagine(Random(seed)) for seed in range(count)]


@pytest.mark.parametrize(
    "choice",
    [
        "[{choose: bid, among: 1 to 3}, {set: {me.score: bid}}]",
        "{one_of: {a: {set: {me.score: 1}}, b: {set: {me.score: 2}}, c: {set: {me.score: 3}}}}",
        "[{play: me.table, to: discard, name: bid}, {set: {me.score: bid.value}}]",
        "[{discard: 1, from: me.table, name: bid}, {set: {me.score: bid.value}}]",
    ],
)
def test_what_is_chosen_at_once_makes_no_difference_to_the_next_to_choose(choice):
    take = "{take: 1, from: peek(deck), where: it.value == n, to: me.table}"
    setup = f"{{each_player: {{for_each: n, among: 1 to 3, do: {take}}}}}"
    engine = small(f"setup: {setup}\nturn: [{{at_once: {choice}}}, end_game]")

    def known_after(index):
        machine = EventLog(engine, 2, 0).start()
        told = len(machine.events)
        machine.choose(machine.options[index])
        assert (machine.player, machine.events[told:]) == (1, [])
        view, imagined = State(machine).view(2), worlds(machine)
        for world in (*imagined, machine):
            world.choose(world.options[0])
        assert [e.seat for e in machine.events[told:] if isinstance(e, Chose)] == [0, 1]
        return view, [world.counters[0] for world in imagined]

    assert known_after(0) == known_after(2)
    assert set(known_after(0)[1]) == {1, 2, 3}


def test_a_bot_remembers_its_own_earlier_secret_choices():
    machine = knowledge("hearts").engine.machine(4, 0).start()
    for _ in range(5):
        passed = machine.options[0][1]
        machine.choose(machine.options[0])
    for world in worlds(machine, 5):
        assert (world.player, world.options) == (1, machine.options)
        while world.seal:
            world.choose(world.options[-1])
        assert world.where[passed] == world.board.pile("hand", 2)


def test_a_choice_that_could_not_be_secret_is_refused():
    with pytest.raises(DeckError, match="too late to be done at once"):
        small("turn: {at_once: [{draw: 1}, {discard: 1}]}")


SECRET = "    plan: {per: player, seen_by: owner, holds: shade}\n    pot:"


def test_a_secret_counter_is_its_owners_alone():
    turn = "turn: [{choose: x, among: every(shade), secretly: yes}, {set: {me.plan: x}}]"
    engine = Engine(deck_from(small_text(turn).replace("    pot:", SECRET)))

    def known_after(shade):
        game = State(machine := engine.machine(2, 0).start())
        game.apply(Move("choose", shade))
        assert game.view(1).counters["plan:1"] == shade
        return game.view(2), [world.counters for world in worlds(machine)]

    assert known_after("red") == known_after("blue")
    assert "plan:1" not in known_after("red")[0].counters
    spying = small_text("turn: {if: left.plan == red, then: {draw: 1}}").replace("    pot:", SECRET)
    with pytest.raises(DeckError, match="kept secret"):
        deck_from(spying)
    assert deck_from(spying.replace("left.plan", "peek(left.plan)"))


def test_a_hint_tells_that_much_and_no_more():
    game = State(machine := knowledge("fireworks").engine.machine(2, 3).start())
    hand = game.view(1).piles["hand:2"]
    colour = hand[0].split("-")[0]
    game.apply(Move("hint_a_colour", 2))
    game.apply(Move("choose", colour))
    view, matches = game.view(2), [card.startswith(colour) for card in hand]
    assert view.piles["hand:2"] == (None,) * 5
    assert [len(view.clues["hand:2", n]) for n in range(5)] == [5 if m else 20 for m in matches]
    assert {move.value for move in view.moves if move.name == "launch"} == {1, 2, 3, 4, 5}
    cards = machine.piles[machine.board.pile("hand", 1)][::-1]
    guesses = {tuple(w.board.id_of(w.face[card]) for card in cards) for w in worlds(machine)}
    assert all([card.startswith(colour) for card in guess] == matches for guess in guesses)
    assert len({guess[0] for guess in guesses}) > 2


@pytest.mark.parametrize(
    "formula",
    ["top(me.rack).value", "top(current.rack).value", "left.riches", "sum(players, it.riches)"],
)
def test_a_rule_cannot_read_what_the_player_cannot_see(formula):
    rules = "terms: {riches: 'sum(me.hand, it.value)'}\nturn: {set: {pot: '%s'}}"
    piles = "rack: {per: player, seen_by: others}"
    assert small(rules % "top(left.rack).value + riches", "", piles)
    with pytest.raises(DeckError, match="cannot see"):
        small(rules % formula, "", piles)


def test_a_team_shares_its_secrets():
    rules = "teams: 2\nsetup: {draw: 1, to: me.chest}\nturn: {one_of: {wait: []}}"
    game = State(small(rules, "", "chest: {per: team, seen_by: owner}").machine(3, 0).start())
    assert [game.view(seat).piles["chest:1"] for seat in (1, 2, 3)] == [("one",), (None,), ("one",)]


YEARS = """
title: Older Or Newer
fields: {year: %s}
kinds: {event: {title: Event, %s}}
cards:
  a: {kind: event, title: Hastings, year: 1066}
  b: {kind: event, title: Telescope, year: 1608}
  c: {kind: event, title: Sputnik, year: 1957}
  d: {kind: event, title: Paper, year: 105}
rules:
  players: 1
  piles: {deck: {seen_by: nobody}, table: {seen_by: everyone}}
  counters: {score: {}}
  setup: {shuffle: deck}
  turn:
    - {draw: 1, to: table, name: shown}
    - one_of:
        before_1500: {if: shown.year < 1500, then: {add: {score: 1}}}
        after_1500: {if: shown.year >= 1500, then: {add: {score: 1}}}
  win: score == 4
  end: count(deck) == 0
"""


@pytest.mark.parametrize(
    ("field", "kind", "is_secret"),
    [
        ("number", "back: {title: '{year}'}", True),
        ("{type: number, print: back}", "", True),
        ("number", "back: {title: '{year}'}, text: '{year}'", False),
    ],
)
def test_bots_cannot_read_the_back_of_a_card(field, kind, is_secret):
    engine = Engine(deck_from(YEARS % (field, kind)))
    assert secret_fields(engine.deck) == ({"year"} if is_secret else set())
    won = play_games(BotKnowledge(engine), Run(1, "greedy", 80), range(80)).won
    assert won < 20 if is_secret else won == 80


def test_a_bot_cannot_read_a_number_that_was_chosen_secretly():
    guess = "[{choose: guess, among: 1 to 4}, {if: guess == mine, then: {add: {me.score: 1}}}]"
    turn = f"[{{choose: mine, among: 1 to 4, secretly: yes}}, {{as: left, do: {guess}}}, end_game]"
    engine = small(f"turn: {turn}\nranking: {{most: me.score}}")
    tally = play_games(BotKnowledge(engine), Run(2, "greedy", 100), range(100))
    # The first player shares the win whenever the guess is wrong.
    assert tally.seat_wins[0] > 60


def test_everyone_remembers_the_cards_that_they_passed():
    machine = knowledge("hearts").engine.machine(4, 0).start()
    while machine.seal:
        machine.choose(machine.options[0])
    for seat in (1, 2, 3, 4):
        piles = State(machine).view(seat).piles
        known = [sum(map(bool, piles[f"hand:{(seat + n - 1) % 4 + 1}"])) for n in range(4)]
        assert known == [13, 3, 0, 0]
