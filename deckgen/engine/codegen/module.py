"""Generated functions, and the objects that they refer to by name."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from typing import Any

from deckgen.diagnostics import Place
from deckgen.engine.calculations import calculate
from deckgen.engine.codegen.costs import SHORT
from deckgen.engine.faults import MAX_ITEMS, fault
from deckgen.engine.position import Position
from deckgen.engine.setup import Needs
from deckgen.rules.kernel import NOTHING, Program

PARAMETERS = ("s", "f", "P", "C", "F")


class Function:
    def __init__(self, name: str, parameters: Iterable[str]) -> None:
        self.name, self.depth = name, 1
        self.lines = [f"def {name}({', '.join(parameters)}):"]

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
    def __init__(self, program: Program, needs: Needs, cards: int, place: Place) -> None:
        self.cards = cards
        # Blamed for a fault in a part that has no place of its own.
        self.place = place
        self._functions: list[Function] = []
        self._numbers = count()
        self._names: dict[object, str] = {}
        self._remembered = lru_cache(4096)(needs.missing)
        self.globals: dict[str, Any] = {
            "OWNER": tuple(pile.seat for pile in program.piles),
            "NONE": (NOTHING,),
            "missing": self._remembered,
            "missing_from_many": self._missing_from_many,
            **{helper.__name__: helper for helper in (fault, item, joined, charged, counted)},
            "calculate": calculate,
        }

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def function(self, prefix: str, parameters: Iterable[str] = PARAMETERS) -> Function:
        self._functions.append(Function(self.fresh(prefix), parameters))
        return self._functions[-1]

    def name(self, value: object) -> str:
        """The name of a constant table, or of a place."""
        if value not in self._names:
            self._names[value] = self.fresh("K")
            self.globals[self._names[value]] = value
        return self._names[value]

    @property
    def source(self) -> str:
        return "\n\n".join("\n".join(function.lines) for function in self._functions) + "\n"

    def load(self) -> dict[str, Any]:
        exec(compile(self.source, "<rules>", "exec"), self.globals)
        return self.globals

    def _missing_from_many(
        self, position: Position, cards: Sequence[int], needs: Sequence[int], place: Place
    ) -> int:
        """Lists that may be long are charged for, and those that are would swell the cache."""
        position.spend((len(cards) + 4) * (len(needs) + 4), place)
        is_short = len(cards) + len(needs) <= SHORT
        missing = self._remembered if is_short else self._remembered.__wrapped__
        return missing(tuple(map(position.face.__getitem__, cards)), tuple(needs))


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
