"""Any rule can be said in words, and the words change with it."""

from itertools import combinations

import pytest

from deckgen.deck.wording import Wording
from deckgen.rules import steps
from deckgen.rules.functions import USAGE
from deckgen.rules.sentences.steps import Sentences
from deckgen.rules.sentences.voice import flatten
from tests.engine.support import deck_from, small, small_text

PICKING = {
    "from": ["me.hand", "me.table"],
    "where": [None, "it is red", "it.value > 1"],
    "highest": [None, "value"],
    "lowest": [None, "value"],
    "at_random": [None, "yes"],
    "or_fewer": [None, "yes"],
    "name": [None],
}
SCRIPTS = ["{draw: 1}", "{draw: 2}"]
TESTS = ["pot > 1", "pot > 2"]
PLAYERS = ["me.left", "opponents"]
MOVES = ["{a: {draw: 1}, b: {draw: 2}}", "{a: {draw: 1}, b: {draw: 3}}", "{a: {draw: 1}, c: []}"]
# For each verb, values for every one of its keys. The first of each makes the plainest step.
# A name has one value, because it is not printed.
STEPS = {
    "note": {"note": ["Cheer.", "Groan."]},
    "shuffle": {"shuffle": ["deck", "me.hand"]},
    "deal": {"deal": [1, 2, "pot"], "from": [None, "discard"], "to": [None, "table"]},
    "draw": {
        "draw": [1, 2],
        "from": [None, "discard"],
        "to": [None, "me.table"],
        "name": [None],
    },
    "move": {"move": [1, 2, "all"], "to": ["deck", "discard"], "under": [None, "yes"], **PICKING},
    "take": {"take": [1, 2], "to": [None, "me.table"], "under": [None, "yes"], **PICKING},
    "discard": {"discard": [1, 2, "all"], **PICKING},
    "swap": {"swap": ["top(deck)", "bottom(deck)"], "with": ["top(me.hand)", "top(discard)"]},
    "reveal": {
        "reveal": ["me.hand", "top(deck)"],
        "to": [None, "me.left"],
        "only": [None, "shade", "it is red"],
        "name": [None],
    },
    "play": {
        "play": ["me.hand", "me.table"],
        "where": [None, "it is red"],
        "to": [None, "me.table"],
        "name": [None],
    },
    "pay": {
        "pay": [1, 2, "pot"],
        "with": ["value", "size"],
        "from": [None, "me.table"],
        "to": [None, "deck"],
    },
    "choose": {
        "choose": ["x"],
        "among": ["me.hand", "opponents", "every(shade)"],
        "where": [None, "pot > 1"],
        "at_random": [None, "yes"],
        "how_many": [None, 2, "2 to 3"],
        "blind": [None],
        "secretly": [None, "yes"],
    },
    "require": {"require": TESTS},
    "let": {"let": ["{x: 1}", "{x: 2}", "{y: 1}"]},
    "set": {"set": ["{pot: 1}", "{pot: 2}", "{me.score: 1}"]},
    "add": {"add": ["{pot: 1}", "{pot: -1}", "{me.score: 1}"]},
    "if": {"if": TESTS, "then": SCRIPTS, "else": [None, *SCRIPTS]},
    "for_each": {
        "for_each": ["x"],
        "among": ["opponents", "me.table"],
        "where": [None, *TESTS],
        "do": SCRIPTS,
    },
    "repeat": {"repeat": [2, 3, "pot"], "do": SCRIPTS},
    "while": {"while": [*TESTS, "true"], "do": SCRIPTS},
    "as": {"as": PLAYERS, "do": SCRIPTS},
    "against": {"against": PLAYERS, "do": SCRIPTS},
    "one_of": {"one_of": MOVES, "otherwise": [None, "[]", *SCRIPTS]},
    "any_number_of": {"any_number_of": MOVES},
    "may": {"may": SCRIPTS},
    "run": {"run": ["tidy", "rest"], "with": [None]},
    "next_turn": {"next_turn": ["me", "me.right"]},
    "win": {"win": ["me", "opponents"]},
    "lose": {"lose": ["me", "opponents"]},
    "prevent": {},
    "end_turn": {},
    "end_game": {},
    "pass": {"pass": [1, 2, "all"], "to": ["left", "right"], "into": [None], **PICKING},
    "gather": {"gather": ["deck"]},
    "insert": {"insert": ["top(deck)", "card"], "into": ["line"], "by": [None, "value"]},
    "turn_up": {"turn_up": ["deck", "top(deck)"]},
    "turn_down": {"turn_down": ["deck", "top(deck)"]},
    "roll": {"roll": [1, 2], "sides": [None, 8], "name": ["x"]},
    "attempt": {
        "attempt": ["Hop.", "Sing."],
        "chance": [50],
        "then": SCRIPTS,
        "else": [None, *SCRIPTS],
    },
    "each_player": {"each_player": SCRIPTS},
    "at_once": {"at_once": SCRIPTS},
    "skip": {"skip": PLAYERS},
    "go_out": {"go_out": PLAYERS, "where": [None, *TESTS]},
    "come_back": {"come_back": PLAYERS},
    "reverse": {},
    "end_phase": {},
    "end_round": {},
}
# These need teams or rounds.
IN_PHASES = {
    "each_team": {"each_team": SCRIPTS},
    "turns": {
        "turns": SCRIPTS,
        "first": [None, "dealer"],
        "until": [None, *TESTS],
        "each": [None, 1, 2],
    },
    "tricks": {
        "tricks": ["all", 2],
        "follow": ["shade", "kind"],
        "freely": [None, "yes"],
        "highest": ["value", "size"],
        "trumps": [None, "red"],
        "first": [None, "dealer"],
        "opens_with": [None, "one"],
        "where": [None, *TESTS],
        "avoid": [None, *TESTS],
        "from": [None],
        "to": ["discard"],
        "won_to": ["me.table", "deck"],
        "then": [None, *SCRIPTS],
    },
}


