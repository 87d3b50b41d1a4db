"""Translatable text: a key, placeholders, plural forms, and lookup in a catalogue."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from deckgen.diagnostics import Place

# Doubled braces print one brace. Braces around anything but a name, as in {1, 2}, print as typed.
_BRACES = re.compile(r"\{\{|\}\}|\{([^\W\d][\w.-]*|\d+[^\W\d][\w.-]*|\d+-[^\W\d][\w.-]*)\}")


@dataclass(frozen=True)
class Message:
    """Text to print. `plural` replaces `text` unless the placeholder named by `count` is 1."""

    key: str
    text: str
    plural: str | None = None
    count: str = "count"
    place: Place | None = field(default=None, compare=False)

    @property
    def placeholders(self) -> tuple[str, ...]:
        names = placeholders_in(f"{self.text} {self.plural or ''}")
        return tuple(dict.fromkeys(names if self.plural is None else [*names, self.count]))


def messages(prefix: str, texts: Mapping[str, str | tuple[str, str]]) -> dict[str, Message]:
    """A family of messages from their English: one text each, or a singular and a plural."""
    forms = {key: (text, None) if isinstance(text, str) else text for key, text in texts.items()}
    return {key: Message(f"{prefix}.{key}", *pair) for key, pair in forms.items()}


@dataclass(frozen=True)
class Translated:
    """A message's forms in another language. With no `source`, they serve any words of its key."""

    forms: tuple[str, ...]
    source: Message | None = None
    plural_form: Callable[[int], int] = lambda count: int(count != 1)
    place: Place | None = None


@dataclass(frozen=True)
class Catalogue:
    """The messages of one language, by key. One that is missing prints as it was written.

    `credits` say how the translation was made, and join those of the deck.
    """

    language: str = "en"
    translations: Mapping[str, Translated] = field(default_factory=dict)
    credits: tuple[Message, ...] = ()

    def say(self, message: Message, /, **values: str | int) -> str:
        return fill(self.form(message, values.get(message.count)), values)

    def form(self, message: Message, count: str | int | None) -> str:
        """The message in this language, with its placeholders still to be filled."""
        found = self.find(message)
        if message.plural is None or not isinstance(count, int):
            return found.forms[0] if found else message.text
        if found:
            return found.forms[found.plural_form(count)]
        return message.text if count == 1 else message.plural

    def find(self, message: Message) -> Translated | None:
        found = self.translations.get(message.key)
        source = (found and found.source) or message
        return found if (source.text, source.plural) == (message.text, message.plural) else None

    def origin(self, markup: str, letter: str = "", message: Message | None = None) -> Place | None:
        """Where the translation is that put `letter` into `markup`, or else most of its words.

        `message` is the one that was said, if that is known; others may fill its placeholders.
        """
        own = self.find(message) if message else None
        if own and letter in "".join(own.forms):
            return own.place
        shares = [
            (sum(map(len, pieces)), each.place)
            for each in self.translations.values()
            for pieces in map(literal_pieces, each.forms)
            if letter in "".join(pieces) and all(piece in markup for piece in pieces)
        ]
        return max(shares, key=lambda share: share[0])[1] if shares else None

    def listing(self, items: Iterable[str], last: Message | None = None) -> str:
        """Join items as "a, b and c"; pass `OR` as `last` for "a, b or c"."""
        *leading, final = list(items) or [""]
        if not leading:
            return final
        joined = leading[0]
        for item in leading[1:]:
            joined = self.say(_COMMA, first=joined, second=item)
        return self.say(last or _AND, first=joined, second=final)


_COMMA = Message("list.comma", "{first}, {second}")
_AND = Message("list.and", "{first} and {second}")
OR = Message("list.or", "{first} or {second}")


def fill(text: str, values: Mapping[str, str | int]) -> str:
    """Put values into a text's placeholders."""
    isolate = _has_right_to_left(text)

    def replace(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0][0]
        value = str(values[match[1]])
        # Unisolated, a value such as "+2 ATP" is reordered by the right-to-left text around it.
        return f"\u2068{value}\u2069" if isolate else value

    return _BRACES.sub(replace, text)


def placeholders_in(text: str) -> list[str]:
    """Each use of a placeholder, in order."""
    return [name for name in _BRACES.findall(text) if name]


def literal_pieces(text: str) -> list[str]:
    """What lies between a text's placeholders and doubled braces."""
    return _BRACES.split(text)[::2]


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
