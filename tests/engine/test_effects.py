"""What each verb does and each function gives. One that has no case here fails a test."""

import json
import re
from typing import get_args

import pytest

from deckgen import Move, State
from deckgen.engine.ids import holder_id
from deckgen.rules import steps
from deckgen.rules.terms import FunctionName
from tests.engine.support import Position, small

CARDS = """
bolt: {title: B, kind: trick, when_played: {against: opponents, do: {add: {target.score: 5}}}}
veto: {title: V, kind: trick, reaction: {before: bolt, do: prevent}}
wild: {title: W, stands_for: plain}
"""
PILES = """
slot: {seen_by: everyone, limit: {of: plain, max: 0}}
stock: {seen_by: nobody, refill_from: discard}
line: {seen_by: everyone, layout: row}
"""
START = {
    "deck": ["three", "two", "one", "two"],
    "discard": ["one", "two", "three"],
    "hand": [["one", "three", "bolt"], ["veto"], ["two"]],
    "table": [["wild"], [], []],
    "counters": {"score:1": 2, "score:2": 7, "score:3": -1},
}
WAIT = "{one_of: {wait: []}}"
ONE, TEN = "{add: {pot: 1}}", "{add: {pot: 10}}"
ALL_IN = {f"{name}:{seat}": 0 for name in ("out", "place") for seat in (1, 2, 3)}

