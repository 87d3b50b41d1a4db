"""Decks from text, and games from a set position."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent, indent

from deckgen import Move, State
from deckgen.bundled import bundled_decks
from deckgen.deck.load import build_deck, load_deck
from deckgen.deck.locate import read_deck
from deckgen.diagnostics import Problems
from deckgen.engine.engine import Engine
from deckgen.engine.ids import holder_id
from deckgen.playtest.bots import BotKnowledge

GAMES = [name for name in bundled_decks() if name != "standard-pack"]

EXAMPLES = {
    path.stem: path for path in sorted(Path(__file__).parents[2].glob("docs/examples/*.yaml"))
}

SMALL = """\
title: Small
fields: {value: {type: number, print: front}}
traits: {shade: [red, blue]}
kinds: {plain: {}, trick: {}}
cards:
  one: {title: One, kind: plain, shade: red, value: 1, copies: 4}
  two: {title: Two, kind: plain, shade: blue, value: 2, copies: 4}
  three: {title: Three, kind: plain, shade: red, value: 3, copies: 4}
%s
rules:
  players: {min: 2, max: 3}
  piles:
    deck: {seen_by: nobody}
    discard: {seen_by: everyone}
    hand: {per: player, seen_by: owner}
    table: {per: player, seen_by: everyone}
%s
  counters:
    score: {per: player}
    pot: {}
    leader: {holds: player}
%s
"""


@cache
def knowledge(name, variant=None):
    return BotKnowledge(Engine(load_deck(EXAMPLES.get(name, name), variant)))


def small_text(rules, cards="", piles=""):
    parts = ((cards, "  "), (piles, "    "), (rules, "  "))
    return SMALL % tuple(indent(dedent(text).strip("\n"), margin) for text, margin in parts)


def deck_from(text):
    """Without its pictures, which are not beside it."""
    with TemporaryDirectory() as folder:
        path, problems = Path(folder, "deck.yaml"), Problems()
        path.write_text(text, encoding="utf-8")
        return build_deck(read_deck(path, problems), "test", problems, pictures=False)


def small(rules, cards="", piles=""):
    return Engine(deck_from(small_text(rules, cards, piles)))


def quoted(diagnostic):
    return diagnostic.place.file.line(diagnostic.place.line).strip()


class Position(State):
    """Seat 1 is to move. Piles are listed top first; a list of lists has a pile for each seat.

    Cards that are not listed are in the box, so a game shows only what the test put there.
    """

    def __init__(self, engine, players=2, keep=(), counters=None, **piles):
        machine = engine.machine(players, 0)
        board = machine.board
        numbers = {holder_id(pile): n for n, pile in enumerate(board.program.piles)}
        spare = list(range(len(machine.face) - 1))
        for card in spare:
            if board.program.piles[machine.where[card]].name not in keep:
                machine.move(card, numbers["box"])
        for name, contents in piles.items():
            name = name.replace("_", "-")
            is_per_seat = name not in numbers
            for seat, ids in enumerate(contents if is_per_seat else [contents], 1):
                for card_id in reversed(ids):
                    card = next(c for c in spare if board.id_of(machine.face[c]) == card_id)
                    spare.remove(card)
                    machine.move(card, numbers[f"{name}:{seat}" if is_per_seat else name])
        machine.known.clear()
        for number, counter in enumerate(board.program.counters):
            machine.counters[number] = (counters or {}).get(
                holder_id(counter), machine.counters[number]
            )
        machine.run(engine.compiled.next_turn)
        super().__init__(machine)
        self.machine, self._numbers = machine, numbers

    def pile(self, name):
        """Top first."""
        cards = reversed(self.machine.piles[self._numbers[name]])
        return [self.machine.board.id_of(self.machine.face[card]) for card in cards]

    def holds(self, name):
        return sorted(self.pile(name))

    def do(self, name, value=None):
        self.apply(Move(name, value))
        return self

    @property
    def moves(self):
        return {m.name if m.value is None else (m.name, m.value) for m in self.legal_moves()}

    @property
    def turn_of(self):
        return self.machine.current + 1