def said(*written):
    """The generated text of a card for each step."""
    cards = "\n".join(
        f"c{n}: {{title: C, plays_to: table, reaction: {{before: one, do: [{step}]}}}}"
        for n, step in enumerate(written)
    )
    text = small_text(
        "turn: {draw: 1}\nroutines: {tidy: {draw: 1}, rest: []}",
        cards,
        "line: {seen_by: everyone, layout: row}",
    )
    wording = Wording(deck_from(text.replace("fields: {", "fields: {size: number, ")))
    cards = [wording.deck.by_id[f"c{n}"] for n in range(len(written))]
    return [wording.face(card, card.front).text.split("\n", 2)[2] for card in cards]


def said_in_phases(*written):
    phases = ", ".join(f"p{n}: {step}" for n, step in enumerate(written))
    text = small_text(f"teams: 2\nrounds: {{phases: {{{phases}}}}}")
    deck = deck_from(text.replace("fields: {", "fields: {size: number, "))
    sentences = Sentences(deck.rules, Wording(deck))
    return [list(flatten(sentences.script(p.do))) for p in deck.rules.spec.phases.values()]


def test_every_key_of_every_verb_is_covered():
    for verb, step in steps.VERBS.items():
        assert set((STEPS | IN_PHASES)[verb]) | {verb, "text"} == set(step.names())


@pytest.mark.parametrize("verb", [*(verb for verb in STEPS if STEPS[verb]), *IN_PHASES])
def test_changing_any_part_of_a_step_changes_its_sentence(verb):
    keys, say = (STEPS[verb], said) if verb in STEPS else (IN_PHASES[verb], said_in_phases)
    plainest = {key: values[0] for key, values in keys.items()}
    changed = [plainest | {key: v} for key, values in keys.items() for v in values[1:]]
    written = [
        "{" + ", ".join(f"{key}: {value}" for key, value in step.items() if value is not None) + "}"
        for step in (plainest, *changed)
    ]
    for (first, one), (second, other) in combinations(zip(written, say(*written), strict=True), 2):
        assert one != other, f"{first} and {second} read alike"


