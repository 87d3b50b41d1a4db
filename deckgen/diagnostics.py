"""A problem, its place in a file, and its mend."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

EXCERPT_WIDTH = 120
# Of one kind of gap in a translation.
MOST_LISTED = 5

_GAPS = {"untranslated": "have no translation", "stale": "need their translations checked"}

# Control characters other than tabs and line ends, and those that override the direction of text.
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


@dataclass(frozen=True)
class SourceFile:
    """A file as it was read, so that a diagnostic can quote it even if it has since changed."""

    path: Path
    text: str = field(default="", repr=False, compare=False)

    @property
    def name(self) -> str:
        here = Path.cwd()
        return str(self.path.relative_to(here) if self.path.is_relative_to(here) else self.path)

    def line(self, number: int) -> str:
        lines = self.text.split("\n")
        return lines[number - 1] if 0 < number <= len(lines) else ""


@dataclass(frozen=True)
class Place:
    """Lines and columns count from 1."""

    file: SourceFile
    line: int = 1
    column: int = 1

    def at_word(self, word: str) -> "Place":
        """The first use of `word` from here to the end of the line, or else this place."""
        found = self.file.line(self.line).find(word, self.column - 1)
        return self if found < 0 else Place(self.file, self.line, found + 1)

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    severity: Literal["error", "warning"]
    code: str
    message: str
    place: Place
    mend: str

    def __str__(self) -> str:
        heading = f"{self.place}: {self.severity}: {self.message}"
        return inert("\n".join([heading, *excerpt(self.place), f"  To mend it: {self.mend}"]))

    def as_json(self) -> dict[str, str | int]:
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "file": self.place.file.name,
            "line": self.place.line,
            "column": self.place.column,
            "mend": self.mend,
        }


class DeckError(Exception):
    """The deck cannot be used. `diagnostics` holds every problem found, warnings included."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def failure(code: str, message: str, place: Place, mend: str) -> DeckError:
    """The exception for one error that leaves nothing else worth checking."""
    return DeckError([Diagnostic("error", code, message, place, mend)])


class Problems:
    """Collects diagnostics, so that an author hears of all of them at once."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}

    def error(self, code: str, message: str, place: Place, mend: str) -> None:
        self.extend([Diagnostic("error", code, message, place, mend)])

    def warn(self, code: str, message: str, place: Place, mend: str) -> None:
        self.extend([Diagnostic("warning", code, message, place, mend)])

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        self._found.update(dict.fromkeys(diagnostics))

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Each problem once, in reading order."""
        return tuple(
            sorted(self._found, key=lambda d: (d.place.file.path, d.place.line, d.place.column))
        )

    @property
    def has_errors(self) -> bool:
        return any(diagnostic.severity == "error" for diagnostic in self._found)

    def as_error(self) -> DeckError:
        return DeckError(self.diagnostics)

    def raise_errors(self) -> None:
        if self.has_errors:
            raise self.as_error()


def summed_up(
    diagnostics: Iterable[Diagnostic], result: str = "are not printed in this language"
) -> list[Diagnostic]:
    """Many gaps of one kind in a catalogue become one, at the first of them."""
    found = list(diagnostics)
    alike = Counter((each.code, each.place.file) for each in found if each.code in _GAPS)
    shown: dict[object, Diagnostic] = {}
    for each in found:
        if (count := alike[each.code, each.place.file]) > MOST_LISTED:
            message = f"{count:,} texts {_GAPS[each.code]}, and {result}"
            mend = (
                "run `deckgen translate` for this deck and language, and work from the top of its "
                "file, where the cards are. `deckgen check` with `--lang` and `--json` lists all."
            )
            shown.setdefault(
                (each.code, each.place.file), replace(each, message=message, mend=mend)
            )
        else:
            shown[len(shown)] = each
    return list(shown.values())


def suggest(wrong: str, known: Iterable[str], otherwise: str = "") -> str:
    """A mend for a name that is not among `known`: the nearest, or else what there is."""
    names = {str(name).lower(): name for name in known}
    if close := difflib.get_close_matches(wrong.lower(), names, n=1, cutoff=0.7):
        return f"did you mean `{names[close[0]]}`?"
    listed = ", ".join(list(names.values())[:30]) + (", …" if len(names) > 30 else "")
    if otherwise:
        return f"{otherwise}, or use one of: {listed}." if names else f"{otherwise}."
    return f"use one of: {listed}." if names else "remove it."


def inert(text: str) -> str:
    """Text that a terminal can only show, and not obey."""
    return _CONTROLS.sub("·", text)


def excerpt(place: Place) -> list[str]:
    """The line at a place and a caret under it, or nothing if the line is blank."""
    line = place.file.line(place.line).replace("\t", "→")
    if not line.strip():
        return []
    start = max(0, place.column - EXCERPT_WIDTH + 20)
    shown = "".join(c if c.isprintable() else "·" for c in line[start : start + EXCERPT_WIDTH])
    gutter = f"  {place.line} | "
    return [gutter + shown, " " * (len(gutter) + place.column - 1 - start) + "^"]


class UsageError(ValueError):
    """The caller asked for something that makes no sense, or that does not exist."""


class OutputError(UsageError):
    """Files could not be written. Whatever was there before is unchanged."""
