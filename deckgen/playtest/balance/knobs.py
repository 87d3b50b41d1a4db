"""The adjustable numbers of a deck, and the patch that changes them."""

import difflib
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from math import cos, pi
from pathlib import Path
from typing import Any

from deckgen.deck.model import Deck
from deckgen.diagnostics import Problems, SourceFile, suggest
from deckgen.playtest.findings import value_at, written
from deckgen.rules.schema import Adjustable
from deckgen.source.files import read_bytes
from deckgen.source.values import Items, Text, plain

# The numbers of each knob.
Values = Sequence[tuple[int, ...]]

_NO_NEWLINE = "\n\\ No newline at end of file\n"


@dataclass(frozen=True)
class Knob:
    """A number or a list of them. Its setting is their total, which `waves` share out."""

    name: str
    path: tuple[str, ...]
    texts: tuple[Text, ...]
    numbers: tuple[int, ...]
    is_list: bool
    allowed: Adjustable

    @property
    def free(self) -> list[int]:
        return [n for n in range(len(self.numbers)) if n + 1 not in self.allowed.keep]

    @property
    def setting(self) -> int:
        return sum(self.numbers[n] for n in self.free)

    @property
    def shapes(self) -> int:
        """The ways in which its entries can move with their total unchanged."""
        return 0 if self.allowed.in_proportion else len(self.free) - 1

    def clamped(self, setting: float) -> int:
        count = len(self.free)
        return min(max(round(setting), self.allowed.min * count), self.allowed.max * count)

    def at(self, setting: int, waves: Sequence[float] = ()) -> tuple[int, ...]:
        """The numbers whose total is nearest to `setting`, each within its range.

        The first wave moves weight from the end of the list to its start, the second from the
        middle to both ends, and so on. Each is a fraction of the average entry.
        """
        low, high, free = self.allowed.min, self.allowed.max, self.free
        scale = setting / self.setting if self.setting > 0 else 1
        ideal = {n: self.numbers[n] * scale for n in free}
        for order, height in enumerate(waves, 1):
            for rank, n in enumerate(free):
                ideal[n] += (
                    height * setting / len(free) * cos(pi * order * (rank + 0.5) / len(free))
                )
        numbers = {n: min(max(round(ideal[n]), low), high) for n in free}
        while gap := self.clamped(setting) - sum(numbers.values()):
            sign = 1 if gap > 0 else -1
            movable = [n for n in free if low <= numbers[n] + sign <= high]
            chosen = max(movable, key=lambda n: sign * (ideal[n] - numbers[n]))
            step = max(1, abs(gap) // len(movable))
            numbers[chosen] = min(max(numbers[chosen] + sign * step, low), high)
        return tuple(numbers.get(n, old) for n, old in enumerate(self.numbers))


def find_knobs(deck: Deck, problems: Problems) -> list[Knob]:
    assert deck.rules
    knobs = []
    for name, allowed in deck.rules.spec.adjustable.items():
        known = dict(_candidates(deck))
        if name not in known:
            mend = suggest(name, known, "name one of `numbers:`, or a card's as `card.field`")
            problems.error("unknown-name", f"there is no number `{name}`", name.place, mend)
            continue
        card, _, field = name.partition(".")
        path = ("cards", card, field) if field else ("numbers", str(name))
        value = written(deck, card, field) if field else value_at(deck.source, *path)
        texts = [t for t in (value if isinstance(value, Items) else [value]) if isinstance(t, Text)]
        fact = known[name]
        numbers = tuple(map(int, fact)) if isinstance(fact, tuple) else (fact,)
        knob = Knob(name, path, tuple(texts), numbers, isinstance(fact, tuple), allowed)
        if allowed.min > allowed.max or not knob.free:
            mend = "give a `min` below its `max`, and do not `keep` every entry."
            problems.error("invalid", f"`{name}` has no room to change", name.place, mend)
        else:
            knobs.append(knob)
    return knobs


def _candidates(deck: Deck) -> Iterator[tuple[str, Any]]:
    yield from deck.numbers.items()
    for card in deck.cards:
        for name, fact in card.facts.items():
            if deck.fields[name].type in ("number", "numbers"):
                yield f"{card.id}.{name}", fact


def adjusted(deck: Deck, knobs: Sequence[Knob], values: Values) -> object:
    """The deck as plain data, with the knobs so set."""
    source: Any = deepcopy(plain(deck.source))
    for knob, value in zip(knobs, values, strict=True):
        parent = source
        for key in knob.path[:-1]:
            parent[key] = parent.get(key) or {}
            parent = parent[key]
        numbers = list(map(str, value))
        parent[knob.path[-1]] = numbers if knob.is_list else numbers[0]
    return source


def patch(deck: Deck, knobs: Sequence[Knob], values: Values) -> str | None:
    """A unified diff; or None if a number is not the deck file's own, or is shared with another."""
    file: SourceFile = deck.place.file
    edits = [
        (text, number)
        for knob, value in zip(knobs, values, strict=True)
        for text, old, number in zip(knob.texts, knob.numbers, value, strict=True)
        if number != old
    ]
    is_own = all(value_at(deck.source, *knob.path) is not None for knob in knobs)
    if not is_own or len({text.place for text, _ in edits}) < len(edits):
        return None
    # A patch must match the file's own bytes: its line ends, its encoding and any byte-order mark.
    before = re.findall(r".*\n|.+", read_bytes(file.path).decode(errors="surrogateescape"))
    after = before[:]
    for text, number in sorted(edits, key=lambda edit: -edit[0].place.column):
        place = text.place
        if place.file != file or place.line > len(before):
            return None
        read, stored = (
            [found.start() for found in re.finditer(re.escape(text), line)]
            for line in (file.line(place.line), before[place.line - 1])
        )
        if place.column - 1 not in read or len(read) != len(stored):
            return None
        line, start = after[place.line - 1], stored[read.index(place.column - 1)]
        after[place.line - 1] = f"{line[:start]}{number}{line[start + len(text) :]}"
    name = Path(file.name).as_posix()
    lines = difflib.unified_diff(before, after, name, name, n=2)
    return "".join(line if line.endswith("\n") else line + _NO_NEWLINE for line in lines)