# By verb: the steps of seat 1's turn, the moves made, and all that has changed afterwards.
VERBS = {
    "note": ("{note: Smile.}", [], {}),
    "shuffle": ("{shuffle: deck}", [], {"deck": ["one", "two", "two", "three"]}),
    "deal": (
        "{deal: 1, to: table}",
        [],
        {"deck": ["two"], "table:1": ["three", "wild"], "table:2": ["two"], "table:3": ["one"]},
    ),
    "draw": (
        "{draw: 2}",
        [],
        {"deck": ["one", "two"], "hand:1": ["two", "three", "one", "three", "bolt"]},
    ),
    "move": (
        "{move: top(discard), to: me.table, under: yes}",
        [],
        {"discard": ["two", "three"], "table:1": ["wild", "one"]},
    ),
    "take": (
        "{take: 1, from: discard, highest: value}",
        [],
        {"discard": ["one", "two"], "hand:1": ["three", "one", "three", "bolt"]},
    ),
    "discard": (
        "{discard: 1}",
        ["discard three"],
        {"hand:1": ["one", "bolt"], "discard": ["three", "one", "two", "three"]},
    ),
    "swap": (
        "{swap: top(discard), with: top(me.table)}",
        [],
        {"discard": ["wild", "two", "three"], "table:1": ["one"]},
    ),
    "reveal": ("{reveal: top(deck), to: me}", [], {"seen": ("three", None, None, None)}),
    "play": (
        "{play: me.hand, where: it is plain, to: me.table}",
        ["play one"],
        {"hand:1": ["three", "bolt"], "table:1": ["one", "wild"]},
    ),
    "pay": (
        "{pay: 2, with: value}",
        [("pay", ("three",))],
        {"hand:1": ["one", "bolt"], "discard": ["three", "one", "two", "three"]},
    ),
    "choose": ("{choose: x, among: me.hand}, {set: {pot: x.value}}", ["choose three"], {"pot": 3}),
    "require": (
        f"{{may: [{{require: pot > 0}}, {TEN}]}}, {{may: [{{require: pot == 0}}, {ONE}]}}",
        ["yes"],
        {"pot": 1},
    ),
    "let": (f"{{let: {{x: pot + 4}}}}, {TEN}, {{set: {{pot: x}}}}", [], {"pot": 4}),
    "set": ("{set: {me.score: 5}}", [], {"score:1": 5}),
    "add": ("{add: {me.score: 5}}", [], {"score:1": 7}),
    "if": (
        f"{{if: pot == 0, then: {ONE}}}, {{if: pot == 0, then: [], else: {TEN}}}",
        [],
        {"pot": 11},
    ),
    "for_each": (
        "{for_each: x, among: discard, where: x is red, do: {add: {pot: x.value}}}",
        [],
        {"pot": 4},
    ),
    "repeat": (f"{{repeat: 3, do: {TEN}}}", [], {"pot": 30}),
    "while": (f"{{while: pot < 35, do: {TEN}}}", [], {"pot": 40}),
    "as": ("{as: opponents, do: {add: {me.score: 2}}}", [], {"score:2": 9, "score:3": 1}),
    "against": (
        "{play: me.hand}",
        ["play bolt", "no"],
        {"hand:1": ["one", "three"], "discard": ["bolt", "one", "two", "three"]}
        | {"score:2": 12, "score:3": 4},
    ),
    "prevent": (
        "{play: me.hand}",
        ["play bolt", "react veto"],
        {"hand:1": ["one", "three"], "discard": ["veto", "bolt", "one", "two", "three"]}
        | {"hand:2": [], "score:3": 4},
    ),
    "one_of": (f"{{one_of: {{a: {ONE}, b: {TEN}}}}}", ["b"], {"pot": 10}),
    "any_number_of": (
        f"{{any_number_of: {{a: {ONE}, b: {TEN}}}}}",
        ["b", "a", "b", "done"],
        {"pot": 21},
    ),
    "may": (f"{{may: {ONE}}}, {{may: {TEN}}}", ["no", "yes"], {"pot": 10}),
    "run": ("{run: bonus}", [], {"pot": 100}),
    "next_turn": ("{next_turn: me.right}", [], {"player": 3}),
    "win": ("{win: me.right}", [], {"player": None, "winners": (3,)}),
    "lose": ("{lose: me.left}", [], {"player": 3}),
    "end_turn": (f"{ONE}, end_turn, {TEN}", [], {"pot": 1}),
    "pass": (
        "{pass: 1, to: right}",
        ["pass three"],
        {"hand:1": ["one", "bolt"], "hand:3": ["three", "two"]},
    ),
    "gather": (
        "{gather: deck}",
        [],
        {"deck": ["wild", "two", "veto", "one", "three", "bolt", *START["discard"], *START["deck"]]}
        | {name: [] for name in ("discard", "hand:1", "hand:2", "hand:3", "table:1")}
        | {"seen": ("wild", None, None, "one", "three", "bolt", *START["discard"], *[None] * 4)},
    ),
    "insert": (
        "{move: discard, to: line}, {insert: top(me.table), into: line}",
        [("insert", 2)],
        {"discard": [], "table:1": [], "line": ["one", "two", "wild", "three"]},
    ),
    "turn_up": (
        "{turn_up: top(deck)}, {set: {pot: count(face_up(deck))}}",
        [],
        {"seen": ("three", None, None, None), "pot": 1},
    ),
    "turn_down": (
        "{turn_up: deck}, {turn_down: top(deck)}, {set: {pot: count(face_up(deck))}}",
        [],
        {"seen": ("three", "two", "one", "two"), "pot": 3},
    ),
    "roll": ("{roll: 3, sides: 1, name: x}, {set: {pot: x}}", [], {"pot": 3}),
    "attempt": (
        f"{{attempt: Hop., chance: 100%, then: {ONE}}}, {{attempt: Hop., chance: 0, else: {TEN}}}",
        [],
        {"pot": 11},
    ),
    "each_player": (
        "{each_player: {add: {me.score: 1}}}",
        [],
        {"score:1": 3, "score:2": 8, "score:3": 0},
    ),
    "at_once": (
        "{at_once: {pass: all, to: left}}",
        [],
        {"hand:1": ["two"], "hand:2": ["one", "three", "bolt"], "hand:3": ["veto"]},
    ),
    "reverse": ("reverse", [], {"player": 3, "reversed": True}),
    "skip": ("{skip: next}", [], {"player": 3, "skips:1": 0, "skips:2": 0, "skips:3": 0}),
    "go_out": (
        "{go_out: others, where: it.score > 0}",
        [],
        ALL_IN | {"player": 3, "out:2": True, "place:2": 1},
    ),
    "come_back": ("{go_out: next}, {come_back: players}", [], ALL_IN | {"place:2": 1}),
    "end_game": (f"end_game, {TEN}", [], {"player": None, "winners": (2,)}),
}
# The verbs that need rounds: a first phase, the moves made, and all that has changed afterwards.
IN_PHASES = {
    "turns": (
        f"{{turns: [{ONE}, {{set: {{me.score: pot}}}}], first: dealer, until: pot == 4}}",
        [],
        {"pot": 4, "score:3": 4, "score:1": 2, "score:2": 3},
    ),
    "tricks": (
        "{tricks: 1, follow: shade, highest: value, to: discard, won_to: me.table,"
        " then: {add: {me.score: 1}}}",
        ["play one", "play three", "play two"],
        {"hand:1": ["two"], "hand:2": ["two"], "hand:3": ["two"], "score:2": 1}
        | {"table:2": ["two", "three", "one"]},
    ),
    "each_team": ("{each_team: {add: {me.score: 1}}}", [], {"score:1": 1, "score:2": 1}),
    "end_phase": (f"{{turns: [{ONE}, end_phase, {TEN}]}}, {TEN}", [], {"pot": 1}),
    "end_round": (
        f"{ONE}, {{if: round == 1, then: end_round}}",
        [],
        {"pot": 2, "round": 2, "dealer": 1},
    ),
}
# By function: formulas that call it, and their values.
FUNCTIONS = {
    "count": {"count(deck)": 4, "count(discard, it is red)": 2},
    "any": {"any(discard, it is blue)": True, "any(discard, it is trick)": False},
    "all": {"all(discard, it is plain)": True, "all(discard, it is red)": False},
    "only": {"sum(only(discard, it is red), it.value)": 4},
    "sum": {"sum(players, it.score)": 8},
    "highest": {"highest(players, it.score)": 7, "highest(slot, it.value)": 0},
    "lowest": {"lowest(players, it.score)": -1, "lowest(slot, it.value)": 0},
    "best": {"best(players, it.score).seat": 2, "best(players, 0).seat": 1},
    "worst": {"worst(players, it.score).seat": 3, "worst(players, 0).seat": 1},
    "top": {"top(discard).value": 1, "sum(top(discard, 2), it.value)": 3},
    "bottom": {"bottom(discard).value": 3, "bottom(slot) == nothing": True},
    "peek": {"peek(top(deck)).value": 3},
    "every": {
        "count(every(shade))": 2,
        "every(shade)[1] == blue": True,
        "sum(every(card), it.value)": 6,
    },
    "fits": {"fits(top(me.table), slot)": True, "fits(top(discard), slot)": False},
    "can_draw": {"can_draw(deck)": True, "can_draw(stock)": True, "can_draw(slot)": False},
    "covers": {"covers(me.table, [two])": True, "covers(me.table, [two, one])": False},
    "missing": {"missing(me.hand + me.table, [one, one, two, veto])": 2},
    "min": {"min(3, me.score)": 2, "min(1, me.score)": 1},
    "max": {"max(3, me.score)": 3, "max(1, me.score)": 2},
    "seat": {"seat(2).score": 7},
    "abs": {"abs(me.score - 5)": 3, "abs(me.score)": 2},
    "same": {"same(discard, kind)": True, "same(discard, shade)": False},
    "run": {"run(discard, value)": True, "run(discard + me.hand, value)": False},
    "sets": {"sets(discard + me.hand, value, 2)": 2, "sets(discard, shade, 3)": 0},
    "in_sets": {"sum(in_sets(discard + me.hand, value, 2), it.value)": 8},
    "largest_set": {"largest_set(discard + me.hand, shade)": 4, "largest_set(slot, shade)": 0},
    "longest_run": {"longest_run(me.hand, value)": 2, "longest_run(discard + me.hand, value)": 4},
    "different": {"different(discard, shade)": 2, "different(discard, it.value > 5)": 1},
    "in_order": {"in_order(discard, value)": False, "in_order(discard, -it.value)": True},
    "groups": {
        "count(groups(discard, 1 to 2))": 6,
        "count(groups(discard, 2), same(it, shade))": 1,
    },
    "leftover": {"leftover(discard, groups(discard, 2), value)": 1},
    "holder": {"holder(veto).seat": 2, "holder(two).seat": 3},
    "leader": {"leader(players, it.score).seat": 2, "leader(players, 0) == nobody": True},
    "face_up": {"count(face_up(deck))": 0},
    "face_down": {"count(face_down(deck))": 4},
}


