"""YAML becomes located values, built from parser events so that size and depth stay bounded."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.source.decoding import decode
from deckgen.source.files import read_bytes
from deckgen.source.values import Entries, Items, Text, Value
from deckgen.source.yaml_errors import MAX_DEPTH, explain, too_deep

MAX_VALUES = 400_000
MAX_ALIASED_VALUES = 100_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# A comment that reads like the rest of the value: `Draw #2`, `#ff0000`, `the # of cards`.
_GLUED_COMMENT = re.compile(r"[ \t]+(#(?:[^\s#]| of\b| \d+[.!?]?$).*)")
_LANGUAGE = re.compile(rb"(?:^|[\r\n])language *: *[\"']?([A-Za-z][\w-]*)")
_HARMLESS_TAGS = tuple(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "map", "seq"))
# A long text counts as several values, so that aliases cannot multiply it unnoticed.
_LETTERS_PER_VALUE = 100


def read_yaml(path: Path, problems: Problems) -> Entries:
    """The mapping in a YAML file. Raises DeckError if the file cannot be parsed at all."""
    file = read_yaml_source(path, problems)
    try:
        value = _Composer(file, problems).document()
    except yaml.YAMLError as error:
        raise explain(error, file) from None
    if not isinstance(value, Entries):
        message = "this file should hold `name: value` lines"
        raise failure("syntax", message, Place(file), "start with a line like `title: My deck`.")
    return value


def read_yaml_source(path: Path, problems: Problems) -> SourceFile:
    """The file's text. If it is not Unicode, its own `language:` line picks the code page."""
    data = read_bytes(path)
    language = _LANGUAGE.search(data)
    file = decode(data, path, problems, language[1].decode() if language else "en")
    # YAML takes these for line ends, where no editor does.
    return SourceFile(path, re.sub("[\x85\u2028\u2029]", " ", file.text))


class _Composer:
    def __init__(self, file: SourceFile, problems: Problems) -> None:
        self.file, self.problems = file, problems
        self.lines = file.text.split("\n")
        self.events: Iterator[Any] = yaml.parse(file.text, Loader=_LOADER)
        self.anchors: dict[str, tuple[Value, int, int]] = {}
        self.unrepeated: dict[str, Place] = {}
        self.size = self.aliased = self.deepest = 0

    def document(self) -> Value | None:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.value(event, 0)
                if found is None:
                    found = value
                elif value:
                    message = "a second document starts here"
                    raise failure("syntax", message, value.place, "remove the `---` above it.")
        for name, place in self.unrepeated.items():
            message = f"`&{name}` is read as a mark for `*{name}` to repeat, and does not print"
            self.problems.warn("syntax", message, place, 'put the text in "quotes", or remove it.')
        return found

    def value(self, event: Any, depth: int, under: Place | None = None) -> Value:
        place = Place(self.file, event.start_mark.line + 1, event.start_mark.column + 1)
        if depth > MAX_DEPTH:
            raise too_deep(place)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), place, depth)
        if self.size - self.aliased > MAX_VALUES:
            message = f"this file has more than the limit of {MAX_VALUES:,} names and values"
            raise failure("limit", message, place, "split it into smaller decks.")
        if event.tag and event.tag not in _HARMLESS_TAGS:
            message = "a value that starts with `!` is read as a YAML tag"
            self.problems.error("syntax", message, place, 'put the whole value in "quotes".')
        size, deepest = self.size, self.deepest
        self.size, self.deepest = size + 1, depth
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            value = self.text(event, place)
            self.size += len(value) // _LETTERS_PER_VALUE
            if event.anchor:
                self.unrepeated[event.anchor] = place
        elif isinstance(event, yaml.SequenceStartEvent):
            value = Items((self.value(e, depth + 1) for e in self.children()), under or place)
        else:
            value = self.entries(under or place, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return value

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def text(self, event: Any, place: Place) -> Text:
        if event.style:
            return Text(event.value, place)
        line = self.lines[event.end_mark.line] if event.end_mark.line < len(self.lines) else ""
        glued = _GLUED_COMMENT.match(line, event.end_mark.column)
        return Text(event.value, place, quoted=False, lost=glued[1] if glued else "")

    def entries(self, place: Place, depth: int) -> Entries:
        entries = Entries((), place)
        inherited: dict[str, Value] = {}
        for event in self.children():
            key = self.value(event, depth)
            value = self.value(next(self.events), depth, under=key.place)
            if not isinstance(key, Text):
                mend = 'if this is text that starts with { or [, put it in "quotes".'
                self.problems.error("syntax", "a name must be plain text", key.place, mend)
            elif key[:1].isspace() and not key.quoted:
                message = "this line is indented with no-break or wide spaces"
                raise failure("syntax", message, key.place, "type ordinary spaces instead.")
            elif key == "<<":
                inherited = self.bases(value) | inherited
            elif key in entries:
                message = f"`{key}` is already given on line {entries.key_place(key).line}"
                self.problems.error("duplicate", message, key.place, "rename or remove one.")
            else:
                entries[key] = value
        entries.update((key, value) for key, value in inherited.items() if key not in entries)
        return entries

    def bases(self, value: Value) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for base in reversed(value) if isinstance(value, Items) else [value]:
            if isinstance(base, Entries):
                found |= base
            else:
                mend = "write `<<: *name`, where `&name` marks a group above."
                self.problems.error("syntax", "`<<` needs a group to copy", base.place, mend)
        return found

    def alias(self, name: str, place: Place, depth: int) -> Value:
        if name not in self.anchors:
            message = f"`*{name}` repeats a value marked `&{name}`, and there is none above"
            raise failure("syntax", message, place, 'if this is text, put it in "quotes".')
        value, size, height = self.anchors[name]
        self.unrepeated.pop(name, None)
        self.size, self.aliased = self.size + size, self.aliased + size
        self.deepest = max(self.deepest, depth + height)
        if self.deepest > MAX_DEPTH:
            raise too_deep(place)
        if self.aliased > MAX_ALIASED_VALUES:
            message = f"aliases repeat more than the limit of {MAX_ALIASED_VALUES:,} values"
            raise failure("limit", message, place, "put what cards share in a kind instead.")
        return value
