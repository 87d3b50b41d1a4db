"""Notice the generated sentences that nobody could learn a game from."""

import re
from collections.abc import Iterator

from deckgen.diagnostics import Diagnostic, Place

MOST_WORDS = 45
_MOST_OPERATIONS = 2
_OPERATIONS = {"add", "sub", "mul", "div", "more", "less", "min", "max", "half", "difference"}
_QUOTED = 110  # In characters.

_FORMULA = "reads a formula aloud"
_MEND = "name a part of the formula under `terms`, or say it in your own words with `text`."
_ORDER_OF_PLAY = " For the order of play, there are `next`, `previous`, `reverse` and `skip`."
# The phrases that say anything correctly, and nothing plainly.
_LAST_RESORTS = {
    "bracket": "needs brackets",
    "mod": "works with a remainder",
    "seat.number": "counts with seat numbers",
    "seat.mine": "counts with seat numbers",
    "item": "looks up an entry of a list by its number",
    "if": "has a condition inside a value",
    "cryptic": "uses a name that is no word",
    "renamed": "gives one name to either of two things",
} | dict.fromkeys(
    ("sum", "highest", "lowest", "best", "worst", "leader", "only.item", "for_each", "not", "flag"),
    _FORMULA,
)


class Reader:
    """Is told of each phrase as it is made, and then of the sentence that they went into."""

    def __init__(self) -> None:
        self._faults: list[str] = []
        self._operations = 0
        self._found: dict[Place, tuple[str, str]] = {}

    def phrase(self, key: str) -> None:
        self._operations += key in _OPERATIONS
        if key in _LAST_RESORTS:
            self._faults.append(_LAST_RESORTS[key])

    def sentence(self, text: str, place: Place | None) -> None:
        length = max(len(each.split()) for each in re.split(r"(?<=[.:]) ", text))
        if self._operations > _MOST_OPERATIONS:
            self._faults.append(f"has {self._operations} steps of arithmetic")
        if length > MOST_WORDS:
            self._faults.append(f"is {length} words long")
        if self._faults and place:
            self._found.setdefault(place, (self._faults[0], text))
        self._faults, self._operations = [], 0

    def findings(self) -> Iterator[Diagnostic]:
        for place, (fault, text) in self._found.items():
            quoted = text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…"
            message = f"the sentence for this rule {fault}, so it is hard to read: “{quoted}”"
            mend = _MEND + (_ORDER_OF_PLAY if re.search("seat number|your right", text) else "")
            yield Diagnostic("warning", "hard-to-read", message, place, mend)
