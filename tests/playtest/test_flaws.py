"""A game that runs but is broken gets one finding, at its cause; its sound twin gets none."""

from dataclasses import replace
from pathlib import Path

import pytest

import deckgen
from deckgen.deck.load import load_deck
from deckgen.diagnostics import Problems
from deckgen.engine.engine import Engine
from deckgen.engine.records import Replay
from deckgen.playtest.balance.knobs import find_knobs
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.check import Plan, check_deck
from deckgen.playtest.conclusions import conclusions
from deckgen.playtest.games import Run, play_games
from deckgen.playtest.proofs import prove
from deckgen.playtest.winning import search_for_win
from tests.engine.support import deck_from, quoted, small_text

MARKET = """\
title: Market
numbers: {bonus: 3}
fields: {points: {type: number, print: front}}
kinds: {fruit: {}, deed: {}}
cards:
  plum: {title: Plum, kind: fruit, points: 1, copies: 8}
  pear: {title: Pear, kind: fruit, points: 2, copies: 8}
  fig: {title: Fig, kind: fruit, points: 5, copies: 4}
  fair: {title: Fair, kind: deed, copies: 2, when_played: {add: {me.score: bonus}}}
rules:
  players: 2
  piles:
    deck: {seen_by: nobody}
    discard: {seen_by: everyone}
    hand: {per: player, seen_by: owner}
    stall: {per: player, seen_by: everyone}
  counters: {score: {per: player}, fame: {per: player}}
  setup:
    - shuffle: deck
    - deal: 2
  turn:
    - draw: 1
    - one_of:
        sell: {play: me.hand, where: it is fruit, to: me.stall}
        act: {play: me.hand}
    - if: count(me.stall, it is fig) == 2
      then: {run: prize}
  routines:
    prize: {add: {me.score: 1}}
  end: count(deck) == 0
  ranking: {most: "me.score + sum(me.stall, it.points)"}
"""
END, RANK = "end: count(deck) == 0", '"me.score + sum(me.stall, it.points)"'
DEEDS = "".join(
    f"  deed{n}: {{title: Deed {n}, copies: 1, when_played: {{add: {{me.score: {n}}}}}}}\n"
    for n in range(1, 17)
)
# The edits, the finding's code, how its line begins, part of its mend, and if a build sees it.
FLAWS = {
    "an ending the wrong way round": (
        [(END, "end: count(deck) > 0")], "decided-at-once", "end:", "which way", True),
    "a win that is always true": (
        [(END, f"{END}\n  win: me.score >= 0")], "decided-at-once", "win:", "always true", True),
    "a bare end_game": (
        [("    - if: count", "    - end_game\n    - if: count")],
        "decided-at-once", "- end_game", "under a condition", True),
    "the turn never passes": (
        [("    - draw: 1", "    - draw: 1\n    - next_turn: me")],
        "seat-advantage", "- next_turn", "under an `if`", True),
    "a gift that only the first player gets": (
        [("    - deal: 2", "    - deal: 2\n    - add: {me.score: 25}")],
        "seat-advantage", "- add:", "each_player", True),
    "ranking by a counter that nothing changes": (
        [(RANK, "me.fame")], "always-tied", "ranking:", "no rule changes `fame`", True),
    "ranking by what everyone shares": (
        [(RANK, "count(discard)")], "always-tied", "ranking:", "cooperative", True),
    "a deck that is never refilled": (
        [(END, "end: any(players, it.fame == 12)"),
         ("    - draw: 1", "    - draw: 1\n    - add: {me.fame: 1}"),
         ("act: {play: me.hand}", "act: {play: me.hand}\n      otherwise: []"),
         ("deal: 2", "deal: 6")],
        "empty-pile", "- draw: 1", "refill_from", True),
    "a branch that cannot be taken": (
        [("fig) == 2", "fig) == 5")], "never-runs", "- if:", "check its numbers", True),
    "a branch that is never taken": (
        [("fig) == 2", "fig) > 0 and count(me.stall) == 0")],
        "never-runs", "- if:", "check its", False),
    "steps after the end of the turn": (
        [("then: {run: prize}", "then: [end_turn, {run: prize}]")],
        "never-runs", "then:", "never gets past", True),
    "sixteen cards behind one dead move": (
        [("act: {play: me.hand}",
          "act: [{require: count(me.hand) > 99}, {play: me.hand}]\n      otherwise: []"),
         ("rules:\n", f"{DEEDS}rules:\n")],
        "unused-rule", "act:", "conditions", False),
    "sixteen cards that no move plays": (
        [("        act: {play: me.hand}", "      otherwise: []"), ("rules:\n", f"{DEEDS}rules:\n")],
        "unused-card", "sell:", "allows them", False),
    "a free move that beats the others": (
        [("        act:", "        boast: {add: {me.score: 6}}\n        act:"),
         ("deal: 2", "deal: 3"),
         ("    - draw: 1", "    - {draw: 1, name: new}\n    - add: {me.score: new.points}")],
        "dominant-move", "boast:", "a cost", False),
    "a card that feeds the wrong counter": (
        [("{me.score: bonus}", "{me.fame: bonus}")], "useless-card", "fair:", "reads `fame`", True),
    "a card whose points were forgotten": (
        [("rules:\n", "  nut: {title: Nut, kind: fruit, copies: 2}\nrules:\n")],
        "useless-card", "nut:", "give it a `points`", True),
    "a value that is not printed": (
        [("print: front", "print: no")], "unprinted-value", "fields:", "print: front", True),
    "a number that a text leaves out": (
        [("title: Fair,", "title: Fair, text: Score the bonus.,")],
        "unprinted-value", "fair:", "{bonus}", True),
    "a kind with its own back": (
        [("deed: {}", "deed: {back: {color: red}}")],
        "backs-give-away", "kinds:", "one `back`", True),
    "a back that shows what the front does": (
        [("fruit: {}", 'fruit: {back: {title: "{kind}"}}')],
        "backs-give-away", "kinds:", "one", True),
}  # fmt: skip


