"""Generated functions, and the objects that they refer to by name."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from math import floor
from typing import Any

from deckgen.diagnostics import DeckError, Place
from deckgen.engine.calculations import calculate
from deckgen.engine.codegen.costs import SHORT
from deckgen.engine.faults import MAX_ITEMS, fault
from deckgen.engine.position import Position
from deckgen.engine.setup import Needs
from deckgen.rules.kernel import NOTHING, Program
from deckgen.rules.model import Rules
from deckgen.rules.steps import TurnUp

PARAMETERS = ("s", "f", "P", "C", "F")
# A block that leads straight to others takes in their code, up to so many lines of it.
_MOST_COPIED = 40
_MOST_ROWS = 4096


class Function:
    def __init__(self, name: str, parameters: Iterable[str]) -> None:
        self.name, self.depth = name, 1
        self.lines = [f"def {name}({', '.join(parameters)}):"]
        # The block that it leads to in the end, in the same frame.
        self.following: str | None = None

    def jump(self, block: str) -> None:
        self.following = block

    def add(self, *lines: str) -> None:
        self.lines += ("    " * self.depth + line for line in lines)

    @contextmanager
    def under(self, heading: str) -> Iterator[None]:
        self.add(heading)
        self.depth += 1
        length = len(self.lines)
        yield
        if len(self.lines) == length:
            self.add("pass")
        self.depth -= 1


class Module:
    def __init__(self, program: Program, needs: Needs, rules: Rules) -> None:
        self.rules, self.designs = rules, len(rules.designs)
        self.cards = sum(design.copies for design in rules.designs)
        # Whether a move never has to turn a card down, give it a position, or search far for it.
        self.has_plain_moves = (
            self.cards <= SHORT
            and all(pile.layout != "grid" for pile in rules.piles.values())
            and not any(isinstance(step, TurnUp) for step in rules.all_steps)
        )
        # Blamed for a fault in a part that has no place of its own.
        self.place = rules.spec.place
        self._functions: dict[str, Function] = {}
        self._numbers = count()
        self._names: dict[object, str] = {}
        self._needs = needs
        self.globals: dict[str, Any] = {
            "OWNER": tuple(pile.seat for pile in program.piles),
            "NONE": (NOTHING,),
            "missing": needs.missing_from,
            "missing_from_many": self._missing_from_many,
            **{helper.__name__: helper for helper in (fault, item, joined, charged, counted)},
            "DeckError": DeckError,
            "floor": floor,
            "calculate": calculate,
            "remembered": lru_cache(_MOST_ROWS),
        }

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def function(self, prefix: str, parameters: Iterable[str] = PARAMETERS) -> Function:
        function = Function(self.fresh(prefix), parameters)
        self._functions[function.name] = function
        return function

    def row(self, value: str, numbers: Sequence[str]) -> str:
        """The code for a table of `value` by the design `d`, made once for each set of numbers."""
        function = self.function("r", numbers)
        function.lines.insert(0, "@remembered")
        function.add(f"return [{value} for d in range({self.designs + 1})]")
        return f"{function.name}({', '.join(numbers)})"

    def name(self, value: object) -> str:
        """The name of a constant table, or of a place."""
        if value not in self._names:
            self._names[value] = self.fresh("K")
            self.globals[self._names[value]] = value
        return self._names[value]

    @property
    def source(self) -> str:
        return "\n\n".join(map(self._text, self._functions.values())) + "\n"

    def _text(self, function: Function) -> str:
        lines, name = function.lines[:], function.following
        most, copied = len(lines) + _MOST_COPIED, {function.name}
        while name and name not in copied:
            following = self._functions[name]
            if len(lines) + len(following.lines) > most:
                break
            copied.add(name)
            lines, name = lines + following.lines[1:], following.following
        return "\n".join(_charged_once([*lines, f"    return {name}"] if name else lines))

    def load(self) -> dict[str, Any]:
        exec(compile(self.source, "<rules>", "exec"), self.globals)
        return self.globals

    def _missing_from_many(
        self, position: Position, cards: Sequence[int], needs: Sequence[int], place: Place
    ) -> int:
        """Lists that may be long are charged for, and those that are would swell the cache."""
        position.spend((len(cards) + 4) * (len(needs) + 4), place)
        if len(cards) + len(needs) <= SHORT:
            return self._needs.missing_from(position.face, cards, tuple(needs))
        return self._needs.missing([position.face[card] for card in cards], needs)


def _charged_once(lines: list[str]) -> list[str]:
    """Fixed charges are added to an earlier one, as long as no way out lies between them."""
    merged: list[str] = []
    earlier = None
    for line in lines:
        work = line.removeprefix("    s.work -= ")
        if work.isdigit() and earlier is not None:
            merged[earlier] += f" + {work}"
            continue
        if work.isdigit():
            earlier = len(merged)
        elif "return" in line and "s.imagined" not in line:
            earlier = None
        merged.append(line)
    return merged


def item(items: Sequence[int], index: int, place: Place) -> int:
    return items[index] if 0 <= index < len(items) else fault("item", place)


def joined(items: list[int], place: Place) -> list[int]:
    return items if len(items) <= MAX_ITEMS else fault("items", place)


def charged(position: Position, items: Sequence[int], place: Place) -> Sequence[int]:
    position.fuel -= len(items)
    return items if position.fuel >= 0 else fault("steps", place)


def counted(
    position: Position, items: Sequence[int], each: float, at: Place | None
) -> Sequence[int]:
    """With no place to blame, the test is left to the next loop."""
    position.work -= int(len(items) * each)
    return fault("work", at) if at and position.work < 0 else items
