"""Cards with the same back cannot be told apart once they have mixed, wherever they started."""

from random import Random

from deckgen import State
from deckgen.engine.observation import resampled
from tests.engine.support import small

GEM = "gem: {title: Gem, starts_in: market}"
MARKET = "market: {seen_by: everyone}"


def imagined_places(setup):
    machine = small(f"setup: {setup}\nturn: {{one_of: {{wait: []}}}}", GEM, MARKET).machine(2, 0)
    gem = machine.start().face.index(3)
    worlds = (resampled(machine, 0, Random(seed)) for seed in range(200))
    return {world.face.index(machine.face[gem]) for world in worlds}


def test_a_bot_loses_track_of_a_card_that_is_shuffled_in():
    assert len(imagined_places("[{move: market, to: deck}, {shuffle: deck}]")) == 13


def test_a_bot_does_not_imagine_a_card_in_a_pile_that_it_never_joined():
    assert len(imagined_places("[{move: market, to: box}, {shuffle: box}, {shuffle: deck}]")) == 1


def test_a_view_does_not_show_which_card_left_a_hand_face_down():
    def seen_after(kept):
        steps = f"[{{draw: 1}}, {{take: market}}, {{move: 1, where: not it is {kept}, to: deck}}]"
        rules = f"setup: {{as: me.left, do: {steps}}}\nturn: {{one_of: {{wait: []}}}}"
        machine = small(rules, GEM, MARKET).machine(2, 0).start()
        worlds = (resampled(machine, 0, Random(seed)) for seed in range(200))
        return State(machine).view(1), {world.face[world.piles[3][0]] for world in worlds}

    assert seen_after("gem") == seen_after("one")
    assert seen_after("gem")[0].piles["hand:2"] == (None,)
