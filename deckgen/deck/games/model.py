"""What a ready-made game adds to a deck, beyond its cards and rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from deckgen.messages import Message
from deckgen.source.values import Text

# How the keys of a table's own texts start, in a game.
CELL_KEY = "cells."


@dataclass(frozen=True)
class Remark:
    """A message, and the numbers that fill it."""

    message: Message
    values: Mapping[str, int]


@dataclass(frozen=True)
class Placed:
    """A card in a solution, turned anticlockwise by so many degrees."""

    id: str
    turn: int = 0


@dataclass(frozen=True)
class KeyItem:
    """Something in a cell of the answer key."""

    text: Message | None
    picture: Text | None = None


@dataclass(frozen=True)
class GameSet:
    """One whole game. A long list makes several, each with a `letter`."""

    letter: str
    facts: Mapping[str, int]
    notes: tuple[Remark, ...]
    # The answer key: as rows of cells, and as rows of cards.
    answers: tuple[tuple[tuple[KeyItem, ...], ...], ...]
    solution: tuple[tuple[Placed, ...], ...]


@dataclass(frozen=True)
class RulesSheet:
    """An empty part is written from the deck's rules. `shows` are the cards to picture."""

    players: Message | None
    goal: Message | None
    setup: tuple[Message, ...]
    play: tuple[Message, ...]
    ending: tuple[Message, ...]
    tip: Message | None
    minutes: int | None
    shows: tuple[str, ...]

    @property
    def is_whole(self) -> bool:
        return bool(self.goal and self.setup and self.play and self.ending)


@dataclass(frozen=True)
class ReadyMade:
    name: str
    # Where its layouts are: its own folder, then those of the games that it extends.
    folders: tuple[Path, ...]
    title: Message
    is_square: bool
    # Whether its rules are those that came with deckgen.
    has_tried_rules: bool
    sheet: RulesSheet
    sets: tuple[GameSet, ...]
    has_key: bool
    key_text: Message | None
    key_headings: tuple[Message | None, ...]
    # Texts that the game needs to differ, which a translation could make alike.
    distinct: tuple[tuple[Message, ...], ...]
    # Every text that the rules sheet or the key may print.
    messages: tuple[Message, ...]

    @cached_property
    def key_pictures(self) -> dict[str, Text]:
        cells = (cell for each in self.sets for row in each.answers for cell in row)
        return {str(item.picture): item.picture for cell in cells for item in cell if item.picture}
