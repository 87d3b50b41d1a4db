"""A person at the terminal is told all that they need to play."""

from pathlib import Path

from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.engine.engine import Engine
from deckgen.engine.event_log import EventLog, Moved
from deckgen.engine.narration import Narrator
from deckgen.engine.questions import table_lines
from deckgen.typeset import plain_text
from tests.engine.support import Position, small

SHELF = "shelf: {seen_by: everyone}"


def lines(engine, **piles):
    machine = Position(engine, **piles).machine
    told = table_lines(machine, Narrator(machine, Wording(engine.deck), 0), 0)
    return ["".join(filter(str.isprintable, plain_text(line))) for line in told]


def test_the_top_card_is_named_where_a_rule_asks_for_it():
    engine = small("turn: {one_of: {wait: {require: top(shelf) is blue}}}", "", SHELF)
    assert "The shelf: One and Two, with Two on top" in lines(engine, shelf=["two", "one"])


def test_a_large_pile_of_few_designs_is_listed():
    engine = small("turn: {one_of: {wait: []}}", "gem: {title: Gem, copies: 20}", SHELF)
    assert "The shelf: One and 20 × Gem" in lines(engine, shelf=["gem"] * 20 + ["one"])


def test_a_roll_is_told():
    roll = "[{choose: roll, among: [4, 5, 6], at_random: yes}, {set: {pot: roll}}]"
    engine = small(f"setup: {roll}\nturn: {{one_of: {{wait: []}}}}")
    game = EventLog(engine, 2, 0).start()
    first = next(Narrator(game, Wording(engine.deck), 1).sentences(game.events))
    assert "".join(filter(str.isprintable, first)) == f"Chance picks {game.counters[3]}."


def test_cards_passed_in_secret_are_named_only_to_those_who_hold_them():
    deck = load_deck(Path(__file__).parents[2] / "docs" / "examples" / "hearts.yaml")
    game = EventLog(Engine(deck), 4, 0).start()
    start = len(game.events)
    for _ in range(40):
        if any(isinstance(event, Moved) for event in game.events[start:]):
            break
        game.choose(game.options[0])
    told = list(Narrator(game, Wording(deck), 0).sentences(game.events[start:]))
    assert "Player 2 gives 3 cards to Player 3." in told
    assert any(line.startswith("Player 4 gives") and " of " in line for line in told)