def edited(edits, text=MARKET):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return text


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("deckgen.playtest.flaws.second_look.GAMES", 200)
    monkeypatch.setattr("deckgen.playtest.flaws.unwon.GAMES_WITHOUT_A_WIN", 30)
    monkeypatch.setattr("deckgen.playtest.winning.POSITIONS", 6000)


def check(text, **options):
    Path("deck.yaml").write_text(text, encoding="utf-8")
    return deckgen.check("deck.yaml", **{"games": 30, **options})


def codes(found):
    return [each.code for each in found]


def test_the_sound_twin_has_no_finding():
    assert check(MARKET).diagnostics == ()


@pytest.mark.parametrize("case", FLAWS)
def test_one_cause_gives_one_finding(case):
    edits, code, line, mend, in_a_build = FLAWS[case]
    if code == "unprinted-value":
        findings = check(edited(edits), games=1).diagnostics
    else:
        deck = deck_from(edited(edits))
        findings = check_deck(deck, Plan(games=30)).findings
        assert codes(check_deck(deck, Plan(is_brief=True)).findings) == [code] * in_a_build
    (found,) = findings
    assert (found.severity, found.code) == ("warning", code)
    assert quoted(found).startswith(line) and mend in found.mend, found


def test_a_build_warns_and_still_builds_and_an_accepted_finding_is_only_in_the_report():
    text = edited([(RANK, "me.fame"), ("print: front", "print: no")])
    Path("deck.yaml").write_text(edited([("print: front", "print: no")]))
    assert codes(deckgen.build("deck.yaml", out="kit").diagnostics) == ["unprinted-value"]
    report = check(f"{text}  accept: {{always-tied: We <all> win.}}\n", report="report.html")
    assert report.diagnostics == ()
    assert "We &lt;all&gt; win." in Path("report.html").read_text(encoding="utf-8")


