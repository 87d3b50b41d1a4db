"""Teams, the order of play, terms, decimals and refills, at their edges."""

import pytest

from deckgen import DeckError, Move, State
from deckgen.engine.engine import Engine
from deckgen.engine.ids import result_of
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import Run, play_games
from tests.engine.support import Position, deck_from, small, small_text

WAIT = "{one_of: {wait: []}}"


def started(rules, players=3, cards="", piles=""):
    return State(small(rules, cards, piles).machine(players, 0).start())


def order_of(game, turns):
    seats = []
    while not game.outcome and len(seats) < turns:
        seats.append(game.player)
        game.apply(Move("wait"))
    return seats


@pytest.mark.parametrize("in_rounds", [False, True])
@pytest.mark.parametrize(
    ("first_turn", "order"),
    [
        ("reverse", [1, 3, 2, 1, 3]),
        ("[reverse, {skip: next}]", [1, 2, 1, 3, 2]),
        ("[{skip: next}, {skip: next}]", [1, 3, 1, 3, 1, 2]),
        ("{skip: players}", [1, 2, 3, 1]),
        ("{go_out: next}", [1, 3, 1, 3]),
        ("[{go_out: right}, {next_turn: right}, reverse]", [1, 2, 1, 2]),
        ("{go_out: others}", [1, 1, 1]),
        ("[{skip: left}, {lose: right}]", [1, 1, 2, 1]),
        ("[{next_turn: me}, end_turn, reverse]", [1, 1, 2, 3]),
    ],
)
def test_the_order_of_play(first_turn, order, in_rounds):
    turn = f"[{WAIT}, {{add: {{pot: 1}}}}, {{if: pot == 1, then: {first_turn}}}]"
    rules = f"rounds: {{phases: {{play: {{turns: {turn}}}}}}}" if in_rounds else f"turn: {turn}"
    assert order_of(started(rules), len(order)) == order


def test_with_everyone_out_the_ranking_decides():
    game = started(f"first: seat(2)\nturn: [{WAIT}, {{go_out: me}}]\nranking: {{fewest: me.place}}")
    assert (order_of(game, 9), game.winners) == ([2, 3, 1], (2,))


@pytest.mark.parametrize(
    ("dealer", "order"), [("left", [1, 2, 3]), ("right", [1, 3, 2]), ("stays", [1, 1, 1])]
)
def test_the_deal_moves_on_and_everyone_is_back_in(dealer, order):
    play = f"{{turns: [{WAIT}, {{go_out: players}}, reverse]}}"
    game = started(f"rounds: {{count: 3, dealer: {dealer}, phases: {{play: {play}}}}}")
    assert (order_of(game, 9), game.outcome) == (order, "finished")


def test_turns_in_which_nothing_changes_are_found_to_be_frozen():
    machine = small(f"rounds: {{phases: {{play: {{turns: {WAIT}}}}}}}").machine(2, 0).start()
    order_of(State(machine), 50)
    assert (machine.outcome, machine.turns < 20) == ("stuck", True)


@pytest.mark.parametrize(
    ("rules", "winners"),
    [
        ("teams: 2\nturn: {win: me}", [1, 3]),
        ("teams: 2\nturn: {lose: me}", [2]),
        ("teams: 2\nturn: {lose: left}", [1, 3]),
        ("teams: 2\nturn: [{add: {right.score: 1}}, end_game]\nranking: {most: me.score}", [1, 3]),
        ("cooperative: yes\nturn: {add: {pot: 1}}\nwin: pot == 2", [1, 2, 3]),
        ("cooperative: yes\nturn: {add: {pot: 1}}\nwin: pot == 3\nlose: pot == 2", []),
        ("cooperative: yes\nturn: end_game\nwin: pot == 3\nranking: {most: pot}", []),
        ("cooperative: yes\nturn: end_game", [1, 2, 3]),
        ("cooperative: yes\nturn: [end_game, {win: players}]", []),
        ("cooperative: yes\nturn: end_game\nranking: {most: pot}", [1, 2, 3]),
    ],
)
def test_a_team_shares_its_ending(rules, winners):
    result = result_of(small(rules).machine(3, 0).start())
    assert (result["outcome"], result["winners"]) == ("finished", winners)


def test_a_refill_can_keep_the_top_card():
    piles = "stock: {seen_by: nobody, refill_from: discard, refill_keeps: 1}"
    rules = f"turn: [{{draw: 5, from: stock}}, {{if: not can_draw(stock), then: {WAIT}}}]"
    game = Position(small(rules, "", piles), discard=["three", "one", "two"])
    assert (game.pile("discard"), game.holds("hand:1"), game.player) == (
        ["three"],
        ["one", "two"],
        1,
    )


def test_a_card_and_a_trait_value_may_share_a_name():
    turn = "turn: {choose: guess, among: every(shade), where: guess != red and red in every(shade)}"
    engine = small(
        turn.replace("turn: ", "turn: {one_of: {say: ") + "}}", "red: {title: R, shade: red}"
    )
    assert Position(engine).moves == {("say", "blue")}


def test_a_decks_own_names_beat_the_built_in_ones():
    turn = "[{set: {round: 7, next: 8, me.out: 9}}, {go_out: left}, {add: {pot: round + next}}]"
    text = small_text(f"rounds: {{phases: {{play: {{turns: {turn}, each: 1}}}}}}")
    text = text.replace("    pot:", "    round: {}\n    next: {}\n    out: {per: player}\n    pot:")
    counters = State(Engine(deck_from(text)).machine(2, 0).start()).counters
    assert [counters[name] for name in ("pot", "out:1", "round_", "out_:2")] == [15, 9, 1, True]


