"""Strings, lists and mappings that remember where they were written."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import Self, TypeAlias

from deckgen.diagnostics import Place


class Text(str):
    """Every scalar is read as text; the schema decides what `no`, `010` or `+2` means."""

    place: Place
    quoted: bool
    # What follows a `#` that looks like part of the value, as in `Draw #2` or `#ff0000`.
    lost_to_comment: str

    def __new__(cls, text: str, place: Place, quoted: bool = True, lost: str = "") -> Self:
        self = super().__new__(cls, text)
        self.place, self.quoted, self.lost_to_comment = place, quoted, lost
        return self

    def __getnewargs__(self) -> tuple[str, Place]:  # type: ignore[override]
        return str(self), self.place


class Items(list["Value"]):
    def __init__(self, items: Iterable["Value"], place: Place) -> None:
        super().__init__(items)
        self.place = place


class Entries(dict[str, "Value"]):
    """A mapping whose keys are `Text`. Its place is that of the key it stands under, if any."""

    def __init__(self, entries: Iterable[tuple[str, "Value"]], place: Place) -> None:
        super().__init__(entries)
        self.place = place

    def key_place(self, name: str) -> Place:
        return next((k.place for k in self if k == name and isinstance(k, Text)), self.place)

    def without(self, names: Iterable[object]) -> "Entries":
        dropped = set(names)
        return Entries(((k, v) for k, v in self.items() if k not in dropped), self.place)


Value: TypeAlias = Text | Items | Entries


def is_blank(value: object) -> bool:
    """Whether a key was written with nothing after it."""
    return isinstance(value, Text) and not (value or value.quoted or value.lost_to_comment)


def short_form(key: str, value: Value) -> Value:
    """`value` as the `key` of a mapping, unless it is a mapping already."""
    return value if isinstance(value, Entries) else Entries([(key, value)], value.place)


def merge(
    base: Entries, changes: Entries, short_forms: Mapping[str, str] | None = None, path: str = ""
) -> Entries:
    """Mappings merge key by key, anything else is replaced, and a blank removes its key.

    `short_forms` gives, for path patterns such as `/cards/*`, the key that bare text stands for.
    """
    merged = Entries(base.items(), base.place)
    for key, change in changes.items():
        old, here = merged.get(key), f"{path}/{key}"
        if old and change and {type(old), type(change)} == {Text, Entries}:
            for pattern, short in (short_forms or {}).items():
                if PurePosixPath(here).match(pattern):
                    old, change = short_form(short, old), short_form(short, change)
        if is_blank(change) and old is not None:
            del merged[key]
        elif isinstance(old, Entries) and isinstance(change, Entries):
            merged[key] = merge(old, change, short_forms, here)
        else:
            merged[key] = change
    return merged


def texts_in(value: Value) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
    else:
        for item in value.values() if isinstance(value, Entries) else value:
            yield from texts_in(item)


def plain(value: Value) -> object:
    """The same data as JSON can hold it, with null for a blank."""
    if isinstance(value, Entries):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Items):
        return [plain(item) for item in value]
    return None if is_blank(value) else str(value)


def placed(data: object, place: Place) -> Value:
    """The inverse of `plain`, with every value at one place."""
    if isinstance(data, dict):
        return Entries(((Text(k, place), placed(v, place)) for k, v in data.items()), place)
    if isinstance(data, list):
        return Items((placed(item, place) for item in data), place)
    return Text("", place, quoted=False) if data is None else Text(str(data), place)
