"""Small edits to the bundled decks are caught, with the right cause, evidence and line."""

import pytest

from deckgen import DeckError
from deckgen.bundled import bundled_decks
from deckgen.engine.records import Replay
from deckgen.playtest.check import Plan, check_deck
from tests.engine.support import deck_from, quoted

LOW_LIMIT = ("rules:\n", "rules:\n  turn_limit: 300\n")
# The deck, its edits, the finding's code and evidence, and how the line that is blamed begins.
BROKEN = {
    "six players, five viruses": (
        "viral", [("max: 5}", "max: 6}")], "too-few-cards", "proved", "- deal: 1"),
    "hands too big for the pack": (
        "whist", [("deal: 13", "deal: 14")], "too-few-cards", "proved", "- deal: 14"),
    "hands too big at a full table": (
        "go-fish", [("else 5", "else 11")], "too-few-cards", "proved", "- deal: 7 if"),
    "the second half is short": (
        "beggar-my-neighbour", [("- move: 26", "- move: 30")],
        "too-few-cards", "proved", "- {move: 26"),
    "a stage dearer than the deck": (
        "viral", [("costs: [52,", "costs: [700,")], "unpayable", "proved", "costs: [700,"),
    "a stage too dear without the fifteens": (
        "viral", [("costs: [52,", "costs: [600,")], "unpayable", "proved", "costs: [600,"),
    "a redraw dearer than the deck": (
        "viral", [("redraw_cost: 5", "redraw_cost: 999")], "unpayable", "proved", "redraw_cost"),
    "an objective beyond the table limit": (
        "biotech", [("brazzein: 1, time: 1", "brazzein: 1, time: 4")],
        "unmeetable-needs", "proved", "needs: {l-lactis: 1, brazzein"),
    "an objective beyond the supply": (
        "biotech", [("il-10: 1,", "il-10: 3,")],
        "unmeetable-needs", "proved", "needs: {l-lactis: 1, il-10"),
    "three bacteria on a bench for two": (
        "biotech", [("mera: 1,", "mera: 1, e-coli: 1, l-lactis: 1,")],
        "unmeetable-needs", "proved", "needs: {p-putida: 1, mera"),
    "a reaction to a card that is never played": (
        "viral", [("before: treatment", "before: atp-card")],
        "dead-reaction", "proved", "reaction: {before: atp-card"),
    "a reaction to a card that no move allows": (
        "biotech", [("where: it is sabotage or it is improvement", "where: it is improvement")],
        "dead-reaction", "proved", "before: power-outage"),
    "a pile that nothing draws from": (
        "viral",
        [("    title: Fever\n", "    title: Fever\n    starts_in: shelf\n"),
         ("    resolving:", "    shelf: {seen_by: nobody}\n    resolving:")],
        "unreachable-card", "proved", "starts_in: shelf"),
    "a card for more players than can play": (
        "viral", [("min_players: 4", "min_players: 6")],
        "unreachable-card", "proved", "min_players: 6"),
    "21 stage cards against 25": (
        "viral", [("stage: 21}", "stage: 25}")], "wrong-total", "proved", "totals:"),
    "a copy too many": (
        "viral", [("copies: 23", "copies: 24")], "wrong-total", "proved", "totals:"),
    "no stage is ever gained": (
        "viral", [("to: me.stages", "to: discard")],
        "unreachable-win", "proved", "when: count(me.stages)"),
    "more stages than a player has room for": (
        "viral", [("    stages:\n", "    stages:\n      limit: 4\n")],
        "unreachable-win", "proved", "when: count(me.stages)"),
    "a score that nothing raises": (
        "whist",
        [("- add: {me.score: 1, me.left.left.score: 1}", "- add: {me.score: -1}"),
         ("  end:\n", "  win: me.score >= 7\n  end:\n")],
        "unreachable-win", "proved", "win: me.score"),
    "an ending with no ranking": (
        "go-fish", [("  ranking:\n    - {most", "  #{most")],
        "unreachable-win", "proved", "end:"),
    "a routine that nothing runs": (
        "go-fish", [("  routines:\n", "  routines:\n    spare: {draw: 1}\n")],
        "unused-rule", "proved", "spare:"),
    "no way to pass": (
        "crazy-eights", [("draws == most_draws or not can_draw(deck)", "draws == most_draws")],
        "no-legal-move", "witnessed", "one_of:"),
    "a void player cannot play": (
        "whist", [("or not any(me.hand, it.suit == led)", "or led == nothing")],
        "no-legal-move", "witnessed", "- play: me.hand"),
    "books that are never laid down": (
        "go-fish", [("count(deck) == 0 and all", "count(deck) == 1 and all")],
        "frozen", "witnessed", "- if: count(me.hand) == 0"),
    "cards that go round for ever": (
        "clock", [("to: shown[card.rank]", "to: dial[card.rank]\n      under: yes")],
        "endless", "witnessed", "- draw: 1"),
    "stages that cannot be kept": (
        "viral", [("          - run: advance\n", ""), LOW_LIMIT],
        "never-ends", "witnessed", "when: count(me.stages)"),
    "a sixth stage with no cost": (
        "viral", [("stages_to_win: 5", "stages_to_win: 6")],
        "rule-failed", "witnessed", "- pay: me.virus.costs"),
    "a catch-up that never catches up": (
        "viral", [("do: {run: advance}", "do: {shuffle: resolving}")],
        "runaway", "witnessed", "- while: count(me.stages)"),
    "a patience that never comes out": (
        "clock", [("count(dial[it]) == 0)", "count(shown[it]) == 5)")],
        "never-won", "sampled", "when: all(every(rank)"),
    "a virus that cannot keep up": (
        "viral", [("    costs: [52,", "    costs: [52, 25, 30, 25, 400]\n    #"), LOW_LIMIT],
        "role-never-wins", "sampled", "retrovirus:"),
    "a card whose condition never holds": (
        "viral", [("- {choose: gift,", "- require: count(me.stages) > 4\n      - {choose: gift,")],
        "unused-card", "sampled", "gene-exchange:"),
    "a move whose condition never holds": (
        "crazy-eights", [("pass:\n", "boast: {require: count(me.hand) > 50}\n          pass:\n")],
        "unused-rule", "sampled", "boast:"),
}  # fmt: skip
WARNINGS = ("unused-rule", "unused-card", "role-never-wins")


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_deck_is_caught(case, tmp_path):
    name, edits, code, evidence, line = BROKEN[case]
    text = bundled_decks()[name].read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    plan = Plan(players=2, games=60) if code in WARNINGS else Plan(is_brief=True)
    playtest = check_deck(deck_from(text), plan).saving_games(tmp_path)
    found = [finding for finding in playtest.findings if finding.code == code]
    assert found, playtest.findings
    assert (found[0].evidence, quoted(found[0])[: len(line)]) == (evidence, line)
    assert playtest.playable == (code in WARNINGS)
    assert f"({evidence})" in str(found[0])
    if code in ("runaway", "rule-failed"):
        with pytest.raises(DeckError, match=found[0].message):
            Replay(found[0].path).play()
    elif evidence == "witnessed":
        outcome = {"never-ends": "unfinished", "endless": "endless"}.get(code, "stuck")
        assert Replay(found[0].path).play().outcome == outcome
    elif code == "never-won":
        assert max(job.tally.games for job in playtest.runs) == 1000
