"""YAML becomes located values, built from parser events so that size and depth stay bounded."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, failure
from deckgen.source.files import read_source
from deckgen.source.values import Entries, Items, Text, Value
from deckgen.source.yaml_errors import explain

MAX_DEPTH = 60
MAX_ALIASED_VALUES = 100_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_GLUED_COMMENT = re.compile(r" (#[^\s#].*)")


def read_yaml(path: Path, problems: Problems) -> Entries:
    """The mapping in a YAML file. Raises DeckError if the file cannot be parsed at all."""
    file = read_source(path, problems)
    try:
        value = _Composer(file, problems).document()
    except yaml.YAMLError as error:
        raise explain(error, file) from None
    if not isinstance(value, Entries):
        message = "this file should hold `name: value` lines"
        raise failure("syntax", message, Place(file), "start with a line like `title: My deck`.")
    return value


class _Composer:
    def __init__(self, file: SourceFile, problems: Problems) -> None:
        self.file, self.problems = file, problems
        self.lines = file.text.split("\n")
        self.events: Iterator[Any] = yaml.parse(file.text, Loader=_LOADER)
        self.anchors: dict[str, tuple[Value, int, int]] = {}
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
        return found

    def value(self, event: Any, depth: int, under: Place | None = None) -> Value:
        place = Place(self.file, event.start_mark.line + 1, event.start_mark.column + 1)
        if depth > MAX_DEPTH:
            raise _too_deep(place)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), place, depth)
        if event.tag:
            message = "a value that starts with `!` is read as a YAML tag"
            self.problems.error("syntax", message, place, 'put the whole value in "quotes".')
        size, deepest = self.size, self.deepest
        self.size, self.deepest = size + 1, depth
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            value = self.text(event, place)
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
            elif key == "<<" and not isinstance(value, Text):
                for base in reversed(value) if isinstance(value, Items) else [value]:
                    inherited |= base if isinstance(base, Entries) else {}
            elif key in entries:
                message = f"`{key}` is already given on line {entries.key_place(key).line}"
                self.problems.error("duplicate", message, key.place, "rename or remove one.")
            else:
                entries[key] = value
        entries.update((key, value) for key, value in inherited.items() if key not in entries)
        return entries

    def alias(self, name: str, place: Place, depth: int) -> Value:
        if name not in self.anchors:
            message = f"`*{name}` repeats a value marked `&{name}`, and there is none above"
            raise failure("syntax", message, place, 'if this is text, put it in "quotes".')
        value, size, height = self.anchors[name]
        self.size, self.aliased = self.size + size, self.aliased + size
        self.deepest = max(self.deepest, depth + height)
        if self.deepest > MAX_DEPTH:
            raise _too_deep(place)
        if self.aliased > MAX_ALIASED_VALUES:
            message = f"aliases repeat more than the limit of {MAX_ALIASED_VALUES:,} values"
            raise failure("limit", message, place, "put what cards share in a kind instead.")
        return value


def _too_deep(place: Place) -> DeckError:
    message = f"this is nested more than the limit of {MAX_DEPTH} levels deep"
    return failure("limit", message, place, "move the inner steps into a routine.")
