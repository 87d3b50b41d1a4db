"""Mistakes in rules are reported at their line, with a mend."""

import pytest

from deckgen import DeckError
from tests.engine.support import quoted, small


def errors(*arguments):
    with pytest.raises(DeckError) as caught:
        small(*arguments)
    return caught.value.diagnostics


@pytest.mark.parametrize(
    ("step", "message", "mend"),
    [
        ("drwa: 1", "`drwa` is not a step", "did you mean `draw`?"),
        ("{draw: 1, form: deck}", "form", "did you mean `from`?"),
        ("{draw: 1, from: dekc}", "`dekc` is not known", "did you mean `deck`?"),
        ("{add: {me.scor: 1}}", "no pile or counter `scor`", "did you mean `score`?"),
        ("{add: {score: 1}}", "one `score` for each player", "me.score"),
        ("{add: {me.pot: 1}}", "only one `pot`", "write `pot` alone"),
        ("{add: {me.hand: 1}}", "only a counter", "counters:"),
        ("{set: {leader: 3}}", "a number, where a player", "write a player"),
        ("{draw: me.hand}", "a pile, where a number", "count(…)"),
        ("{draw: cuont(me.hand)}", "no such function", "did you mean `count`?"),
        ("{draw: top(discard).valeu}", "no field `valeu`", "did you mean `value`?"),
        ("{draw: 3 / 2}", "fraction", "//"),
        ("{if: pot = 1, then: {draw: 1}}", "cannot be read", "=="),
        ("{if: pot, then: {draw: 1}}", "a number, where a condition", "compare"),
        ("{if: top(discard) is rde, then: {draw: 1}}", "`rde`", "red"),
        ("{if: me.hand == 0, then: {draw: 1}}", "a pile, where a number", "count(…)"),
        ("{if: me.hand is empty, then: {draw: 1}}", "`empty` is not one", "count(…) == 0"),
        ("{if: leader is me, then: {draw: 1}}", "`me` is not one", "== me"),
        ("{if: pot is 0, then: {draw: 1}}", "cannot be read", "`==`"),
        ("{set: {pot: seat}}", "`seat` is not known", "me.seat"),
        ("{draw: all}", "`all` is not known", "count(…)"),
        ("{add: pot}", "needs a name and a value", "add: {me.score: 1}"),
        ("{discard: card}", "`card` is not known", "card's own rule"),
        ("{discard: target.hand}", "`target` is not known", "choose"),
        ("{draw: 1, shuffle: deck}", "two steps", "its own"),
        ("{pay: 2, with: valeu}", "no number `valeu`", "did you mean `value`?"),
        ("{run: chores}", "no routine", "routines:"),
        ("prevent", "nothing here to prevent", "reaction"),
        ("{draw: me.__class__}", "no pile or counter `__class__`", ""),
    ],
)
def test_a_mistake_is_located_and_mended(step, message, mend):
    (found,) = errors(f"turn:\n  - draw: 1\n  - {step}")
    assert (quoted(found), found.severity) == (f"- {step}", "error")
    assert message in found.message
    assert mend in found.mend


@pytest.mark.parametrize(
    "step",
    [
        "{if: top(deck).value > 1, then: {draw: 1}}",
        "{if: 'any(me.left.hand, it is red)', then: {draw: 1}}",
        "{draw: 'sum(me.left.hand, it.value)'}",
        "{choose: prize, among: me.left.hand}",
        "{take: 1, from: deck, highest: value}",
        "{take: 1, from: deck, where: it is red}",
        "{play: me.left.hand, to: discard}",
        "{pay: 1, with: value, from: deck}",
        "{if: one in me.left.hand, then: {draw: 1}}",
        "[{let: {mine: top(me.hand)}}, {as: me.left, do: {draw: mine.value}}]",
    ],
)
def test_a_rule_cannot_see_hidden_cards_by_accident(step):
    (found,) = errors(f"turn: {step}")
    assert "see" in found.message


@pytest.mark.parametrize(
    "step",
    [
        "{if: peek(top(deck)).value > 1, then: {draw: 1}}",
        "{draw: count(me.left.hand)}",
        "{choose: prize, among: me.left.hand, at_random: yes}",
        "{take: 1, from: me.left.hand, highest: value}",
        "[{reveal: top(deck), name: shown}, {draw: shown.value}]",
        "[{draw: 1, name: new}, {draw: new.value}]",
    ],
)
def test_a_rule_may_look_on_purpose(step):
    assert small(f"turn: {step}").compiled.sites is not None


def test_a_pile_cannot_be_refilled_from_itself():
    (found,) = errors("turn: {draw: 1}", "", "stock: {seen_by: nobody, refill_from: stock}")
    assert "from itself" in found.message


def test_every_mistake_is_reported_at_once():
    found = errors("setup: {deal: lots}\nturn: [{draw: 1, from: dekc}, {shuffle: 3}]\nwin: me.scor")
    assert len(found) == 4


def test_an_unknown_name_is_pointed_at():
    (found,) = errors("turn: {draw: 1}\nwin: pot > 2 and me.scor > 3")
    assert found.place.file.line(found.place.line)[found.place.column - 1 :] == "scor > 3"


def test_rules_too_deep_to_compile_are_a_located_error():
    (found,) = errors("turn:\n" + "  - {require: pot == 0}\n" * 1500 + "  - draw: 1")
    assert found.code == "limit"