def after(script, moves=()):
    """All that there is to see once seat 1 has taken this turn."""
    rules = f"""
    turn: {{if: me.seat == 1, then: [{script}], else: {WAIT}}}
    routines: {{bonus: {{add: {{pot: 100}}}}}}
    ranking: {{most: me.score}}
    """
    game = Position(small(rules, CARDS, PILES), 3, **START)
    for move in moves:
        game.do(*(move.split() if isinstance(move, str) else move))
    view = game.view(1)
    piles = {name: game.pile(name) for name in view.piles}
    turn = {"player": game.player, "winners": game.winners, "seen": view.piles["deck"]}
    return piles | game.counters | turn


def after_phase(script, moves=()):
    hands = {1: ["one", "two"], 2: ["three", "two"], 3: ["two", "two"]}
    setup = ", ".join(
        f"{{take: 1, from: peek(deck), where: it is {card}, to: seat({seat}).hand, at_random: yes}}"
        for seat, cards in hands.items()
        for card in cards
    )
    rules = f"""
    teams: 2
    setup: [{setup}]
    rounds: {{count: 2, phases: {{first: [{script}], second: {{as: seat(1), do: {WAIT}}}}}}}
    """
    machine = small(rules).machine(3, 0).start()
    game = State(machine)
    for move in moves:
        game.apply(Move(*move.split()))
    piles = {
        holder_id(pile): machine.piles[n] for n, pile in enumerate(machine.board.program.piles)
    }
    named = {n: [machine.board.id_of(machine.face[c]) for c in p[::-1]] for n, p in piles.items()}
    return named | game.counters