def test_the_report_opens_with_what_matters_most_and_plots_the_lead():
    edits = [FLAWS[case][0][0] for case in FLAWS if "wrong counter" in case or "own back" in case]
    check(edited(edits), report="report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    order = ["What to change", "backs-give-away", "useless-card", "Conclusions", "How the lead"]
    assert sorted(order, key=page.index) == order


@pytest.mark.parametrize(
    "edits",
    [
        # Hands are played out after the deck has gone.
        [(END, "end: all(players, count(it.hand) == 0)"), ("deal: 2", "deal: 5")],
        # The booklet has a table of the points.
        [("{type: number, print: front}", "number")],
        # The backs are answers.
        [("print: front", "print: back")],
        # A branch for a pile that happens never to run out.
        [("    - draw: 1", "    - {if: count(deck) == 0, then: end_game}\n    - draw: 1")],
        # The number is spelt out.
        [("title: Fair,", "title: Fair, text: Score three points.,")],
    ],
)
def test_what_only_looks_like_a_flaw_is_let_be(edits):
    assert check(edited(edits), games=20, bots="greedy").diagnostics == ()


def test_cards_that_are_shuffled_in_with_other_backs_give_themselves_away():
    text = edited([
        ("deed: {}", "deed: {starts_in: deeds, back: {color: red}}"),
        ("    discard:", "    deeds: {seen_by: nobody}\n    discard:"),
        ("    - shuffle: deck", "    - {move: deeds, to: deck}\n    - shuffle: deck"),
    ])  # fmt: skip
    (found,) = check(text, games=5).diagnostics
    assert (found.code, found.evidence) == ("backs-give-away", "witnessed")


def test_a_trait_must_show_in_words_or_looks():
    text = edited([
        ("kinds:", "traits: {season: {wet: {}, dry: {}}}\nkinds:"),
        ("points: 1,", "points: 1, season: wet,"), ("points: 2,", "points: 2, season: dry,"),
        ("points: 5,", "points: 5, season: wet,"), ("it is fig", "it is dry"),
    ])  # fmt: skip
    assert codes(check(text, games=5).diagnostics) == ["unprinted-value"]
    coloured = text.replace("{wet: {}, dry: {}}", "{wet: {color: blue}, dry: {color: brown}}")
    assert check(coloured, games=5).diagnostics == ()


FARM = """\
title: Farm
cards: {token: {title: Token}}
rules:
  players: 2
  piles: {deck: {seen_by: everyone}}
  counters: {score: {per: player}, farms: {per: player}, clock: {}}
  setup: {reveal: deck}
  turn:
    - add: {clock: 1}
    - {roll: 1, name: luck}
    - one_of:
        harvest: {add: {me.score: luck + 9 * me.farms}}
        build: {add: {me.farms: 1}}
  end: clock == 16
  ranking: {most: me.score}
  advice: {fewest: me.farms, weight: 5000}
"""


def test_a_move_that_only_short_sighted_bots_always_take_is_not_dominant():
    report = check(FARM, bots="greedy")
    taken = report.playtest.runs[0].tally.taken
    assert max(taken.values()) > 0.95 * taken.total()
    assert report.diagnostics == ()


# It is won by naming 3, 1, 4, 2, … Each miss is kept from the bots, who see only a secret counter.
LOCK = """\
title: Lock
cards: {token: {title: Token}}
rules:
  players: 1
  piles: {deck: {seen_by: everyone}}
  counters: {open: {}, key: {start: 3, seen_by: nobody}}
  setup: {reveal: deck}
  turn:
    - {choose: digit, among: 1 to 9}
    - {if: digit == peek(key), then: {add: {open: 1}}, else: end_game}
    - set: {key: peek(key) * 5 % 7 + 1}
  accept: hard-to-read
  win: open == 8 and peek(key) > 0
  advice: {fewest: open, weight: 5000}
"""
IN_ORDER = """\
title: In Order
fields: {value: number}
rules:
  players: 1
  piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, row: {seen_by: everyone}}
  setup: [{shuffle: deck}, {deal: all}]
  turn: {play: me.hand, where: "it.value > highest(row, it.value)", to: row}
  win: count(me.hand) == 0
  end: not any(me.hand, it.value > highest(row, it.value))
cards:
""" + "\n".join(f"  c{n}: {{title: '{n}', value: {n}}}" for n in range(1, 21))


def test_a_win_that_takes_planning_is_found_and_saved():
    report = check(LOCK, games=5)
    (found,) = report.diagnostics
    assert (report.playable, found.code, quoted(found)[:4]) == (True, "hard-to-win", "win:")
    assert Replay(found.path).play().winners == (0,)


def test_the_search_lays_twenty_cards_in_order():
    knowledge = BotKnowledge(Engine(deck_from(IN_ORDER)))
    assert search_for_win(knowledge, 1, seed=0).win.turns == 20


def test_with_no_win_known_only_that_is_said_and_a_recorded_win_settles_it(monkeypatch):
    Path("win.json").write_bytes(check(LOCK, games=5).diagnostics[0].record)
    monkeypatch.setattr("deckgen.playtest.winning._FEW", 5)
    monkeypatch.setattr("deckgen.playtest.winning.POSITIONS", 10)
    (found,) = check(LOCK, games=5).diagnostics
    assert (found.severity, found.code) == ("error", "never-won")
    assert "could not try every way" in found.message and "chance" not in found.message
    assert "recorded_win: win.json" in found.mend
    (found,) = check(f"{LOCK}  recorded_win: win.json\n", games=5).diagnostics
    assert found.code == "hard-to-win" and "your recorded game" in found.message


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("start: 3", "start: 4", "cannot happen"),
        ("open == 8", "open == 9", "nobody wins it"),
        ("win.json", "lost.json", "no file"),
        ("win.json", "../win.json", "folder"),
    ],
)
def test_a_recorded_win_counts_only_under_the_present_rules(old, new, why):
    Path("win.json").write_bytes(check(LOCK, games=5).diagnostics[0].record)
    found = check(f"{LOCK}  recorded_win: win.json\n".replace(old, new), games=5).diagnostics
    (stale,) = (each for each in found if each.code == "record")
    assert why in stale.message and quoted(stale).startswith("recorded_win")


