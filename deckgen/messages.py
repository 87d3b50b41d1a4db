"""Translatable text: a key, placeholders, plural forms, and lookup in a catalogue."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from deckgen.diagnostics import Place

# Doubled braces print one brace. Braces around anything but a name, as in {1, 2}, print as typed.
_NAME = r"\{([^\W\d][\w.-]*|\d+[^\W\d][\w.-]*|\d+-[^\W\d][\w.-]*)\}"
_BRACES = re.compile(r"\{\{|\}\}|" + _NAME)
_PLACEHOLDER = re.compile(_NAME)
# The braces of these commands hold words: \text{mass} is no placeholder, though \text{{mass}} is.
_TAKE_WORDS = "begin end text textbf textit textrm mathrm operatorname color textcolor ce pu"
_NAME_IN_MATHS = re.compile(
    "".join(rf"(?<!\\{name})" for name in ("", *_TAKE_WORDS.split())) + _NAME
)
_MATHS = re.compile(
    r"""
    \\[\\$] | \${3,}
    | \\\( (?P<round> (?:[^\\]|\\[^()])+ ) \\\)
    | \\\[ (?P<square> (?:[^\\]|\\[^\[\]])+ ) \\\]
    | \$\$ (?P<double> (?:[^\\$]|\\.)+ ) \$\$ (?![$\d])
    | \$\$
    | \$ (?P<single> (?!\s) (?:[^\\$]|\\.)+ (?<!\s) ) \$ (?!\d)
    | (?P<chemistry> \\ce\{ )
    """,
    re.VERBOSE | re.DOTALL,
)


class Maths(NamedTuple):
    """A formula in a text. `source` is its LaTeX, without the delimiters."""

    start: int
    end: int
    source: str
    display: bool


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

    @property
    def names_in_maths(self) -> tuple[str, ...]:
        """Names in braces that are placeholders if they have a value, and otherwise LaTeX."""
        text = f"{self.text} {self.plural or ''}"
        formulas = find_maths(text)
        if not formulas:
            return ()
        outside = _PLACEHOLDER.findall(" ".join(_between(text, formulas)))
        inside = (name for each in formulas for name in _NAME_IN_MATHS.findall(each.source))
        return tuple(name for name in dict.fromkeys(inside) if name not in outside)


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

    `credits` say how the translation was made, and join those of the deck. `font_folders` hold
    fonts that came with it. Cards print the words of `second` as well.
    """

    language: str = "en"
    translations: Mapping[str, Translated] = field(default_factory=dict)
    credits: tuple[Message, ...] = ()
    font_folders: tuple[Path, ...] = ()
    second: "Catalogue | None" = None
    # Whether rules are to be said in the first release's sentences, which are all that it has.
    is_literal: bool = False

    @property
    def name(self) -> str:
        """Its language, or both, for the name of a folder."""
        return f"{self.language}-with-{self.second.language}" if self.second else self.language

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
    """Put values into a text's placeholders. In maths, other braces are left as they are."""
    isolate = _has_right_to_left(text)

    def in_words(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0][0]
        value = str(values[match[1]])
        # Unisolated, a value such as "+2 ATP" is reordered by the right-to-left text around it.
        return f"\u2068{value}\u2069" if isolate else value

    def in_maths(match: re.Match[str]) -> str:
        # The braces stay, so that all of a value is the numerator or the power.
        return f"{{{values[match[1]]}}}" if match[1] in values else match[0]

    if "$" not in text and "\\" not in text:
        return _BRACES.sub(in_words, text)
    formulas = find_maths(text, values)
    filled = [_NAME_IN_MATHS.sub(in_maths, text[each.start : each.end]) for each in formulas]

    def joined(between: Iterable[str]) -> str:
        pairs = zip(between, [*filled, ""], strict=True)
        return "".join(_BRACES.sub(in_words, words) + formula for words, formula in pairs)

    plain = joined(_between(text, formulas))
    # Dollars that were text stay so, whatever now stands beside them.
    escaped = joined(re.sub(r"(?<!\\)\$", r"\\$", words) for words in _between(text, formulas))
    sources = [[each.source for each in find_maths(version)] for version in (plain, escaped)]
    return plain if sources[0] == sources[1] else escaped


def placeholders_in(text: str) -> list[str]:
    """Each use of a placeholder outside maths, in order."""
    words = " ".join(_between(text, find_maths(text, None)))
    return [name for name in _BRACES.findall(words) if name]


def literal_pieces(text: str) -> list[str]:
    """What lies between a text's placeholders and doubled braces. A formula is kept whole."""
    formulas = find_maths(text, None)
    pieces = [""]
    for words, formula in zip(_between(text, formulas), [*formulas, None], strict=True):
        first, *others = _BRACES.split(words)[::2]
        pieces[-1:] = [pieces[-1] + first, *others]
        pieces[-1] += text[formula.start : formula.end] if formula else ""
    return pieces


def find_maths(text: str, placeholders: Container[str] | None = ()) -> list[Maths]:
    """A text's formulas. A `$` before one of `placeholders` (None: before any name) is text."""
    if "$" not in text and "\\" not in text:
        return []
    formulas = []
    position = 0
    while match := _MATHS.search(text, position):
        start, position = match.span()
        kind = match.lastgroup
        if kind == "chemistry":
            position = _group_end(text, position)
            formulas.append(Maths(start, position, text[start:position], False))
        elif kind in ("single", "double") and _is_money(match, placeholders):
            position = match.start(kind)
        elif kind and match[kind].strip():
            formulas.append(Maths(start, position, match[kind], kind in ("square", "double")))
    return formulas


def outside_maths(text: str, change: Callable[[str], str]) -> str:
    """The text with all but its formulas changed."""
    formulas = find_maths(text)
    kept = [text[each.start : each.end] for each in formulas]
    pairs = zip(_between(text, formulas), [*kept, ""], strict=True)
    return "".join(change(words) + formula for words, formula in pairs)


def _is_money(match: re.Match[str], placeholders: Container[str] | None) -> bool:
    """Dollars that Pandoc's rule would pair, and a reader would not."""
    text, inside = match.string, match["single"] or match["double"]
    names = [_PLACEHOLDER.match(inside), _PLACEHOLDER.match(text, match.end())]
    if all(names) or any(n and (placeholders is None or n[1] in placeholders) for n in names):
        return True
    if re.search(r"\\[a-zA-Z]", inside):
        return False
    if match["double"] and inside != inside.strip():  # Cheap: $$ or $$
        return not re.search("[=^_+]", inside)
    before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
    return bool(
        "\n" in inside.strip()
        or (before.isalnum() and re.match(r"[-–/,.;:)]", inside))  # 5$/10$
        or (after.isalpha() and re.search(r"\w[-–/,;:(]$", inside))  # $HOME/$USER
        or re.match(r"[\d.,]+ [^\W\d]{2,} ", inside)  # $5 is about 7 CA$
        or re.match(r"[)”\"'’,;?!]+ ", inside)  # The dollar ($) and the peso ($)
    )


def _group_end(text: str, position: int) -> int:
    """Just past the brace that closes the one before `position`, or else the end of the text."""
    depth = 1
    for brace in re.compile(r"\\.|[{}]").finditer(text, position):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    return len(text)


def _between(text: str, formulas: Iterable[Maths]) -> Iterator[str]:
    position = 0
    for each in formulas:
        yield text[position : each.start]
        position = each.end
    yield text[position:]


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
