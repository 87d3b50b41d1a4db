"""A PO file's entries, and how they are written.

https://www.gnu.org/software/gettext/manual/html_node/PO-Files.html
"""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from deckgen.diagnostics import Diagnostic

FUZZY = "fuzzy"
ESCAPES = dict(zip('\\"\a\b\f\n\r\t\v', '\\"abfnrtv', strict=True))

_WIDTH = 77
_ESCAPED = str.maketrans({character: f"\\{letter}" for character, letter in ESCAPES.items()})


@dataclass(frozen=True)
class Entry:
    """`comments` are the translator's, and `notes` deckgen's. `previous` is an earlier source."""

    key: str | None
    source: str
    plural: str | None = None
    forms: tuple[str, ...] = ("",)
    comments: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    previous: str | None = None
    previous_plural: str | None = None
    obsolete: bool = False
    # The line on which each form starts.
    lines: tuple[int, ...] = field(default=(1,), compare=False)
    # Why the entry could not be read whole.
    fault: Diagnostic | None = field(default=None, compare=False)

    @property
    def is_translated(self) -> bool:
        return any(form.strip() for form in self.forms)

    @property
    def is_fuzzy(self) -> bool:
        return FUZZY in self.flags

    def flagged(self, flag: str, on: bool = True) -> "Entry":
        if on == (flag in self.flags):
            return self
        return replace(
            self, flags=(flag, *self.flags) if on else tuple(f for f in self.flags if f != flag)
        )

    def approved(self, forms: tuple[str, ...]) -> "Entry":
        """With this translation of its present source."""
        return replace(self.flagged(FUZZY, False), forms=forms, previous=None, previous_plural=None)

    def remembering(self, forms: tuple[str, ...]) -> "Entry":
        """With a translation that is being displaced kept in a comment."""
        earlier = (f"Earlier translation: {' '.join(f.split())}" for f in forms if f.strip())
        return replace(self, comments=(*self.comments, *dict.fromkeys(earlier)))


@dataclass(frozen=True)
class PoFile:
    """`closing` holds any comments after the last entry."""

    head: Entry = field(default_factory=lambda: Entry(None, ""))
    entries: tuple[Entry, ...] = ()
    closing: tuple[str, ...] = ()

    def header(self, name: str) -> str | None:
        found = _header_line(name).search(self.head.forms[0])
        return found[1].strip() if found else None

    def with_headers(self, headers: Mapping[str, str]) -> "PoFile":
        text = self.head.forms[0]
        text += "\n" if text and not text.endswith("\n") else ""
        for name, value in headers.items():
            line, found = f"{name}: {value}", _header_line(name).search(text)
            text = (
                text[: found.start()] + line + text[found.end() :] if found else f"{text}{line}\n"
            )
        return replace(self, head=replace(self.head, forms=(text,)))

    def as_bytes(self) -> bytes:
        blocks = ["\n".join(_lines(entry)) for entry in (self.head, *self.entries)]
        blocks += ["\n".join(self.closing)] if self.closing else []
        return ("\n\n".join(blocks) + "\n").encode(errors="replace")


def _header_line(name: str) -> re.Pattern[str]:
    return re.compile(rf"^ *{name} *:(.*)$", re.IGNORECASE | re.MULTILINE)


def _lines(entry: Entry) -> Iterator[str]:
    yield from (f"# {comment}".rstrip() for comment in entry.comments)
    for note in entry.notes:
        yield from (f"#. {line}" for line in textwrap.wrap(note, _WIDTH, break_on_hyphens=False))
    yield from (f"#: {reference}" for reference in entry.references)
    if entry.flags:
        yield f"#, {', '.join(entry.flags)}"
    mark = "#~" if entry.obsolete else ""
    for keyword, text in (("msgid", entry.previous), ("msgid_plural", entry.previous_plural)):
        yield from (f"{mark or '#'}| {line}" for line in _field(keyword, text))
    fields = {"msgctxt": entry.key, "msgid": entry.source, "msgid_plural": entry.plural}
    for number, form in enumerate(entry.forms):
        fields["msgstr" if entry.plural is None else f"msgstr[{number}]"] = form
    for keyword, text in fields.items():
        yield from (f"{mark} {line}".lstrip() for line in _field(keyword, text))


def _field(keyword: str, text: str | None) -> list[str]:
    if text is None:
        return []
    pieces = [""]
    for word in re.findall(r"[^ \n]*[ \n]|[^ \n]+", text):
        if pieces[-1] and (pieces[-1].endswith("\n") or len(pieces[-1] + word) > _WIDTH):
            pieces.append("")
        pieces[-1] += word
    quoted = [f'"{piece.translate(_ESCAPED)}"' for piece in pieces]
    return [f"{keyword} {quoted[0]}"] if len(quoted) == 1 else [f'{keyword} ""', *quoted]
