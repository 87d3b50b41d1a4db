"""A diagnostic that says how it is known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from deckgen.deck.model import Deck
from deckgen.diagnostics import Diagnostic, Place, SourceFile
from deckgen.source.values import Entries, Items, Value

Evidence: TypeAlias = Literal["proved", "witnessed", "sampled"]
Found = TypeVar("Found", bound=Diagnostic)

_MOST_LISTED = 4
_IMPORTANCE = (
    "decided-at-once", "always-tied", "never-shuffled", "unprinted-value", "backs-give-away",
    "empty-pile", "dominant-move", "seat-advantage", "hard-to-win", "role-never-wins", "endless",
    "too-long", "never-runs", "unused-rule", "unused-card", "useless-card",
)  # fmt: skip


@dataclass(frozen=True)
class Finding(Diagnostic):
    """A witnessed one has the game as a `record`, and its `path` once that has been saved."""

    evidence: Evidence = "proved"
    record: bytes | None = None
    path: Path | None = None

    def __str__(self) -> str:
        plain = Diagnostic(self.severity, self.code, self.message, self.place, self.mend)
        text = str(replace(plain, message=f"{self.message} ({self.evidence})"))
        return f"{text}\n  To watch it: deckgen replay {self._quoted}" if self.path else text

    @property
    def _quoted(self) -> str:
        name = SourceFile(self.path).name if self.path else ""
        return f'"{name}"' if " " in name else name

    def as_json(self) -> dict[str, str | int]:
        saved = {"record": str(self.path)} if self.path else {}
        return {**super().as_json(), "evidence": self.evidence, **saved}


def by_importance(findings: Iterable[Found]) -> list[Found]:
    """Errors, and then what spoils a game most."""
    rank = {code: place for place, code in enumerate(_IMPORTANCE)}
    return sorted(findings, key=lambda f: (f.severity != "error", rank.get(f.code, len(rank))))


def sampled(code: str, message: str, place: Place, mend: str) -> Finding:
    return Finding("warning", code, message, place, mend, "sampled")


def listed(names: Sequence[str], joint: str = "and") -> str:
    """As in "`a`, `b` and 14 more"."""
    quoted = [f"`{name}`" for name in names]
    if len(quoted) > _MOST_LISTED:
        quoted[_MOST_LISTED - 1 :] = [f"{len(quoted) - _MOST_LISTED + 1} more"]
    return f" {joint} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def written(deck: Deck, design: str, *path: str | int) -> Value | None:
    """A card's value as it was written: on the card, or else on a trait's value or its kind."""
    card = deck.by_id[design]
    roots: list[tuple[str | int, ...]] = [("cards", design)]
    roots += [("traits", t, str(card.facts[t])) for t in deck.traits if t in card.facts]
    roots += [("kinds", card.kind.id)] if card.kind else []
    found = (value_at(deck.source, *root, *path) for root in roots)
    return next((value for value in found if value is not None), None)


def place_of(deck: Deck, design: str, *path: str | int) -> Place:
    value = written(deck, design, *path)
    if value is None:
        return place_of(deck, design, *path[:-1]) if len(path) > 1 else deck.by_id[design].place
    return value.place


def value_at(value: Value | None, *path: str | int) -> Value | None:
    for key in path:
        if isinstance(value, Entries) and isinstance(key, str):
            value = value.get(key)
        elif isinstance(value, Items) and isinstance(key, int) and key < len(value):
            value = value[key]
        else:
            return None
    return value
