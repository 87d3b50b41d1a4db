"""The games in docs/examples: how they are written, and results that nobody here made up."""

import re
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from random import Random

import pytest

from deckgen import State
from deckgen.deck.wording import Wording
from deckgen.engine.engine import Engine
from deckgen.engine.narration import Narrator
from deckgen.engine.questions import option_labels, question, table_lines
from deckgen.playtest.games import Run, play_games
from deckgen.playtest.proofs import prove
from tests.engine.harness import play_checked
from tests.engine.support import EXAMPLES, deck_from, knowledge, small
from tests.games import peers


def test_the_index_lists_every_example():
    index = (EXAMPLES["hearts"].parent / "README.md").read_text(encoding="utf-8")
    assert [name for name in EXAMPLES if f"({name}.yaml)" in index] == list(EXAMPLES)
    assert len(EXAMPLES) == 11


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_short_and_leaves_its_sentences_to_deckgen(name):
    engine = knowledge(name).engine
    assert EXAMPLES[name].read_text(encoding="utf-8").split("\nrules:\n")[1].count("\n") <= 60
    assert not any(step.text for step in engine.rules.all_steps)
    parts = {part.op for term in engine.checked.terms.values() for part in term.walk()}
    assert not parts & {"seat", "mod", "peek"}
    assert (prove(engine, engine.spec.players.counts), engine.deck.warnings) == ([], ())


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_keeps_the_invariants_and_ends(name, tmp_path):
    engine = knowledge(name).engine
    for players in {engine.spec.players.min, engine.spec.players.max}:
        game = play_checked(engine, players, players, tmp_path, most=140)
        assert game.turns > 3
        assert list(Narrator(game, Wording(engine.deck), 0).turns(game.events))
        for bots, games in (("random", 3), ("greedy", 1)):
            tally = play_games(knowledge(name), Run(players, bots, games), range(games))
            assert tally.endings == {"finished": games}


@pytest.mark.parametrize(
    ("play", "games"), [(peers.hearts, 24), (peers.goofspiel, 40), (peers.fireworks, 24)]
)
def test_an_example_agrees_with_openspiel_step_by_step(play, games):
    pyspiel = pytest.importorskip("pyspiel", reason="open_spiel has no wheel for this platform")
    assert sum(play(pyspiel, seed) for seed in range(games))


POKER = """
extends: standard-pack
title: Hands
rules:
  players: 1
  piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
  turn: {draw: 1}
  ranking:
    - most: 1 if largest_set(me.hand, rank) == 4 else 0
    - most: 1 if largest_set(me.hand, rank) == 3 and sets(me.hand, rank, 2) == 2 else 0
    - most: 1 if run(me.hand, rank, ace) else 0
"""


@pytest.mark.parametrize("order", ["", f"  order: {{rank: [{', '.join(peers.RANKS)}]}}\n"])
def test_five_card_hands_have_their_known_counts(order):
    """These depend on ranks alone, so one hand stands for all those with the same ranks."""
    engine = Engine(deck_from(POKER + order))
    game, measures = engine.machine(1, 0), engine.measures(engine.program.ranking)
    numbers = {game.board.id_of(design): card for card, design in enumerate(game.face[:-1])}
    totals = Counter()
    for ranks in map(Counter, combinations_with_replacement(peers.RANKS, 5)):
        hands = prod(comb(4, count) for count in ranks.values())
        cards = [f"{rank}-of-{suit}" for rank, n in ranks.items() for suit in peers.SUITS[:n]]
        game.piles[game.board.pile("hand")] = [numbers[card] for card in cards]
        totals.update({"all": hands} | {n: hands * m(game, 0) for n, m in enumerate(measures)})
    assert totals == {"all": 2_598_960, 0: 624, 1: 3_744, 2: 10_240}


def test_a_narrowed_search_for_melds_misses_none():
    engine = knowledge("rummy").engine
    found = 0
    for seed in range(25):
        game = State(engine.machine(2, seed).start())
        game.apply(game.legal_moves()[0])
        hand = [card.split("-of-") for card in game.view(1).piles["hand:1"]]
        melds = set()
        for group in (each for size in range(3, 8) for each in combinations(hand, size)):
            places = sorted((peers.RANKS.index(rank) + 1) % 13 for rank, _ in group)
            is_run = places == list(range(places[0], places[0] + len(group)))
            if len(set(places)) == 1 or (is_run and len({suit for _, suit in group}) == 1):
                melds.add(frozenset(map("-of-".join, group)))
        assert {frozenset(m.value) for m in game.legal_moves() if m.name == "lay_down"} == melds
        found += len(melds)
    assert found > 10


def test_two_dice_total_seven_one_time_in_six():
    throws = 18_000
    throw = "[{roll: 2, name: total}, {if: total == 7, then: {add: {pot: 1}}}]"
    rules = f"setup: {{repeat: {throws}, do: {throw}}}\nturn: {{one_of: {{wait: []}}}}"
    sevens = State(small(rules).machine(2, 0).start()).counters["pot"]
    assert abs(sevens - throws / 6) < 3 * (throws * 5 / 36) ** 0.5


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_person_is_asked_in_words_and_shown_no_card_that_they_cannot_know(name):
    engine = knowledge(name).engine
    game, random = engine.machine(engine.spec.players.min, 1).start(), Random(1)
    narrator = Narrator(game, Wording(engine.deck))
    for _ in range(40):
        if game.outcome:
            break
        labels = list(option_labels(game, narrator))
        assert question(game, narrator)
        assert len(set(labels)) == len(game.options)
        lines = "\n".join([*table_lines(game, narrator, game.player), *labels])
        # After a question mark stands what hints have told the player.
        shown = re.sub(r"\) \? [^;\n]*", ")", lines)
        known = {
            narrator.cards([c]) for c in range(len(game.face) - 1) if game.knows(game.player, c)
        }
        unknown = {narrator.cards([card]) for card in range(len(game.face) - 1)} - known
        assert not [title for title in unknown if re.search(rf"\b{title}\b", shown)]
        game.choose(random.choice(game.options))
