"""What the constructs do, and how a runaway is stopped."""

import re

import pytest

from deckgen import DeckError, Game, Move, State, UsageError
from deckgen.engine.payments import cheapest_payment, minimal_payments
from deckgen.engine.setup import Needs
from tests.engine.support import GAMES, Position, deck_from, knowledge, quoted, small, small_text

ASK = "one_of: {wait: []}"


def fault(*arguments):
    with pytest.raises(DeckError) as caught:
        small(*arguments).machine(2, 0).start()
    (found,) = caught.value.diagnostics
    return found


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{while: pot == 0, do: {shuffle: discard}}", "went round more than"),
        ("{repeat: 30000, do: {add: {pot: 0}}}", "went round more than"),
        ("{repeat: 2000, do: {repeat: 2000, do: {add: {pot: 0}}}}", "one turn took more"),
        ("{repeat: 99, do: {set: {pot: pot * 2 + 1}}}", "grew beyond"),
        ("{draw: 1 // pot}", "divides by zero"),
        ("{add: {leader.score: 1}}", "found nothing"),
        ("{add: {seat(3).score: 1}}", "nobody sits"),
        ("{draw: '[1, 2][pot + 2]'}", "does not have"),
        ("{draw: '" + "sum(deck, " * 8 + "1" + ")" * 8 + "'}", "one turn took more"),
    ],
)
def test_a_runaway_or_impossible_rule_is_an_error_at_its_line(step, message):
    found = fault(f"turn:\n  - shuffle: deck\n  - {step}")
    assert (quoted(found), message in found.message) == (f"- {step}", True)


def test_a_chain_of_triggers_is_bounded():
    card = "loop:\n  title: L\n  when_drawn:\n    - {move: card, to: deck}\n    - draw: 1"
    found = fault("turn: {draw: 20}", card)
    assert (quoted(found), found.code) == ("- draw: 1", "runaway")


def test_a_routine_that_runs_itself_is_bounded():
    found = fault("turn: {run: again}\nroutines:\n  again:\n    - run: again")
    assert quoted(found) == "- run: again"


def test_the_bound_on_steps_starts_afresh_each_turn():
    rules = "turn: [{repeat: 20000, do: {add: {pot: 1}}}]\nwin: pot > 1200000"
    assert small(rules).machine(2, 0).start().winners == (0,)


def test_deep_nesting_compiles():
    script = "{add: {pot: 1}}"
    for _ in range(22):
        script = f"{{repeat: 1 + pot - pot, do: {script}}}"
    assert small(f"turn: {script}\nwin: pot == 1").machine(2, 0).start().turns == 1


@pytest.mark.parametrize("name", GAMES)
def test_generated_code_holds_none_of_the_decks_text(name):
    strings = set(re.findall(r"""'([^']*)'|"([^"]*)\"""", knowledge(name).engine.compiled.source))
    assert {single for single, _ in strings} <= {
        "laps",
        "steps",
        "work",
        "value",
        "nothing",
        "seat",
        "zero",
    }


@pytest.mark.parametrize(
    ("rules", "outcome", "turns"),
    [
        (f"turn: {{{ASK}}}", "stuck", range(9)),
        ("turn: {one_of: {a: {require: pot > 0}}}", "stuck", [1]),
        ("turn: {move: top(deck), to: deck, under: yes}", "endless", range(80)),
        ("turn: [{add: {pot: 1}}, {move: top(deck), to: deck, under: yes}]", "endless", range(80)),
        ("turn: {add: {pot: 1}}\nwin: pot == 500", "finished", [500]),
        ("turn: {shuffle: deck}\nturn_limit: 70", "unfinished", [70]),
        ("turn: {draw: 1}\nend: count(deck) == 0", "finished", [12]),
    ],
)
def test_each_way_of_ending(rules, outcome, turns):
    game = State(small(rules).machine(2, 0).start())
    while not game.outcome:
        game.apply(Move("wait"))
    assert (game.outcome, game.turns in turns) == (outcome, True)


def test_a_player_who_loses_is_skipped_and_the_last_one_wins():
    game = Position(small("turn: {one_of: {stay: [], leave: {lose: me}}}"), 3)
    assert game.do("stay").do("leave").do("stay").do("stay").player == 3
    assert game.do("leave").winners == (1,)