FIGURES = """
title: Planets
fields:
  mass: {type: decimal, unit: kg}
  day: {type: decimal, unit: h}
  moons: number
traits: {topic: [mass, day, moons]}
cards:
  a: {title: A, mass: 0.1, day: 24, moons: 1}
  b: {title: B, mass: 0.2, day: 9.925, moons: 95}
rules:
  players: 1
  piles: {deck: {seen_by: everyone}}
  counters: {result: {holds: %s}}
  turn: [{set: {result: "%s"}}, end_game]
"""


@pytest.mark.parametrize(
    ("holds", "formula", "value"),
    [
        ("yes-no", "sum(deck, it.mass) == 0.3", True),
        ("decimal", "highest(deck, it.day) - 2 * lowest(deck, it.day)", "4.15"),
        ("decimal", "top(deck).moons + 99", "100"),
        ("card", "best(deck, it.day)", "a"),
        ("number", "count(every(topic), bottom(deck)[it] > top(deck)[it])", 2),
    ],
)
def test_decimals_are_exact(holds, formula, value):
    machine = Engine(deck_from(FIGURES % (holds, formula))).machine(1, 0).start()
    assert State(machine).counters["result"] == value


def test_units_cannot_be_mixed():
    with pytest.raises(DeckError, match="mixes kg with h"):
        deck_from(FIGURES % ("yes-no", "top(deck).mass > top(deck).day"))


def test_bots_get_a_task_right_as_often_as_stated():
    rules = "turn: {attempt: Hop., chance: 30%, then: {win: me}, else: end_game}"
    assert (
        250 < play_games(BotKnowledge(small(rules)), Run(2, "random", 1000), range(1000)).won < 350
    )


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (
            "turn: [{may: {draw: 1, name: x}}, {discard: x}]",
            "`x` is out of scope here: it is named on line",
        ),
        ("turn: [{draw: 1, name: x}, {run: r}]\nroutines: {r: {discard: x}}", "out of scope"),
        ("turn: {draw: a}\nterms: {a: b + 1, b: a}", "in terms of itself"),
        ("turn: {draw: a}\nterms: {a: {given: card, is: card.value}}", "not given what it needs"),
        ("turn: {draw: 1}\nterms: {a: {cases: {pot > 1: 2}}}", "no value"),
        ("turn: {run: r}\nroutines: {r: {given: card, do: {discard: card}}}", "needs its `card`"),
        ("turn: {turns: {draw: 1}}", "cannot be used here"),
        ("turn: end_round", "no `rounds`"),
        ("turn: {next_turn: partner}", "needs teams"),
        ("turn: {draw: 1}\nrounds: {phases: {a: []}}", "either `turn` or `rounds`"),
        ("turn: {draw: 1}\norder: {shade: [red]}", "leaves out `blue`"),
        ("turn: {choose: x, among: left.hand, blind: yes}", "no positions"),
        ("turn: {insert: top(deck), into: discard}", "only in a row"),
        ("rounds: {phases: {a: {tricks: 1, highest: value, to: deck}}}", "or counter `taken`"),
        (
            "turn: {draw: t9}\nterms: {t0: 1, "
            + ", ".join(f"t{n + 1}: t{n} + t{n} + t{n}" for n in range(9))
            + "}",
            "too large",
        ),
    ],
)
def test_a_mistake_is_named(rules, message):
    with pytest.raises(DeckError) as caught:
        small(rules)
    assert message in caught.value.diagnostics[0].message


@pytest.mark.parametrize(
    "formula",
    [
        "count(1 to 1000000000)",
        "count(groups(discard + discard + discard, 1 to 36))",
        "sum(1 to 99999, count(1 to 99999))",
        "sum(1 to 99999, leftover(discard, groups(discard, 1 to 3), value))",
    ],
)
def test_a_calculation_cannot_run_away(formula):
    with pytest.raises(DeckError) as caught:
        started(f"turn: [{{move: deck, to: discard}}, {{set: {{pot: '{formula}'}}}}]")
    assert caught.value.diagnostics[0].code == "runaway"


def test_a_grid_keeps_its_gaps_and_a_row_closes_up():
    def offered(layout):
        take = "[{choose: x, among: spread, blind: yes}, {take: x}]"
        turn = f"{{one_of: {{take: {take}, add: {{draw: 1, to: spread}}}}}}"
        piles = f"spread: {{seen_by: nobody, layout: {layout}}}"
        game = started(f"setup: {{draw: 4, to: spread}}\nturn: {turn}", piles=piles)
        found = []
        for move in (Move("take", 2), Move("take", 1), Move("add")):
            game.apply(move)
            found.append(sorted(each.value for each in game.legal_moves() if each.value))
        return found

    assert offered("grid") == [[1, 3, 4], [3, 4], [1, 3, 4]]
    assert offered("row") == [[1, 2, 3], [1, 2], [1, 2, 3]]


def test_where_a_card_goes_may_depend_on_it():
    turn = "{play: me.hand, to: 'row[it.shade]'}, {move: all, to: 'row[it.shade.next]'}"
    engine = small(f"turn: [{turn}, {WAIT}]", "", "row: {per: shade, seen_by: everyone}")
    game = Position(engine, hand=[["one", "two", "three"]]).do("play", "one")
    assert (game.holds("row:red"), game.holds("row:blue")) == (["one", "two"], ["three"])
