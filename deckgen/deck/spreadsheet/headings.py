"""What a heading means: the key of a card that it stands for, if any."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache

from deckgen.deck.schema import Appearance, CardEntry
from deckgen.deck.spreadsheet import vocabulary
from deckgen.deck.spreadsheet.vocabulary import SYNONYMS

_SLIPS = {"copy": "copies", "copys": "copies"}


def folded(name: str) -> str:
    """Only a name's letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:200]).casefold()))


def is_note(name: str) -> bool:
    """Whether the author has marked a column or a sheet as not for printing."""
    return name.lstrip().startswith("#")


def is_among(heading: str, *lists: str) -> bool:
    """Whether it is in any of these lists of the vocabulary."""
    return any(not _words(each).isdisjoint(_spellings(heading)) for each in lists)


@cache
def _words(listed: str) -> frozenset[str]:
    return frozenset(map(folded, listed.split(",")))


def _spellings(heading: str) -> tuple[str, ...]:
    # A remark may follow, as in `Copies (optional)`.
    bare = folded(re.sub(r"\(.*\)", "", heading[:200]))
    return folded(heading), bare, bare.removesuffix("s")


class Headings:
    def __init__(
        self, fields: Mapping[str, str], idle: Collection[str] = (), familiar: Collection[str] = ()
    ) -> None:
        """`fields` gives the field for each name or title of one that the deck declares.

        The keys in `idle` would do nothing in this deck, so they are ordinary words.
        """
        self._familiar = frozenset(map(folded, familiar))
        side = [key for key in Appearance.names() if key != "flash"]
        names = {w: key for key, words in SYNONYMS.items() for w in (*words.split(", "), key)}
        for word, key in list(names.items()):
            if key in side:
                names |= {f"front {word}": key, f"back {word}": f"back.{key}"}
        names |= {f"back {key}": f"back.{key}" for key in side}
        keys = {
            key: key for key in CardEntry.names() if key not in (*idle, "flash", "qr", "panels")
        }
        names = {"id": "id"} | names | dict(fields) | keys
        self._keys = {folded(name): key for name, key in names.items() if folded(name)}
        self._mistyped = [*(word.strip() for word in vocabulary.OFTEN_MISTYPED.split(",")), *fields]

    def key(self, heading: str) -> str | None:
        if is_note(heading):
            return None
        return next((self._keys[each] for each in _spellings(heading) if each in self._keys), None)

    def is_heading(self, cell: str) -> bool:
        return self.key(cell) is not None

    def is_familiar(self, cell: str) -> bool:
        """Whether it is a word that often heads a column, with a meaning here or without."""
        lists = vocabulary.LANGUAGES, vocabulary.ANSWERS, vocabulary.REMARKS, vocabulary.OTHERS
        if folded(cell).rstrip("0123456789") in self._familiar:
            return True
        return self.is_heading(cell) or is_among(cell, vocabulary.NUMBERING, *lists)

    def near_miss(self, heading: str) -> str | None:
        """The heading that this one is a slip of the keys away from."""
        typed = folded(heading)
        if len(typed) < 4 or self.is_familiar(heading) or is_among(heading, vocabulary.NOT_SLIPS):
            return None
        close = (word for word in self._mistyped if _is_slip(typed, folded(word)))
        return _SLIPS.get(typed) or next(close, None)


def _is_slip(typed: str, word: str) -> bool:
    """One letter more, less or wrong, or two swapped, after the first."""
    same = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if same is None:
        return abs(len(typed) - len(word)) == 1 and typed.isalpha()
    a, b = typed[same:], word[same:]
    return same > 0 and (a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b)
