"""Games that work are not called unplayable, though a near neighbour that does not work is."""

import pytest

from deckgen.engine.engine import Engine
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.check import Plan, check_deck
from deckgen.playtest.games import Run, play_games
from deckgen.playtest.proofs import prove
from deckgen.playtest.winning import search_for_win
from tests.engine.support import EXAMPLES, deck_from, quoted, small, small_text

RACE = "turn: [{draw: 1}, {add: {me.score: 1}}]\nwin: me.score > 3"
SHOP = """\
title: Shop
fields: {gold: number, mana: number, cost: number, needs: cards}
kinds: {weapon: {}, spell: {}}
cards:
  coin: {title: Coin, gold: 1, copies: 5}
  gem: {title: Gem, mana: 5, copies: 10}
  sword: {title: Sword, kind: weapon, cost: 4, starts_in: market, needs: {coin: 1}}
  storm: {title: Storm, kind: spell, cost: 20, starts_in: market, needs: {gem: 3}}
rules:
  players: {min: 2, max: 4}
  piles:
    deck: {seen_by: nobody}
    market: {seen_by: everyone}
    discard: {seen_by: everyone}
    hand: {per: player, seen_by: owner}
    belt: {per: player, seen_by: everyone, limit: 2}
  setup: {shuffle: deck}
  win: count(market) == 0
  turn:
    one_of:
      draw: {draw: 1}
      wear: {move: 1, to: me.belt}
      loot: {take: 1, from: market}
"""
BUY = "[{choose: item, among: market%s}, {pay: item.cost, with: %s}]"
MAKE = '{choose: item, among: market, where: "covers(%s, it.needs)"}'


def proved(engine):
    findings = prove(engine, engine.spec.players.counts)
    return [finding.code for finding in findings if finding.severity == "error"]


@pytest.mark.parametrize(
    ("setup", "codes"),
    [
        ("{as: players, do: [{draw: 5}, {move: 3, to: deck}]}", []),
        ("{as: players, do: [{draw: 5}, {move: 3, to: me.table}]}", ["too-few-cards"]),
        ("{repeat: 20, do: {move: 1, from: deck, to: deck, under: yes}}", []),
        ("{repeat: 20, do: {discard: 1, from: deck}}", ["too-few-cards"]),
        ("[{discard: 9, from: peek(deck), where: it is one}, {deal: 2}]", []),
        ("[{discard: 9, from: deck}, {deal: 2}]", ["too-few-cards"]),
        ("[{draw: 9, to: slot}, {deal: 2}]", []),
    ],
)
def test_only_cards_that_surely_leave_count_against_the_deal(setup, codes):
    slot = "slot: {seen_by: everyone, limit: 1}"
    assert proved(small(f"setup: {setup}\n{RACE}", "", slot)) == codes


@pytest.mark.parametrize(
    ("moves", "codes"),
    [
        ([BUY % ("", "gold")], ["unpayable"]),
        ([BUY % (", where: it is spell", "gold")], ["unpayable"]),
        ([BUY % (", where: it is weapon", "gold")], []),
        ([BUY % ("", "gold"), BUY % ("", "mana")], []),
        (["{if: count(players) > 4, then: {pay: 9, with: gold}}"], ["never-runs"]),
        (["{if: count(players) > 3, then: {pay: 9, with: gold}}"], ["unpayable"]),
        ([MAKE % "me.belt"], ["unmeetable-needs"]),
        ([MAKE % "me.belt", MAKE % "me.hand"], []),
    ],
)
def test_a_cost_or_need_is_judged_by_the_steps_that_ask_for_it(moves, codes):
    text = SHOP + "".join(f"      move{n}: {move}\n" for n, move in enumerate(moves))
    findings = check_deck(deck_from(text), Plan(bots=("random",), games=1)).findings
    assert [finding.code for finding in findings if finding.evidence == "proved"] == codes


def test_a_forgotten_shuffle_is_a_warning():
    (found,) = prove(small(f"setup: {{deal: 2}}\n{RACE}"), [2])
    assert (found.severity, found.code) == ("warning", "never-shuffled")
    assert quoted(found) == "setup: {deal: 2}"
    assert not prove(small(f"setup: [{{shuffle: deck}}, {{deal: 2}}]\n{RACE}"), [2])


def test_an_ending_may_be_for_some_player_counts_only():
    assert proved(small(f"{RACE}\nend: count(players) == 2 and pot == 0")) == []
    assert proved(small(f"{RACE}\nend: count(players) == 4")) == ["unreachable-end"]
    only_ending = "turn: {draw: 1}\nend: count(players) == 2\nranking: {most: me.score}"
    assert proved(small(only_ending)) == ["unreachable-end"]


def test_a_reaction_fills_the_pile_that_it_is_played_to():
    cards = "ward: {title: Ward, plays_to: table, reaction: {after: ward, do: {draw: 1}}}"
    assert proved(small("turn: {draw: 1}\nwin: count(me.table) > 0", cards)) == []