def test_a_game_that_cannot_be_won_is_still_refused():
    (found,) = check(LOCK.replace("among: 1 to 9", "among: 1 to 3"), games=5).diagnostics
    assert found.code == "never-won" and "every way to play was tried" in found.message


TEAM = """\
title: Team
cards: {day: {title: Day, copies: 20}}
rules:
  players: 4
  piles: {deck: {seen_by: nobody}, discard: {seen_by: everyone}}
  counters: {progress: {%s}}
  setup: {shuffle: deck}
  turn:
    - {draw: 1, to: discard}
    - one_of: {help: {add: {%s: 1}}, dawdle: []}
"""
SHARED = TEAM % ("", "progress")


@pytest.mark.parametrize(
    "text",
    [
        SHARED + "    - {if: progress == 20, then: {win: players}}\n  end: count(deck) == 0",
        SHARED + "  cooperative: yes\n  end: count(deck) == 0\n  ranking: {most: progress}",
        TEAM % ("per: team", "me.progress")
        + "  teams: 2\n  end: count(deck) == 0\n  ranking: {most: me.progress}",
    ],
    ids=["win: players", "a shared score", "teams"],
)
def test_skill_is_measured_for_a_whole_team(text):
    report = check(text, games=20, bots="greedy")
    said = list(conclusions(report.playtest, report.translation.wording))
    assert said[0].startswith("Skill matters") and "a team of greedy bots" in said[0]
    assert report.runs[0]["against_random"]["wins"] == 20


