"""Change single values in a deck.yaml. Every other character stays, comments included."""

import codecs
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from deckgen.diagnostics import Problems, UsageError
from deckgen.source.files import read_bytes
from deckgen.source.yaml_reader import read_yaml
from deckgen.studio.labels import _

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PLAIN = re.compile(r"\w([\w ./'’!()-]*[\w.!)])?")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
# What a bare text stands for, where a group of keys could be: `frog: Frog`.
_SHORT_FORM = "title"


class DeckText:
    """Raises DeckError if the file is not YAML."""

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, read_yaml(path, Problems())
        self.text, data = self.source.place.file.text, read_bytes(path)
        self._line_end = "\r\n" if b"\r\n" in data else "\n"
        self._encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"

    def as_bytes(self) -> bytes:
        return self.text.replace("\n", self._line_end).encode(self._encoding)

    def set(self, path: Sequence[str], value: str | None) -> None:
        """None removes the key. Raises UsageError if anything else would change with it."""
        before = _data(self.text)
        wanted = _changed(before, path, value)
        if wanted != before:
            text = _Editor(self.text).edited(path, value)
            try:
                is_exact = _data(text) == wanted
            except yaml.YAMLError:
                is_exact = False
            if not is_exact:
                message = _(
                    "`{key}` is written in a way that the studio cannot change safely. "
                    "Change it in `{file}` with a text editor.",
                    key=".".join(path),
                    file=self.path.name,
                )
                raise UsageError(message)
            self.text = text


def _data(text: str) -> Any:
    """An empty group and a blank are the same."""
    loaded = yaml.load(text, _LOADER)
    return json.loads(json.dumps(loaded), object_hook=lambda group: group or "")


def _changed(data: Any, path: Sequence[str], value: str | None) -> Any:
    if not path:
        return value
    if not isinstance(data, dict):
        if data and list(path) == [_SHORT_FORM]:
            return value or ""
        if value is None:
            return data
        data = {_SHORT_FORM: data} if data else {}
    if value is None and path[0] not in data:
        return data
    inner = _changed(data.get(path[0]), path[1:], value)
    changed = data | {path[0]: inner}
    return {key: each for key, each in changed.items() if each is not None} or ""


def _scalar(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    escaped = _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
    return text if _PLAIN.fullmatch(text) else escaped


def _flow(path: Sequence[str], value: str) -> str:
    inner = f"{{{_flow(path[1:], value)}}}" if path[1:] else _scalar(value)
    return f"{_scalar(path[0])}: {inner}"


def _block(path: Sequence[str], value: str, indent: int) -> str:
    inner = _block(path[1:], value, indent + 2) if path[1:] else f" {_scalar(value)}"
    return f"\n{' ' * indent}{_scalar(path[0])}:{inner}"


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]

    def edited(self, path: Sequence[str], value: str | None) -> str:
        group: Any = yaml.compose(self.text, _LOADER)
        while True:
            key, node = next((p for p in group.value if p[0].value == path[0]), (None, None))
            if key is None or node is None:
                return self._added(group, path, value or "")
            if not (path := path[1:]) or not isinstance(node, yaml.MappingNode):
                break
            group = node
        if not path and value is None:
            return self._removed(group, key, node)
        if not path or (node.value and list(path) == [_SHORT_FORM]):
            return self._replaced(node, _scalar(value or ""))
        if self._at(node.start_mark) == self._end(node) and not group.flow_style:
            end = self._line_end(self._end(node))
            return self._spliced(end, end, _block(path, value or "", key.start_mark.column + 2))
        kept = f"{_flow([_SHORT_FORM], str(node.value))}, " if node.value else ""
        return self._replaced(node, f"{{{kept}{_flow(path, value or '')}}}")

    def _replaced(self, node: yaml.Node, written: str) -> str:
        start, end = self._at(node.start_mark), self._end(node)
        return self._spliced(start, end, " " * (self.text[start - 1] == ":") + written)

    def _added(self, group: yaml.MappingNode, path: Sequence[str], value: str) -> str:
        if not group.value:
            return self._replaced(group, f"{{{_flow(path, value)}}}")
        end = self._end(group.value[-1][1])
        if group.flow_style:
            return self._spliced(end, end, f", {_flow(path, value)}")
        indent = group.value[0][0].start_mark.column
        # At the top level it goes below any last comments, which are about what is there.
        end = self._line_end(end if indent else len(self.text[: self._at(group.end_mark)].rstrip()))
        return self._spliced(end, end, _block(path, value, indent))

    def _removed(self, group: yaml.MappingNode, key: yaml.Node, node: yaml.Node) -> str:
        start, end = self._at(key.start_mark), self._end(node)
        if group.flow_style:
            before, after = self.text[:start], self.text[end:]
            if comma := re.match(r"\s*, *", after):
                return before + after[comma.end() :]
            return re.sub(r", *\Z", "", before) + after
        if comment := self.text[end : self._line_end(end)].strip():
            return self._spliced(start, self._line_end(end), comment)
        return self._spliced(start - key.start_mark.column, self._line_end(end) + 1, "")

    def _at(self, mark: Any) -> int:
        return min(len(self.text), self._line_starts[mark.line] + int(mark.column))

    def _end(self, node: yaml.Node) -> int:
        """The parser's own end of a block lies past the comments and blank lines below it."""
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            last = node.value[-1]
            return self._end(last[1] if isinstance(node, yaml.MappingNode) else last)
        start = self._at(node.start_mark)
        return start + len(self.text[start : self._at(node.end_mark)].rstrip())

    def _line_end(self, position: int) -> int:
        found = self.text.find("\n", position)
        return len(self.text) if found < 0 else found

    def _spliced(self, start: int, end: int, written: str) -> str:
        return self.text[:start] + written + self.text[end:]
