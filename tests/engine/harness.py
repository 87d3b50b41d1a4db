"""What must hold at every decision of every game."""

import sys
from random import Random

from deckgen import DeckError
from deckgen.engine.event_log import EventLog
from deckgen.engine.faults import MAX_DEPTH
from deckgen.engine.ids import result_of
from deckgen.engine.interpreter import Interpreter
from deckgen.engine.observation import resampled
from deckgen.engine.payments import minimal_payments
from deckgen.engine.records import Replay, record_of
from deckgen.engine.views import view_of
from deckgen.rules.kernel import Slot
from deckgen.rules.lowering.context import Context, Unit
from deckgen.rules.lowering.terms import value


def snapshot(position):
    piles = [pile[:] for pile in position.piles]
    turn = (position.current, position.turns, position.outcome, position.winners)
    return piles, list(position.counters), dict(position.known), position.clues, turn, position.seed


def answer(machine, random):
    if machine.options:
        return random.choice(machine.options)
    return random.choice(minimal_payments(machine.bill, machine.worths()))


def give(machine, reply):
    if machine.options:
        machine.choose(reply)
    else:
        machine.pay(reply)


def attempt(action):
    """The code of the fault that an action ends in, if any."""
    # The reference interpreter recurses several times for each rule that another sets off.
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + 20 * MAX_DEPTH)
    try:
        action()
    except DeckError as error:
        return error.diagnostics[0].code
    finally:
        sys.setrecursionlimit(usual)
    return None


def limits_of(engine):
    """Each limit as the pile's name, the designs that it counts, and a function for its size."""
    context = Context(Unit(engine.checked), [], {"me": Slot(1)}, engine.spec.place)
    everything = range(len(engine.rules.designs))
    return [
        (name, engine.rules.labels[limit.of] if limit.of else everything, most)
        for name, pile in engine.rules.piles.items()
        for limit in pile.limit
        for most in engine.measures([value(limit.max, context)])
    ]


def check_position(machine, limits, random):
    board = machine.board
    held = sorted((card, number) for number, pile in enumerate(machine.piles) for card in pile)
    assert held == list(enumerate(machine.where[:-1])), "a card was lost or duplicated"
    for name, counted, most in limits:
        for pile, cards in zip(board.program.piles, machine.piles, strict=True):
            if pile.name == name and pile.seat < board.players:
                assert sum(machine.face[card] in counted for card in cards) <= most(
                    machine, pile.seat
                )
    seat = random.choice(board.seats)
    world = resampled(machine, seat, random)
    assert sorted(world.face) == sorted(machine.face)
    assert view_of(world, seat) == view_of(machine, seat)
    assert all(world.face[c] in told for (c, who), told in world.clues.items() if who == seat)
    before, twin = snapshot(machine), machine.copy()
    if not twin.outcome:
        attempt(lambda: give(twin, answer(twin, random)))
    assert snapshot(machine) == before, "a copy changed its original"


def play_checked(engine, players, seed, folder, most=300):
    """Play at random beside the reference interpreter, and replay the record. Returns the game."""
    random, limits = Random(seed), limits_of(engine)
    game, reference = EventLog(engine, players, seed), Interpreter(engine, players, seed)
    running, asked = reference.game(), []

    def step(reply):
        try:
            asked[:] = [running.send(reply)]
        except StopIteration:
            asked.clear()

    faults = attempt(game.start), attempt(lambda: step(None))
    for _ in range(most):
        assert faults[0] == faults[1]
        if faults[0]:
            return game
        assert snapshot(game) == snapshot(reference.position)
        check_position(game, limits, random)
        if game.outcome:
            break
        (question,) = asked
        assert (question.node, question.player) == (game.site.node, game.player)
        assert question.options == tuple(game.options)
        assert game.options or (question.bill, question.purse) == (game.bill, tuple(game.purse))
        reply = answer(game, random)
        faults = attempt(lambda r=reply: give(game, r)), attempt(lambda r=reply: step(r))
    if folder and not faults[0]:
        path = folder / "game.json"
        path.write_bytes(record_of(game))
        again = Replay(path).play()
        assert (again.piles, result_of(again)) == (game.piles, result_of(game))
        assert record_of(again) == path.read_bytes()
    return game