def greedy_tally(rules, games, challenge=False):
    run = Run(2, "greedy", games, challenge=challenge)
    return play_games(BotKnowledge(small(rules)), run, range(games))


@pytest.mark.parametrize(
    "ending",
    [
        "end_of_turn: {if: pot >= 3, then: {win: players}}\nend: me.score == 3",
        "win: pot >= 3\nend: me.score == 3",
    ],
)
def test_greedy_bots_spend_on_a_goal_that_they_share(ending):
    rules = f"""
setup: {{deal: 4}}
turn:
  - add: {{me.score: 1}}
  - one_of: {{rest: [], help: [{{pay: 1, with: value}}, {{add: {{pot: 1}}}}]}}
{ending}"""
    assert greedy_tally(rules, 5).turns == {3: 5}


def test_greedy_bots_spend_on_putting_an_opponent_out():
    rules = """
setup: {deal: 6}
turn:
  one_of:
    rest: []
    hit:
      - {choose: target, among: opponents}
      - {pay: 1, with: value}
      - add: {target.score: 1}
      - {if: target.score >= 3, then: {lose: target}}
"""
    assert greedy_tally(rules, 5).turns == {5: 5}


def test_a_win_that_greedy_bots_steer_away_from_is_left_to_random_ones(monkeypatch):
    monkeypatch.setattr("deckgen.playtest.flaws.unwon.GAMES_WITHOUT_A_WIN", 40)
    rules = """
turn: [{draw: 1}, {one_of: {rest: [], dig: {add: {me.score: 1}}}}]
advice: {fewest: me.score, weight: 500}
end: count(deck) == 8
win: me.score == 2
"""
    for games, is_brief in ((2, True), (40, True), (40, False)):
        plan = Plan(2, ("greedy",), games, is_brief=is_brief)
        playtest = check_deck(deck_from(small_text(rules)), plan)
        assert playtest.playable
        assert [job.tally.won for job in playtest.runs if job.run.bots == "greedy"] == [0]


def test_greedy_bots_do_not_all_pass_until_the_turn_limit():
    rules = """
setup: [{shuffle: deck}, {deal: 3}]
turn_limit: 40
turn: {one_of: {rest: [], shed: [{require: count(me.hand) > 0}, {discard: 1}]}}
end: all(players, count(it.hand) == 0)
ranking: {most: count(me.hand)}
"""
    assert greedy_tally(rules, 5).endings == {"finished": 5}


@pytest.mark.parametrize(("face", "codes"), [(1, []), (21, ["never-runs"])])
def test_long_games_do_not_end_the_search_for_a_rule_with_one_chance_in_each(
    monkeypatch, face, codes
):
    monkeypatch.setattr("deckgen.playtest.flaws.second_look.EFFORT", 1)
    bonus = f"{{if: die == {face}, then: {{add: {{pot: 1}}}}}}"
    engine = small(
        f"setup: [{{shuffle: deck}}, {{roll: 1, sides: 20, name: die}}, {bonus}]\n{RACE}"
    )
    for seed in range(20):
        playtest = check_deck(engine.deck, Plan(2, ("random",), games=30, seed=seed))
        assert [each.code for each in playtest.findings if each.code == "never-runs"] == codes


@pytest.mark.parametrize(
    ("gift", "bonus", "codes"),
    [("{add: {me.score: 1}}", "0", ["seat-advantage"]), ("{add: {pot: 0}}", "1 - pot", [])],
)
def test_a_modest_edge_is_reported_only_if_the_set_up_gives_it(gift, bonus, codes):
    engine = small(f"""
        setup: [{{shuffle: deck}}, {{deal: 1}}, {gift}]
        turn: [{{roll: 1, sides: 6, name: die}}, {{add: {{me.score: die + {bonus}, pot: 1}}}}]
        end: pot == 2
        ranking: {{most: me.score}}""")
    playtest = check_deck(engine.deck, Plan(2, ("random",), games=300))
    wins = playtest.runs[0].tally.seat_wins
    assert 1.4 < wins[0] / wins[1] < 2.4
    assert [each.code for each in playtest.findings if each.code == "seat-advantage"] == codes


@pytest.mark.parametrize("limit", [20, 5000])
def test_a_frozen_game_is_recognised_whether_or_not_it_is_watched(limit):
    wait = "{one_of: {wait: {add: {pot: 0}}}}"
    rules = f"turn_limit: {limit}\nsetup: {{shuffle: deck}}\nturn: {wait}\nwin: me.score > 3"
    knowledge, run = BotKnowledge(small(rules)), Run(2, "random", 1000)
    for numbers in (range(5), range(500, 505)):
        assert play_games(knowledge, run, numbers).endings == {"frozen": 5}


@pytest.mark.parametrize("players", [2, 5])
def test_a_perfect_game_is_found_by_keeping_every_last_copy(players):
    text = EXAMPLES["fireworks"].read_text("utf-8").replace("end: score == 25", "win: score == 25")
    win = search_for_win(BotKnowledge(Engine(deck_from(text))), players, seed=0).win
    assert win.winners == tuple(range(players)) and 25 in win.counters
