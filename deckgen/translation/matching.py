"""Pair each text with the entry that translates it, or that translated it before it changed."""

import unicodedata
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

from deckgen.messages import Message
from deckgen.translation.builtin_messages import is_builtin
from deckgen.translation.po import Entry

# How many parts of a key name something, and so are no position even if they are digits.
_NAMING_PARTS = {"traits": 3} | dict.fromkeys(
    ("cards", "kinds", "sets", "fields", "rulings", "variants"), 2
)
_LEAST_ALIKE = 0.5
_MOST_COMPARISONS = 20_000

_Key = TypeVar("_Key", bound=Hashable)


def match(messages: Sequence[Message], entries: Sequence[Entry]) -> dict[Message, Entry]:
    """Surer evidence goes first. Words that are only alike never take an entry to another card."""
    pairs = _Pairs(messages, [entry for entry in entries if entry.key])
    pairs.by(lambda key, source: (key, source), shared=True)
    pairs.by(lambda key, source: (_without_positions(key), source), shared=True)
    pairs.by_likeness()
    pairs.by(lambda key, source: key, among=lambda entry: not entry.obsolete)
    # A card that was given another id.
    pairs.by(lambda key, source: (key.rpartition(".")[2], source), lambda e: e.is_translated)
    # One of deckgen's own sentences that was given another key.
    families = {m.key.partition(".")[0] for m in messages if is_builtin(m)}
    pairs.by(
        lambda key, source: source if key.partition(".")[0] in families else (key, source),
        lambda entry: entry.is_translated,
    )
    return pairs.found


def has_source(entry: Entry, message: Message) -> bool:
    written, now = (entry.source, entry.plural or ""), (message.text, message.plural or "")
    return written == now or list(map(_composed, written)) == list(map(_composed, now))


def is_current(entry: Entry, message: Message) -> bool:
    """Whether the entry is for these words in this place, whatever their position in a list."""
    is_here = _without_positions(entry.key or "") == _without_positions(message.key)
    return is_here and has_source(entry, message)


def _without_positions(key: str) -> str:
    parts = key.split(".")
    named = _NAMING_PARTS.get(parts[0], 0)
    return ".".join("#" if n >= named and p.isdecimal() else p for n, p in enumerate(parts))


def _composed(text: str) -> str:
    """As a file's text is once it is read."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))


class _Pairs:
    def __init__(self, messages: Sequence[Message], entries: Sequence[Entry]) -> None:
        self.found: dict[Message, Entry] = {}
        self._messages = messages
        self._entries = sorted(entries, key=lambda e: (not e.is_translated, e.obsolete))
        self._taken: set[int] = set()

    def by(
        self,
        trait: Callable[[str, str], Hashable],
        among: Callable[[Entry], bool] = lambda entry: True,
        shared: bool = False,
    ) -> None:
        """Pair those that have the same trait. A `shared` entry may serve several texts."""
        if not (waiting := self._waiting()):
            return
        offered = self._grouped(lambda e: trait(e.key or "", _composed(e.source)), among)
        for message in waiting:
            group = offered.get(trait(message.key, _composed(message.text)), [])
            free = (entry for entry in group if id(entry) not in self._taken)
            if entry := next(free, group[0] if shared and group else None):
                self._pair(message, entry)

    def by_likeness(self) -> None:
        """An item of a list may have been both moved and reworded."""
        for _, message, entry in sorted(self._likenesses(), key=lambda each: -each[0]):
            if message not in self.found and id(entry) not in self._taken:
                self._pair(message, entry)

    def _likenesses(self) -> Iterator[tuple[float, Message, Entry]]:
        if not (waiting := self._waiting()):
            return
        offered = self._grouped(
            lambda entry: _without_positions(entry.key or ""),
            lambda entry: not entry.obsolete and id(entry) not in self._taken,
        )
        left = _MOST_COMPARISONS
        for message in waiting:
            group = offered.get(_without_positions(message.key), [])[:left]
            left -= len(group)
            for entry in group:
                words = (text.split()[:200] for text in (entry.source, message.text))
                if (
                    alike := SequenceMatcher(None, next(words), next(words)).ratio()
                ) >= _LEAST_ALIKE:
                    # Of two that are equally alike, the one that has not moved.
                    yield alike + 1e-6 * (entry.key == message.key), message, entry

    def _waiting(self) -> list[Message]:
        return [message for message in self._messages if message not in self.found]

    def _grouped(
        self, trait: Callable[[Entry], _Key], among: Callable[[Entry], bool]
    ) -> dict[_Key, list[Entry]]:
        groups: dict[_Key, list[Entry]] = {}
        for entry in filter(among, self._entries):
            groups.setdefault(trait(entry), []).append(entry)
        return groups

    def _pair(self, message: Message, entry: Entry) -> None:
        self.found[message] = entry
        self._taken.add(id(entry))
