"""The building blocks of every schema: a strict model and the scalars it is made of."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, PrivateAttr, model_validator
from pydantic_core import CoreSchema, core_schema

from deckgen.diagnostics import Place
from deckgen.messages import Message
from deckgen.source.values import Entries, Items, Text, Value, is_blank
from deckgen.source.values import short_form as short_form

MAX_NUMBER = 1_000_000_000
MAX_NAME_LENGTH = 80

_KEEP_THE_HASH = 'put the whole value in "double quotes", or, for a comment, write ## instead.'

_COLORS = {
    "black": "#1d1d24",
    "blue": "#1c64c8",
    "brown": "#8a5a32",
    "gray": "#667080",
    "green": "#25864a",
    "grey": "#667080",
    "orange": "#e8740c",
    "pink": "#d6408f",
    "purple": "#7a3fc0",
    "red": "#cf2b35",
    "teal": "#0b8391",
    "white": "#ffffff",
    "yellow": "#f5b800",
}


class Invalid(ValueError):
    """Raised by a validator: what is wrong with the value, and how to mend it."""

    def __init__(self, message: str, mend: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message, self.mend, self.place = message, mend, place


class ReadBy:
    """Annotates a type whose values a function reads.

    Pydantic's PlainValidator would also work out how to serialise the type, which doubles the
    time that it takes to build the models.
    """

    def __init__(self, read: Callable[[Any], object]) -> None:
        self._read = read

    def __get_pydantic_core_schema__(self, _type: object, _handler: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self._read)


class Model(BaseModel):
    """A mapping with known keys. A key left blank counts as absent."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    _place: Place = PrivateAttr()

    @property
    def place(self) -> Place:
        return self._place

    @classmethod
    def names(cls) -> list[str]:
        return list(_names(cls))

    @classmethod
    def expand(cls, value: Value) -> Value:
        """Override to accept a short form, by returning the mapping that it stands for."""
        return value

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, value: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        value = Entries((), value.place) if is_blank(value) else cls.expand(value)
        known = cls.names()
        if not isinstance(value, Entries):
            mend = f"write `name: value` lines under it, such as `{known[0]}: …`."
            raise Invalid("this should be a group of `name: value` lines", mend)
        value = value.without(k for k, v in value.items() if is_blank(v) and k in known)
        # Pydantic's errors name neither the model nor the key's place, so each stray carries both.
        if cls.model_config.get("extra") == "forbid":
            for key in value.keys() - known:
                place = key.place if isinstance(key, Text) else value.place
                value[key] = Stray(key, place, known, is_blank(value[key]))
        model = handler(value)
        model._place = value.place
        return model


@cache
def _names(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in model.model_fields.items())


class Stray(Text):
    """Stands for the value of a key that its model does not have."""

    known: list[str]
    blank: bool

    def __new__(cls, key: str, place: Place, known: list[str], blank: bool) -> Self:
        self = super().__new__(cls, key, place)
        self.known, self.blank = known, blank
        return self


def read_text(value: object) -> Text:
    if isinstance(value, Text):
        if value.lost_to_comment and not value:
            message = f"`{value.lost_to_comment}` is lost: everything after ` #` is a comment"
            raise Invalid(message, _KEEP_THE_HASH, value.place.at_word(value.lost_to_comment))
        return value
    mend = 'if it is text that starts with {, [ or -, or has a colon, put it in "double quotes".'
    raise Invalid("this should be a single value, not a list or a group", mend)


def read_id(value: object) -> Text:
    text = read_text(value)
    if len(text) > MAX_NAME_LENGTH:
        message = f"this name is longer than the limit of {MAX_NAME_LENGTH} characters"
        raise Invalid(message, "shorten it.", text.place)
    if not re.fullmatch(r"\w[\w-]*", text if text.isascii() else "".join(map(_as_ascii, text))):
        example = re.sub(r"\W+", "-", text.lower()).strip("-")[:30] or "my-name"
        mend = f"use only letters, digits, - and _, as in `{example}`."
        raise Invalid(f"`{text}` cannot be used as a name", mend, text.place)
    return text


def _as_ascii(character: str) -> str:
    """Names may be in any script, with its marks and joiners, and may have signs such as ♠."""
    if character.isascii():
        return character
    is_visible = unicodedata.category(character)[0] not in "CZ"
    return "x" if is_visible or character in "\u200c\u200d" else " "


