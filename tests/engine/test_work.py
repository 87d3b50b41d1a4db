"""No rule can keep the engine busy for long, however few steps it takes."""

from random import Random

import pytest

from deckgen import DeckError
from deckgen.engine import position
from deckgen.engine.event_log import EventLog
from deckgen.engine.faults import MAX_WORK, WORK_PER_TURN
from deckgen.engine.interpreter import Interpreter
from deckgen.engine.payments import MOST_LISTED, minimal_payments
from deckgen.engine.records import Replay, record_of
from tests.engine.support import GAMES, knowledge, quoted, small

MANY = "many: {title: Many, value: 1, copies: 1000}"
HEAVY = [
    "{shuffle: deck}",
    "{reveal: deck}",
    "{let: {x: deck + deck}}",
    "{let: {x: 'top(deck, 900)'}}",
    "{let: {x: 'sum(deck, 1)'}}",
    "{let: {x: 'any(peek(deck), it.value > 5)'}}",
    "{let: {x: 'peek(top(deck)) in peek(deck)'}}",
    "{let: {x: 'missing(peek(deck), [one, two])'}}",
    "{choose: x, among: deck, at_random: yes}",
    "{move: 'deck[900]', to: deck}",
    "{if: pot == 0, then: [" + "{set: {pot: 0}}, " * 50 + "]}",
]


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(position, "MAX_WORK", 200_000)
    monkeypatch.setattr(position, "WORK_PER_TURN", 1000)


def stopped(run):
    with pytest.raises(DeckError) as caught:
        run()
    (found,) = caught.value.diagnostics
    assert (found.code, "units of work" in found.message) == ("runaway", True)
    return quoted(found)


def looping(step):
    return small(f"turn:\n- {{repeat: 1500, do: {step}}}\n- win: me", MANY)


def test_a_loop_of_light_steps_runs():
    assert looping("{add: {pot: 1}}").machine(2, 0).start().winners == (0,)


@pytest.mark.parametrize("step", HEAVY, ids=lambda step: step[:40])
def test_a_loop_of_heavy_steps_is_stopped_at_its_line(step):
    engine = looping(step)
    game, log = engine.machine(2, 0), EventLog(engine, 2, 0)
    assert stopped(game.start) == stopped(log.start) == f"- {{repeat: 1500, do: {step}}}"
    assert game.work == log.work
    stopped(lambda: next(Interpreter(engine, 2, 0).game()))


def test_work_adds_up_over_heavy_turns_but_not_over_light_ones():
    heavy = small("turn:\n- shuffle: deck", MANY)
    assert stopped(heavy.machine(2, 0).start) == "- shuffle: deck"
    assert small("turn: {shuffle: deck}").machine(2, 0).start().turns == 10_000


def test_a_search_that_ends_early_pays_only_for_what_it_looked_at():
    engine = looping("{let: {x: 'any(peek(deck), it.value > 0)'}}")
    assert engine.machine(2, 0).start().winners == (0,)


def test_payments_are_listed_from_thousands_of_different_values():
    worth = {card: card + 1 for card in range(3000)}
    bill = sum(worth.values()) - 100
    found = minimal_payments(bill, worth)
    assert len(found) == MOST_LISTED
    assert all(sum(map(worth.get, cards)) >= bill for cards in found)


def test_a_game_of_countless_shuffles_has_a_small_record_that_replays(tmp_path, monkeypatch):
    monkeypatch.undo()
    turn = "turn: [{repeat: 150, do: {shuffle: deck}}, {one_of: {wait: []}}]"
    game = EventLog(small(turn, MANY), 2, 7).start()
    game.choose(game.options[0])
    path = tmp_path / "game.json"
    path.write_bytes(record_of(game))
    assert path.stat().st_size < 5000
    assert Replay(path).play().piles == game.piles


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_game_earns_far_more_work_than_it_does(name, monkeypatch):
    monkeypatch.setattr(position, "MAX_WORK", MAX_WORK)
    monkeypatch.setattr(position, "WORK_PER_TURN", 0)
    bots = knowledge(name)
    game = bots.engine.machine(bots.engine.spec.players.max, 1).start()
    bots.play_at_random(game, Random(1))
    assert MAX_WORK - game.work < game.turns * WORK_PER_TURN / 2
