"""`accept:`, by which an author says that a warning about the game is meant."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import BeforeValidator

from deckgen.diagnostics import Diagnostic, Place, suggest
from deckgen.source.schema import Invalid, Model, Word, as_list, read_id, short_form
from deckgen.source.values import Entries, Items, Text, Value

ACCEPTABLE = (
    "always-tied", "backs-give-away", "decided-at-once", "dominant-move", "empty-pile", "endless",
    "hard-to-read", "hard-to-win", "never-runs", "never-shuffled", "role-never-wins",
    "seat-advantage", "too-long", "unprinted-value", "unused-card", "unused-rule", "useless-card",
)  # fmt: skip


class Acceptance(Model):
    """`why` is for whoever reads the deck or its report. It is not printed in the kit."""

    why: Word | None = None
    only: Annotated[tuple[Word, ...], BeforeValidator(as_list)] = ()

    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("why", value)


def _by_code(value: Value) -> Value:
    """A code, or a list of them, needs no reasons."""
    if not isinstance(value, Entries):
        codes = map(read_id, as_list(value))
        value = Entries([(code, Entries((), code.place)) for code in codes], value.place)
    for code in value:
        if code not in ACCEPTABLE:
            message = f"`{code}` is not a warning that can be accepted"
            raise Invalid(message, suggest(code, ACCEPTABLE), value.key_place(code))
    return value


Accepted = Annotated[dict[Word, Acceptance], BeforeValidator(_by_code)]


def acceptance_of(
    found: Diagnostic, accepted: Mapping[Text, Acceptance], source: Entries
) -> Acceptance | None:
    """`only` names what the warning is about, or any key that its line stands under."""
    entry = next((each for code, each in accepted.items() if code == found.code), None)
    if entry is None or found.severity != "warning":
        return None
    names = {*found.message.split("`")[1::2], *next(_paths_to(found.place, source), ())}
    return entry if not entry.only or names & set(entry.only) else None


def _paths_to(place: Place, value: Value) -> Iterator[tuple[str, ...]]:
    """The keys above each value on the line of a place, with the innermost value first."""
    if isinstance(value, Entries):
        for key, inner in value.items():
            yield from ((key, *path) for path in _paths_to(place, inner))
    elif isinstance(value, Items):
        for inner in value:
            yield from _paths_to(place, inner)
    at = value.place
    if (at.file, at.line) == (place.file, place.line):
        yield ()
