"""The bots, and runs of their games."""

import pickle
from random import Random

import pytest

from deckgen.bundled import bundled_decks
from deckgen.engine.observation import Observation, resampled
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.check import Plan, check_deck
from deckgen.playtest.games import Run, play_games, take_turn
from deckgen.playtest.proofs import prove
from deckgen.playtest.tally import Share
from deckgen.playtest.verdict import stalls
from deckgen.playtest.workers import Job
from tests.engine.support import GAMES, deck_from, knowledge, small


def tally_of(game, run):
    return play_games(game, run, range(run.games))


@pytest.mark.parametrize(
    ("name", "bots", "games", "least"),
    [
        ("viral", "greedy", 60, 0.8),
        ("biotech", "greedy", 80, 0.8),
        ("crazy-eights", "search", 30, 0.65),
    ],
)
def test_a_better_bot_beats_a_random_one_with_seats_rotated(name, bots, games, least):
    assert not knowledge(name).engine.spec.advice
    assert (
        tally_of(knowledge(name), Run(2, bots, games, challenge=True)).challenger_wins
        >= least * games
    )


@pytest.mark.parametrize(("players", "median"), [(2, 70), (3, 106), (4, 130), (5, 165)])
def test_going_viral_takes_as_long_as_a_separate_simulation_found(players, median):
    tally = tally_of(knowledge("viral"), Run(players, "greedy", 40))
    assert tally.won == 40
    assert abs(tally.length(0.5) - median) <= median / 3
    assert tally.length(0.9) * 7 <= 30 * 60


def test_the_short_variant_takes_about_ten_minutes():
    assert (
        8 <= tally_of(knowledge("viral", "short"), Run(4, "greedy", 40)).length(0.5) * 7 / 60 <= 12
    )


@pytest.mark.parametrize("bots", ["random", "greedy", "search"])
@pytest.mark.parametrize("name", ["viral", "biotech", "go-fish"])
def test_a_bot_chooses_alike_whatever_the_cards_it_cannot_see(name, bots):
    machine, random = knowledge(name).engine.machine(3, 2).start(), Random(1)
    for step in range(45):
        if step % (20 if bots == "search" else 2) == 1 and machine.options:
            worlds = (machine, resampled(machine, machine.player, random))
            assert worlds[0].face != worlds[1].face
            first, second = (
                knowledge(name).bot(bots, Random(step)).choose(Observation(w)) for w in worlds
            )
            assert first == second
        take_turn(machine, knowledge(name).bot("random", random))


@pytest.mark.parametrize(("advice", "taken"), [("most", "stash"), ("fewest", "keep")])
def test_a_greedy_bot_follows_advice(advice, taken):
    rules = "turn: {one_of: {stash: {add: {pot: 1}}, keep: {draw: 1}}}\nwin: me.score > 0"
    game = BotKnowledge(small(f"{rules}\nadvice: {{{advice}: pot}}"))
    machine = game.engine.machine(2, 0).start()
    chosen = {
        game.bot("greedy", Random(seed)).choose(Observation(machine))[0] for seed in range(10)
    }
    assert [machine.site.node.branches[number].name for number in chosen] == [taken]


def test_a_greedy_bot_finishes_a_game_that_is_won_only_by_getting_worse_first():
    leap = "[{require: me.score < -2}, {set: {me.score: 9}}]"
    moves = f"{{wait: [], dip: {{add: {{me.score: -1}}}}, leap: {leap}}}"
    game = BotKnowledge(small(f"turn: {{one_of: {moves}}}\nwin: me.score >= 9"))
    assert tally_of(game, Run(2, "greedy", 10)).won == 10


def test_a_guarded_part_of_the_goal_is_no_fault_of_the_rules():
    rules = "turn: {one_of: {a: {add: {pot: 1}}, b: {draw: 1}}}\nwin: pot > 0 and 6 // pot == 1"
    assert tally_of(BotKnowledge(small(rules)), Run(2, "greedy", 5)).won == 5


@pytest.mark.parametrize("name", GAMES)
def test_no_bundled_deck_raises_a_false_error_over_twenty_seeds(name):
    game = knowledge(name)
    counts = game.engine.spec.players.counts
    assert prove(game.engine, counts) == []
    for seed in range(20):
        runs = [Run(counts[seed % len(counts)], bots, 2, seed) for bots in ("greedy", "random")]
        assert stalls(game, [Job(run, tally=tally_of(game, run)) for run in runs]) == []


def test_a_rarely_won_game_is_played_on_rather_than_condemned():
    for seed in range(5):
        playtest = check_deck(knowledge("clock").engine.deck, Plan(games=1, seed=seed))
        assert playtest.playable
        assert [job.tally.games for job in playtest.runs] == [1, 1]


def test_slow_random_play_alone_is_no_fault():
    text = bundled_decks()["viral"].read_text(encoding="utf-8")
    deck = deck_from(text.replace("rules:\n", "rules:\n  turn_limit: 150\n", 1))
    playtest = check_deck(deck, Plan(players=2, bots=("random",), games=3))
    assert (playtest.playable, playtest.runs[0].tally.unfinished) == (True, 3)


def test_what_is_kept_of_a_run_does_not_grow_with_its_games():
    few, many = (
        tally_of(knowledge("crazy-eights"), Run(4, "random", games)) for games in (300, 3000)
    )
    assert len(pickle.dumps(many)) < 1.3 * len(pickle.dumps(few))


def test_the_interval_is_wilsons():
    assert [round(bound, 4) for bound in Share(81, 263).interval] == [0.2553, 0.3662]
