"""Read and write PO files. A mistake costs one entry, and is reported at its own line.

polib stops at the first mistake or silently drops a character, knows only the line on which an
entry starts, and loses the previous source of obsolete entries.
https://www.gnu.org/software/gettext/manual/html_node/PO-Files.html
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from deckgen.diagnostics import Diagnostic, Place, SourceFile

FUZZY = "fuzzy"

_ESCAPES = dict(zip('\\"\a\b\f\n\r\t\v', '\\"abfnrtv', strict=True))
_WIDTH = 77
_ESCAPED = str.maketrans({character: f"\\{letter}" for character, letter in _ESCAPES.items()})
_KEYWORD = r"msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*[0-9]{1,9}\s*\])?"
_LINE = re.compile(rf"({_KEYWORD}|)\s*(.*)", re.DOTALL)
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_TOKEN = re.compile(rf'\s*+({_KEYWORD}|domain\s*"[^"]*"|"(?:[^"\\]++|\\.)*+"|#.*)', re.DOTALL)
# What marks a line as obsolete, as an earlier source, or as both.
_MARK = re.compile(r'(?:#~\|?|#\|)\s*(?=msg|")|')
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]+)|(.))")
# An escaped byte is held as a lone surrogate until its whole text is known.
_BYTES = re.compile("[\udc80-\udcff]")
_UNESCAPED = {letter: character for character, letter in _ESCAPES.items()}
_QUOTE_IT = 'put the text between straight quotes, and write any quote inside it as \\".'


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


def parse(file: SourceFile, charset: str = "") -> PoFile:
    """Entries that are broken come back too, each with its `fault`.

    `charset` is that of any bytes that are written as escapes.
    """
    drafts = [_Draft(file)]
    for number, line in _whole_lines(file.text):
        for position, piece in enumerate(_pieces(line)):
            # A translator's comment at the end of a line is about the entry that it follows.
            is_trailing = position and _is_comment(piece)
            if not is_trailing and drafts[-1].is_ended_by(piece):
                drafts.append(_Draft(file))
            drafts[-1].add(piece, number)
    last = drafts.pop() if not (drafts[-1].fields or drafts[-1].fault) else _Draft(file)
    entries = [draft.entry(charset) for draft in drafts]
    heads = (n for n, e in enumerate(entries) if not (e.key or e.source or e.obsolete or e.fault))
    head = next(heads, None)
    rest = tuple(entry for number, entry in enumerate(entries) if number != head)
    return PoFile(PoFile().head if head is None else entries[head], rest, tuple(last.remarks))


def _whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """A backslash at the end of a line joins the next to it, unless it ends a comment."""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        parts = [line]
        while parts[-1].endswith("\\") and not _is_remark(line.strip()):
            parts[-1:] = [parts[-1][:-1], next(lines, (0, ""))[1]]
        if whole := "".join(parts).strip():
            yield number, whole


def _pieces(line: str) -> list[str]:
    """Its keywords, strings and comment, each as if on a line of its own. A faulty line stays."""
    mark = _MARK.match(line)
    assert mark
    pieces: list[str] = []
    position = mark.end()
    while token := _TOKEN.match(line, position):
        position = token.end()
        if token[1].startswith("#"):
            is_marked = not mark[0] and position > len(token[1]) and not _is_remark(token[1])
            pieces += _pieces(token[1]) if is_marked else [token[1]]
        elif not token[1].startswith("domain"):
            pieces.append(mark[0] + token[1])
    return pieces if position == len(line) else [line]


@dataclass
class _Draft:
    file: SourceFile
    # Comment lines, whole.
    remarks: list[str] = field(default_factory=list)
    fields: dict[str, list[str]] = field(default_factory=dict)
    previous: dict[str, list[str]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    obsolete: bool = False
    fault: Diagnostic | None = None

    def is_ended_by(self, line: str) -> bool:
        bare = _without_obsolete_mark(line)
        if bare.startswith("#"):
            return any(keyword.startswith("msgstr") for keyword in self.fields)
        if bare.startswith("msgctxt"):
            return bool(self.fields)
        is_source = bare.startswith("msgid") and not bare.startswith("msgid_")
        return is_source and bool(self.fields.keys() - {"msgctxt"})

    def add(self, line: str, number: int) -> None:
        bare = _without_obsolete_mark(line)
        if not bare.startswith("#"):
            self.obsolete |= bare != line
            self._add_field(bare, number, self.fields)
            return
        self.remarks.append(line)
        if bare.startswith("#|"):
            self._add_field(bare[2:].strip(), number, self.previous)

    def _add_field(self, line: str, number: int, fields: dict[str, list[str]]) -> None:
        parts = _LINE.fullmatch(line)
        assert parts
        keyword, quoted = re.sub(r"\s+|(?<![0-9])0+(?=[0-9])", "", parts[1]), parts[2]
        if keyword in fields:
            self._fail(f"this entry has `{keyword}` twice", number, "keep one of them.")
        elif keyword:
            fields[keyword] = []
            self.lines[keyword] = number
        elif not (fields and quoted.startswith('"')):
            mend = 'start it with msgstr, a quote (") or #, or delete it.'
            self._fail("this line is not part of any entry", number, mend)
            return
        if quoted:
            fields[next(reversed(fields))].append(self._unquoted(quoted, number))

    def _unquoted(self, quoted: str, number: int) -> str:
        string = _STRING.fullmatch(quoted)
        if not string:
            self._fail("the quotes on this line do not pair up", number, _QUOTE_IT)
            return quoted.strip('"')

        def unescape(escape: re.Match[str]) -> str:
            octal, hexadecimal, letter = escape.groups()
            if not letter:
                byte = int(octal or hexadecimal[-2:], 8 if octal else 16) % 256
                if not byte:
                    self._fail(f"`{escape[0]}` would cut the text short", number, "delete it.")
                return bytes([byte]).decode("ascii", "surrogateescape")
            if letter not in _UNESCAPED:
                mend = f"to keep the backslash, write two: \\{escape[0]}"
                self._fail(f"`{escape[0]}` means nothing in a PO file", number, mend)
            return _UNESCAPED.get(letter, escape[0])

        return _ESCAPE.sub(unescape, string[1])

    def _fail(self, message: str, number: int, mend: str) -> None:
        place = Place(self.file, number)
        self.fault = self.fault or Diagnostic("error", "syntax", message, place, mend)

    def _texts(self, fields: dict[str, list[str]], charset: str) -> dict[str, str]:
        texts = {keyword: "".join(pieces) for keyword, pieces in fields.items()}
        for keyword, text in texts.items():
            if not fields[keyword]:
                self._fail(f"`{keyword}` has no text", self.lines[keyword], _QUOTE_IT)
            if _BYTES.search(text):
                try:
                    text = text.encode(charset, "surrogateescape").decode(charset)
                except (UnicodeError, LookupError):
                    message = f"the numbers after backslashes here spell no letter in {charset}"
                    self._fail(message, self.lines[keyword], "type the letter itself.")
                texts[keyword] = unicodedata.normalize("NFC", _BYTES.sub("\ufffd", text))
        return texts

    def entry(self, charset: str) -> Entry:
        texts = self._texts(self.fields, charset or "UTF-8")
        previous = self._texts(self.previous, charset or "UTF-8")
        forms = [keyword for keyword in texts if keyword.startswith("msgstr")]
        self._check_shape(forms)
        return Entry(
            key=texts.get("msgctxt"),
            source=texts.get("msgid", ""),
            plural=texts.get("msgid_plural"),
            forms=tuple(texts[keyword] for keyword in forms) or ("",),
            comments=tuple(_comment(line) for line in self.remarks if _kind(line) == " "),
            notes=self._remarks("."),
            references=self._remarks(":"),
            flags=tuple(dict.fromkeys(_flags(self._remarks(",")))),
            previous=previous.get("msgid"),
            previous_plural=previous.get("msgid_plural") if "msgid" in previous else None,
            obsolete=self.obsolete,
            lines=tuple(self.lines[keyword] for keyword in forms) or (self._last_line,),
            fault=self.fault,
        )

    def _check_shape(self, forms: list[str]) -> None:
        numbered = [f"msgstr[{number}]" for number in range(max(len(forms), 1))]
        expected = numbered if "msgid_plural" in self.fields else ["msgstr"]
        if "msgid" not in self.fields:
            mend = "put its msgid line back, or delete the entry."
            self._fail("this entry has no source text", self._last_line, mend)
        elif forms != expected:
            mend = f"write {', then '.join(expected)}, each with its text in quotes."
            self._fail("this entry's translation is not laid out rightly", self._last_line, mend)

    @property
    def _last_line(self) -> int:
        return max(self.lines.values(), default=1)

    def _remarks(self, kind: str) -> tuple[str, ...]:
        return tuple(line[2:].strip() for line in self.remarks if _kind(line) == kind)


def _without_obsolete_mark(line: str) -> str:
    """`#~` in front of anything but a field is an ordinary comment."""
    if line.startswith("#~|"):
        return f"#{line[2:]}"
    rest = line.removeprefix("#~").lstrip()
    return rest if rest.startswith(("msg", '"')) else line


def _is_remark(line: str) -> bool:
    return _without_obsolete_mark(line).startswith("#") and _kind(line) != "|"


def _is_comment(line: str) -> bool:
    return _is_remark(line) and _kind(line) == " "


def _kind(remark: str) -> str:
    """The character that gives a comment its meaning, or a space for the translator's own."""
    mark = _without_obsolete_mark(remark)[1:2]
    return mark if mark in (".", ":", ",", "|") else "," if mark == "!" else " "


def _comment(remark: str) -> str:
    return remark[1:].removeprefix(" ")


def _flags(lines: tuple[str, ...]) -> list[str]:
    return [flag for line in lines for flag in re.findall(r"range: *\S+?(?=,|$)|[^,\s]+", line)]