@pytest.mark.parametrize("verb", IN_PHASES)
def test_a_verb_in_a_phase_has_its_effect_and_no_other(verb):
    script, moves, changes = IN_PHASES[verb]
    assert after_phase(script, moves) == after_phase("") | changes


def test_every_verb_and_function_has_a_case():
    assert {*VERBS, *IN_PHASES} == set(steps.VERBS)
    assert set(FUNCTIONS) == set(get_args(FunctionName))
    assert all(re.search(rf"\b{verb}\b", case[0] + CARDS) for verb, case in VERBS.items())
    assert all(f"{name}(" in formula for name, cases in FUNCTIONS.items() for formula in cases)


@pytest.fixture(scope="module")
def untouched():
    return after("")


@pytest.mark.parametrize("verb", VERBS)
def test_a_verb_has_its_effect_and_no_other(verb, untouched):
    script, moves, changes = VERBS[verb]
    found = after(script, moves)
    if "deck" in changes:
        changes = {"seen": (None,) * len(changes["deck"])} | changes
    assert found == untouched | changes


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_gives_its_value(name):
    for formula, value in FUNCTIONS[name].items():
        number = f"1 if {formula} else 0" if isinstance(value, bool) else formula
        assert after(f"{{set: {{pot: {json.dumps(number)}}}}}")["pot"] == value, formula