def test_every_operator_and_function_has_words_of_its_own():
    numbers = [f"pot {sign} 2" for sign in ("+", "-", "*", "//", "%")]
    numbers += [f"{name}(me.hand, it.value)" for name in ("sum", "highest", "lowest")]
    numbers += [f"{name}(me.hand, it.value).value" for name in ("best", "worst")]
    numbers += ["min(pot, 2)", "max(pot, 2)", "count(me.hand)", "count(me.hand, it is red)", "-pot"]
    numbers += ["top(discard).value", "bottom(discard).value", "peek(top(deck)).value"]
    numbers += ["seat(1).score", "missing(me.table, [one])", "count(every(shade))"]
    numbers += [
        "sum(only(me.hand, it is red), 1)",
        "sum(top(discard, 2), 1)",
        "1 if pot > 1 else 2",
    ]
    numbers += [f"{name}(me.hand, value)" for name in ("different", "largest_set", "longest_run")]
    numbers += [
        "abs(pot)",
        "sets(me.hand, value, 2)",
        "leftover(me.hand, groups(me.hand, 2), value)",
    ]
    numbers += ["holder(one).score", "leader(players, it.score).score"]
    numbers += [
        "count(in_sets(me.hand, value, 2))",
        "count(face_up(deck))",
        "count(face_down(deck))",
    ]
    tests = [f"pot {sign} 2" for sign in ("<", "<=", "==", "!=", ">", ">=")]
    tests += [f"{name}(me.hand, it.value > 1)" for name in ("any", "all")]
    tests += [f"{name}(me.hand, value)" for name in ("same", "run", "in_order")]
    tests += ["fits(card, me.table)", "can_draw(deck)", "covers(me.table, [one])", "one in me.hand"]
    tests += [
        "one not in me.hand",
        "pot > 1 and pot < 4",
        "pot > 1 or pot < 4",
        "not can_draw(deck)",
    ]
    assert all(any(f"{name}(" in formula for formula in numbers + tests) for name in USAGE)
    written = [f"{{set: {{pot: '{n}'}}}}" for n in numbers] + [f"{{require: '{t}'}}" for t in tests]
    assert len(set(said(*written))) == len(written)


def test_sentences_read_as_english():
    assert said("{draw: 2}", "{take: 1, from: me.left.hand, highest: value}", "prevent") == [
        "• Draw 2 cards from the deck.",
        "• Take 1 card from the hand of the player on your left. "
        "It must be the one with the highest value.",
        "• Stop that card from taking effect.",
    ]


def test_an_authors_text_wins_and_takes_its_numbers_from_the_deck():
    text = small_text("turn: [{draw: 1, text: 'Take {two.value}.'}, {shuffle: deck, text: ''}]")
    assert list(flatten(Wording(deck_from(text)).rulebook.turn())) == [
        "Take 2.",
        "Turns pass to the left, clockwise.",
    ]


def test_a_game_that_is_won_or_lost_by_steps_still_states_its_goal():
    def book(step):
        return Wording(small(f"turn: [{{draw: 1}}, {step}]").deck).rulebook

    duel = book("{if: me.score > 2, then: {lose: me}}")
    last_left = ["If only one player is left in the game, that player wins."]
    assert [line.text for line in duel.goal()] == last_left
    loss = "You lose, and leave the game, if your score is more than 2."
    assert [line.text for line in duel.ending()] == [loss, *last_left]
    team = book("{if: pot > 2, then: {win: players}, else: {lose: players}}")
    verdict = ["If the pot is more than 2, you all win. Otherwise, you all lose."]
    assert list(flatten(team.goal())) == list(flatten(team.ending())) == verdict
