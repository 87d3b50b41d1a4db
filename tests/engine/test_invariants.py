"""One harness for every bundled deck, and for rules made up at random."""

from random import Random

import pytest

from deckgen import DeckError
from deckgen.deck.wording import Wording
from deckgen.engine.narration import Narrator
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import Run, play_games
from deckgen.playtest.proofs import prove
from tests.engine.harness import play_checked
from tests.engine.random_rules import random_rounds, random_rules
from tests.engine.support import GAMES, knowledge, small

VARIANTS = [("viral", "short"), ("viral", "full-stages"), ("biotech", "as-written")]


@pytest.mark.parametrize(("name", "variant"), [(name, None) for name in GAMES] + VARIANTS)
def test_a_bundled_deck_keeps_the_invariants(name, variant, tmp_path):
    engine = knowledge(name, variant).engine
    for players in engine.spec.players.counts:
        is_last = players == engine.spec.players.max
        game = play_checked(engine, players, players, tmp_path if is_last else None, most=500)
        assert game.turns > 5


@pytest.mark.parametrize("batch", range(3))
def test_random_rules_keep_the_invariants(batch, tmp_path):
    played = 0
    for seed in range(batch * 25, batch * 25 + 25):
        try:
            engine = small(*random_rules(Random(seed)))
        except DeckError:
            continue
        played += 1
        game = play_checked(engine, 2 + seed % 2, seed, tmp_path if seed % 5 == 0 else None, 40)
        wording = Wording(engine.deck)
        assert all(line.children for line in Narrator(game, wording, 0).turns(game.events[:300]))
        assert wording.rulebook.turn()
        tally = play_games(BotKnowledge(engine), Run(2, "greedy", 2), range(2))
        assert tally.games
        if any(finding.code == "unreachable-win" for finding in prove(engine, [2, 3])):
            (has_won,) = engine.measures([engine.program.win])
            assert not any(has_won(game, seat) for seat in game.board.seats)
    assert played >= 20


@pytest.mark.parametrize("batch", range(2))
def test_random_rules_in_rounds_keep_the_invariants(batch, tmp_path):
    for seed in range(batch * 20, batch * 20 + 20):
        engine = small(*random_rounds(Random(seed)))
        play_checked(engine, 2 + seed % 2, seed, tmp_path if seed % 4 == 0 else None, 50)
        assert play_games(BotKnowledge(engine), Run(3, "greedy", 1), range(1)).games
        assert not [each.code for each in prove(engine, [2, 3]) if each.severity == "error"]