def read_number(value: object, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    text = read_text(value)
    written = re.sub(r"(?<=\d)[\s'’_](?=\d{3}\b)", "", text.strip().replace("−", "-"))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([.,]\d{3})+", written):
        mend = "write a whole number, with no point or comma."
        raise Invalid(f"`{text}` is unclear: its point or comma may mark thousands or not", mend)
    # A spreadsheet's scientific format.
    if re.fullmatch(r"[+-]?\d([.,]\d{1,15})?[eE]\+\d\d", written):
        written = f"{Decimal(written.replace(',', '.')):f}"
    whole = re.fullmatch(r"([+-]?\d{1,200})(?:[.,]0*)?", written)
    if not whole:
        raise Invalid(f"`{text}` is not a whole number", "write it in digits, such as `3`.")
    if not least <= (number := int(whole[1])) <= most:
        limit = f"more than the limit of {most:,}" if number > most else f"less than {least:,}"
        raise Invalid(f"{number:,} is {limit}", f"use a number from {least:,} to {most:,}.")
    return number


def read_flag(value: object) -> bool:
    text = read_text(value)
    if text.lower() not in ("true", "yes", "on", "false", "no", "off"):
        raise Invalid(f"`{text}` is neither yes nor no", "write `yes` or `no`.")
    return text.lower() in ("true", "yes", "on")


def read_color(value: object) -> str:
    if isinstance(value, Text) and not value and value.lost_to_comment:
        mend = f'put it in quotes: "{value.lost_to_comment.split()[0]}".'
        raise Invalid("everything after `#` is a comment, so this colour is lost", mend)
    text = read_text(value)
    if digits := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text.lower()):
        return "#" + (digits[1] or "".join(digit * 2 for digit in digits[2]))
    if text.lower() not in _COLORS:
        mend = f'write a code in quotes, such as "#1c64c8", or one of: {", ".join(_COLORS)}.'
        raise Invalid(f"`{text}` is not a colour", mend)
    return _COLORS[text.lower()]


class KeyedText(Text):
    """Words that keep one key for translators, wherever in a deck they are put."""

    key: str

    @classmethod
    def of(cls, text: Text, key: str) -> Self:
        keyed = cls(text, text.place, text.quoted, text.lost_to_comment)
        keyed.key = key
        return keyed


@dataclass(frozen=True)
class Prose:
    """An author's text, before it is given the key that makes it a message."""

    text: Text
    plural: str | None = None
    count: str = "count"

    def message(self, key: str) -> Message:
        key = self.text.key if isinstance(self.text, KeyedText) else key
        return Message(key, self.text.strip(), self.plural, self.count, self.text.place)


def read_prose(value: object) -> Prose:
    if isinstance(value, Entries) and value.keys() & {"one", "other"}:
        if value.keys() != {"one", "other", "count"}:
            mend = "write {one: 1 card, other: '{n} cards', count: n}, where n names the number."
            raise Invalid("a plural needs `one`, `other` and `count`", mend)
        one, other = read_prose(value["one"]), read_prose(value["other"])
        return Prose(one.text, other.text.strip(), str(read_text(value["count"])))
    text = read_text(value)
    if text.lost_to_comment:
        message = f"`{text.lost_to_comment}` would not print: everything after ` #` is a comment"
        raise Invalid(message, _KEEP_THE_HASH, text.place.at_word(text.lost_to_comment))
    # Text pasted from a web page can have nothing but no-break spaces, and would never wrap.
    if " " not in text and text.count("\u00a0") > 2:
        spaced = Text(text.replace("\u00a0", " "), text.place)
        text = KeyedText.of(spaced, text.key) if isinstance(text, KeyedText) else spaced
    return Prose(text)


def message_for(prose: Prose | None, key: str) -> Message | None:
    return prose.message(key) if prose else None


def as_list(value: Any) -> Any:
    """Lets one item stand for a list of one."""
    return value if isinstance(value, Items) else Items([value], value.place)


def between(least: int, most: int) -> ReadBy:
    return ReadBy(lambda value: read_number(value, least, most))


Raw = Annotated[Value, ReadBy(lambda value: value)]
Word = Annotated[Text, ReadBy(read_text)]
Id = Annotated[Text, ReadBy(read_id)]
Number = Annotated[int, ReadBy(read_number)]
Flag = Annotated[bool, ReadBy(read_flag)]
Color = Annotated[str, ReadBy(read_color)]
Words = Annotated[Prose, ReadBy(read_prose)]
