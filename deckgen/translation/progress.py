"""The parts of a translation, in the order in which pupils need them, and how far each has got."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from deckgen.deck.spreadsheet.problems import TableProblems
from deckgen.diagnostics import MOST_LISTED, Diagnostic, Problems
from deckgen.messages import Message

Part: TypeAlias = Literal["cards", "rules", "guide", "rest"]

PARTS: dict[Part, str] = {"cards": "Cards", "rules": "Rules", "guide": "Guide", "rest": "The rest"}

_GUIDE = ("guide.", "rulings.", "booklet.guide.")
_REST = ("sheets.", "site.", "kit.", "sets.", "credits.", "translation.", "faces.")


@dataclass(frozen=True)
class PartProgress:
    """How many of a part's texts are translated, missing, stale and broken."""

    part: Part
    counts: Mapping[str, int]

    def __str__(self) -> str:
        done = f"{self.counts.get('translated', 0):,} of {sum(self.counts.values()):,} translated"
        faulty = (f"{self.counts[s]:,} {s}" for s in ("stale", "broken") if s in self.counts)
        return f"{PARTS[self.part]}: {', '.join([done, *faulty])}"

    def as_json(self) -> dict[str, object]:
        states = ("translated", "missing", "stale", "broken")
        return {"part": self.part, **{state: self.counts.get(state, 0) for state in states}}


class TranslationProblems(TableProblems):
    """All the texts of a catalogue that lack one font are one problem."""

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        sorts: dict[object, list[Diagnostic]] = {}
        for each in super().diagnostics:
            lacks_font = each.code == "missing-glyph" and each.mend.startswith("Download")
            is_translated = each.place.file.path.suffix.lower() == ".po"
            sort = (each.place.file, each.mend) if lacks_font and is_translated else each
            sorts.setdefault(sort, []).append(each)
        found = Problems()
        for first, *others in sorts.values():
            more = len({each.place for each in others} - {first.place})
            message = f"{first.message}. The same goes for {more:,} more texts"
            is_many = more >= MOST_LISTED
            found.extend([replace(first, message=message)] if is_many else [first, *others])
        return found.diagnostics


def part_of(message: Message, is_on_cards: bool) -> Part:
    if is_on_cards or message.key == "faces.players":
        return "cards"
    template = message.place.file.path.name if message.place else ""
    if message.key.startswith(_GUIDE) or template == "guide.md.j2":
        return "guide"
    return "rest" if message.key.startswith(_REST) else "rules"


def progress_of(states: Iterable[tuple[Part, str]]) -> tuple[PartProgress, ...]:
    """Of each part that has any texts."""
    counts: dict[Part, Counter[str]] = {part: Counter() for part in PARTS}
    for part, state in states:
        counts[part][state] += 1
    return tuple(PartProgress(part, dict(found)) for part, found in counts.items() if found)
