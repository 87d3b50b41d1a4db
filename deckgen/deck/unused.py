"""A field that nothing uses would be lost in silence: print a table's, and warn of any other."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from deckgen.bundled import TEMPLATES
from deckgen.deck.model import Field
from deckgen.deck.schema import DeckFile
from deckgen.diagnostics import DeckError, Problems
from deckgen.files import is_inside
from deckgen.rules.schema import Behaviour
from deckgen.source.cells import CellPlace
from deckgen.source.files import read_source
from deckgen.source.values import Entries, Items, Text, Value

# Under these keys, a name needs no braces.
_CODE = {*Behaviour.names(), "rules", "variants", "count"}
_WORD = re.compile(r"[^\s.,:;(){}\[\]+*/<>=!|%'\"]+")


def settle_unused(
    file: DeckFile, source: Entries, fields: dict[str, Field], problems: Problems
) -> dict[str, Field]:
    """`fields`, with a side to print on for each that a table fills and nothing uses."""
    # A list of cards, or of numbers for cards, prints as a table.
    idle = [
        field
        for field in map(fields.__getitem__, file.fields)
        if not (field.print or field.per or field.type == "cards")
    ]
    if not idle:
        return fields
    mentions = _Mentions(source)
    groups = (file.cards, file.kinds, *file.traits.values())
    entries = [entry for group in groups for entry in group.values() if isinstance(entry, Entries)]
    settled = dict(fields)
    for field in idle:
        owners = [entry for entry in entries if field.id in entry]
        # Rules pick a field by a trait's value of the same name, as in `card[topic]`.
        topics = (trait for trait, values in file.traits.items() if field.id in values)
        if not owners or any(map(mentions.has, filter(None, (field.id, field.reverse, *topics)))):
            continue
        if rows := [entry for entry in owners if isinstance(entry[field.id].place, CellPlace)]:
            backs = (row.get("back") for row in rows)
            is_behind = all(isinstance(back, Entries) and "flash" in back for back in backs)
            settled[field.id] = replace(field, print="back" if is_behind else "front")
        else:
            _warn(field, source, problems)
    return settled


def _warn(field: Field, source: Entries, problems: Problems) -> None:
    declared = source["fields"]
    assert isinstance(declared, Entries)
    mend = (
        f"declare it as `{field.id}: {{type: {field.type}, print: front}}`, or put {{{field.id}}} "
        "in a text. If it is only a note, write `print: no`."
    )
    message = f"nothing uses the field `{field.id}`, so it is not printed"
    problems.warn("not-printed", message, declared.key_place(field.id), mend)


class _Mentions:
    """Every name in a deck's placeholders and rules, and in its layouts and templates."""

    def __init__(self, source: Entries) -> None:
        self._names: set[str] = set()
        self._layouts: set[str] = set()
        self._files: set[Path] = set()
        self._gather(source, is_code=False)

    def has(self, name: str) -> bool:
        if name not in self._names and self._files:
            for text in self._templates():
                self._add(text)
            self._files.clear()
        return name in self._names or "card.fields" in self._names

    def _gather(self, value: Value, is_code: bool) -> None:
        if isinstance(value, Text):
            if is_code or "{" in value:
                self._add(value if is_code else " ".join(re.findall(r"\{([^{}]*)\}", value)))
        elif isinstance(value, Items):
            for item in value:
                self._gather(item, is_code)
        else:
            self._files.add(value.place.file.path)
            for key, item in value.items():
                if is_code:
                    self._add(key)
                if key == "layout" and isinstance(item, Text):
                    self._layouts.add(item)
                self._gather(item, is_code or key in _CODE)

    def _add(self, text: str) -> None:
        # A hyphen may join a name, or subtract.
        self._names.update(_WORD.findall(text), _WORD.findall(text.replace("-", " ")))
        if re.search(r"\.fields\b(?![.\[])|\.fields\.(items|values)\(|\.fields\[\w", text):
            self._names.add("card.fields")

    def _templates(self) -> Iterator[str]:
        bundled = [p for p in (TEMPLATES / "layouts").glob("*.yaml") if p.stem in self._layouts]
        homes = {file.parent for file in self._files}
        own = [p for home in homes for p in home.glob("templates/*/*.*") if is_inside(p, home)]
        for path in filter(Path.is_file, own):
            with suppress(DeckError):
                text = read_source(path, Problems()).text
                if path.suffix in (".yaml", ".yml"):
                    bases = re.findall(r"(?m)^extends: *([\w-]+)", text)
                    bundled += [TEMPLATES / "layouts" / f"{name}.yaml" for name in bases]
                    yield _shown_by(text)
                elif path.suffix == ".j2":
                    yield text
        for path in filter(Path.is_file, bundled):
            yield _shown_by(path.read_text(encoding="utf-8"))


def _shown_by(layout: str) -> str:
    """The names that a layout shows or tests."""
    value = r"\[[^\]]*\]|(?:\s+- .*)+|\s*[^,}\n]*"
    return " ".join(re.findall(rf"\b(?:text|pips|if|unless|needs|omits): *({value})", layout))