@pytest.mark.parametrize(
    ("turn", "card", "noun"),
    [
        ("", "", "role"),
        ("", "{swap: top(me.badge), with: top(me.left.badge)}", "starting card"),
        ("    - {discard: all, from: me.badge}\n", "", None),
    ],
)
def test_only_a_card_that_a_player_keeps_is_a_role(turn, card, noun):
    text = edited([
        ("rules:\n", "  ant: {title: Ant, starts_in: badges}\nrules:\n"),
        ("rules:\n", "  bee: {title: Bee, starts_in: badges}\nrules:\n"),
        ("    discard:", "    badges: {seen_by: nobody}\n    discard:"),
        ("    discard:", "    badge: {per: player, seen_by: everyone, limit: 1}\n    discard:"),
        ("  turn:", "    - shuffle: badges\n    - {deal: 1, from: badges, to: badge}\n  turn:"),
        ("    - draw: 1\n", f"    - draw: 1\n{turn}"),
        ("{add: {me.score: bonus}}", card or "{add: {me.score: bonus}}"),
    ])  # fmt: skip
    report = check(text, games=10, bots="greedy")
    said = " ".join(conclusions(report.playtest, report.translation.wording))
    assert [each for each in ("role", "starting card") if each in said] == [noun] * bool(noun)
    assert bool(report.runs[0]["roles"]) == bool(noun)


def test_a_solitaire_that_bots_only_wander_in_is_hard_and_not_endless():
    text = LOCK.replace("else: end_game", "else: {set: {open: 0}}") + "  turn_limit: 60\n"
    assert codes(check(text, games=5).diagnostics) == ["hard-to-win"]
    assert codes(check(text.replace("1 to 9", "1 to 3"), games=5).diagnostics) == ["never-ends"]


@pytest.mark.parametrize(
    "rules",
    [
        "turn: {add: {'tally[red]': 1}}\nwin: tally[red] > 3",
        "turn: {run: gain, with: {n: 2}}\nroutines: {gain: {given: {n: number}, do: "
        "{add: {me.score: n}}}}\nwin: me.score > 3",
        "turn: [{roll: 1, name: pips}, {set: {me.score: pips}}]\nwin: me.score == 6",
        "turn: {at_once: {may: {add: {me.score: 1}}}}\nwin: rich\nterms: {rich: me.score > 3}",
        "turn: {attempt: Sing., chance: 50%, then: {add: {me.score: 1}}}\nwin: me.score > 3",
        "setup: {deal: 3}\nturn: {pass: 1, to: left, into: table}\nwin: count(me.table) == 2",
        "turn: {insert: top(deck), into: discard}\nwin: count(discard) == 4",
        "rounds: {until: round == 3, phases: {deal: [{gather: deck}, {deal: 4}]}}\n"
        "ranking: {most: count(me.hand)}",
        "setup: {deal: 4}\nrounds: {phases: {deal: [{gather: deck}, {deal: 4}], play: {tricks: "
        "all, highest: value, to: discard, won_to: me.table}}}\nwin: count(me.table) > 4",
        "turn: {go_out: me}\nend: count(still_in) == 1\nranking: {most: me.place}",
    ],
)
def test_proofs_do_not_condemn_what_rulebook_ideas_make_possible(rules):
    dealt = rules if "setup" in rules else f"setup: {{deal: 1}}\n{rules}"
    text = small_text(dealt).replace("    pot: {}", "    tally: {per: shade}")
    engine = Engine(
        deck_from(
            text.replace("discard: {seen_by: everyone", "discard: {seen_by: everyone, layout: row")
        )
    )
    assert [f for f in prove(engine, engine.spec.players.counts) if f.severity == "error"] == []
    assert play_games(BotKnowledge(engine), Run(3, "random", 10), range(10)).won


def test_balance_can_move_a_lists_entries_apart_and_keeps_their_total_and_range():
    deck = load_deck("viral")
    *_, knob = find_knobs(deck, Problems())
    flat = replace(knob, numbers=(52, 30, 30, 30, 30))
    assert (flat.shapes, flat.at(120, [0.4])) == (3, (52, 41, 35, 25, 19))
    assert flat.at(120, [0, 0.5]) == (52, 41, 19, 19, 41)
    assert (sum(steep := flat.at(120, [1])[1:]), min(steep)) == (120, 10)