def test_reactions_resolve_innermost_first():
    cards = """
    bolt: {title: B, kind: trick, when_played: {add: {pot: 1}}}
    veto: {title: V, kind: trick, copies: 2, reaction: {before: trick, do: prevent}}
    """
    engine = small("turn: {play: me.hand}\nwin: pot == 1", cards)
    game = Position(engine, 3, hand=[["bolt"], ["veto"], ["veto"]]).do("play", "bolt")
    assert game.player == 2
    assert game.do("react", "veto").do("react", "veto").winners == (1,)


def test_every_way_into_a_pile_obeys_its_limit():
    ways = "{deal: 3, to: slot}, {draw: 3, to: me.slot}, {move: deck, to: me.slot}"
    engine = small(
        f"turn: [{ways}, {{{ASK}}}]", piles="slot: {per: player, seen_by: owner, limit: 2}"
    )
    game = Position(engine, keep=["deck"])
    assert [len(game.pile(name)) for name in ("slot:1", "slot:2", "deck")] == [2, 2, 8]


def test_watchers_lose_track_of_a_hand_that_a_hidden_card_leaves():
    turn = "turn: {one_of: {show: {reveal: me.hand}, slip: {move: 1, to: me.left.hand}, skip: []}}"
    game = Position(small(turn), 3, hand=[["one", "two"]]).do("show")
    assert game.view(3).piles["hand:1"] == ("one", "two")
    game.do("skip").do("skip").do("slip").do("move", "two")
    assert (game.view(3).piles["hand:1"], game.view(3).piles["hand:2"]) == ((None,), (None,))
    assert (game.view(1).piles["hand:2"], game.view(2).piles["hand:1"]) == (("two",), ("one",))


def test_covering_needs_is_a_matching():
    cards = "ab: {title: AB, stands_for: [one, two]}\na: {title: A, stands_for: one}"
    missing = Needs(deck_from(small_text("turn: {draw: 1}", cards))).missing
    one, two, three, either, only_one = range(5)
    assert missing([either, only_one], [one, two]) == 0
    assert missing([either], [one, two]) == 1
    assert missing([either, one, one], [one, three]) == 1


def test_minimal_payments_are_few_and_have_nothing_to_spare():
    worth = dict(enumerate([2, 2, 4, 4, 4, 5, 5, 5, 5, 10, 10, 10, 12, 12, 15, 15]))
    by_brute_force = set()
    for chosen in range(2**16):
        values = sorted(worth[card] for card in worth if chosen >> card & 1)
        if sum(values) >= 23 > sum(values) - values[0]:
            by_brute_force.add(tuple(values))
    listed = [tuple(sorted(map(worth.get, cards))) for cards in minimal_payments(23, worth)]
    assert sorted(listed) == sorted(by_brute_force)
    for bill in range(1, sum(worth.values()) + 1):
        least = min(sum(map(worth.get, cards)) for cards in minimal_payments(bill, worth))
        paid = cheapest_payment(bill, worth, [0] * 16, [False])
        assert bill <= sum(map(worth.get, paid)) <= least


def test_the_api_refuses_what_makes_no_sense():
    game = Game("crazy-eights")
    state = game.start(3, seed=1)
    before = state.view(1)
    for wrong in (lambda: game.start(9), lambda: state.view(4), lambda: Game("standard-pack")):
        with pytest.raises(UsageError):
            wrong()
    with pytest.raises(UsageError, match="not a legal move"):
        state.apply(Move("pass"))
    assert state.view(1) == before == game.start(3, seed=1).view(1)


@pytest.mark.parametrize(
    "move", [ASK, "any_number_of: {wait: []}", "{play: me.hand, to: me.table}"]
)
def test_a_player_who_has_left_the_game_makes_no_more_moves(move):
    rules = f"turn:\n- {{if: me.seat == 1, then: [{{lose: me}}, {{add: {{pot: 1}}}}]}}\n- {move}"
    game = Position(small(rules), 3, hand=[["one"], ["two"], ["three"]])
    assert (game.player, game.counters["pot"]) == (2, 1)


def test_yes_and_no_are_truths():
    rules = "turn:\n- {if: (pot == 0) == yes and not no, then: {add: {pot: 4}}}\n- " + ASK
    assert Position(small(rules)).counters["pot"] == 4


def test_a_chosen_card_does_not_pay_for_itself():
    rules = """
turn:
  one_of:
    wait: []
    build:
      - {choose: plan, among: me.hand}
      - {pay: plan.value, with: value}
      - {move: plan, to: me.table}
"""
    game = Position(small(rules), hand=[["three", "two"], []])
    assert game.moves == {"wait", ("build", "two")}
    assert game.do("build", "two").moves == {("pay", ("three",))}
