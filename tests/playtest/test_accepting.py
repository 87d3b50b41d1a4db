"""An author who means what a warning says can accept it."""

import pytest

import deckgen

DECK = """
title: T
cards:
  a: {title: A, copies: 6}
  b: {title: B, copies: 6}
rules:
  players: 2
  piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
  setup: {shuffle: deck}
  turn: {draw: 1}
  routines:
    spare: {draw: 1}
    other: {draw: 2}
  win: count(me.hand, it is a) >= 3
"""


def diagnostics(tmp_path, accept):
    (path := tmp_path / "deck.yaml").write_text(f"{DECK}  accept: {accept}\n", encoding="utf-8")
    return deckgen.check(path, games=5).diagnostics


@pytest.mark.parametrize(
    ("accept", "lines"),
    [
        ("too-long", [12, 13]),
        ("unused-rule", []),
        ("[too-long, unused-rule]", []),
        ("{unused-rule: Kept for a variant.}", []),
        ("{unused-rule: {only: spare, why: Kept for a variant.}}", [13]),
        ("{unused-rule: {only: [routines]}}", []),
    ],
)
def test_only_what_is_accepted_goes_unsaid(tmp_path, accept, lines):
    found = diagnostics(tmp_path, accept)
    assert [each.place.line for each in found if each.code == "unused-rule"] == lines


@pytest.mark.parametrize(
    ("code", "mend"), [("unused-rules", "did you mean `unused-rule`?"), ("frozen", "use one of")]
)
def test_a_misspelt_code_or_an_error_cannot_be_accepted(tmp_path, code, mend):
    (found,) = diagnostics(tmp_path, f"{{{code}: Meant.}}")
    assert (found.severity, found.place.line) == ("error", 15)
    assert found.mend.startswith(mend)
