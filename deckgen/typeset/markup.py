"""Card markup. Whatever is not clearly markup prints as typed, so parsing never fails."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from deckgen.messages import find_maths
from deckgen.typeset.characters import BIDI_CONTROLS, without_bidi_controls
from deckgen.typeset.icons import icon_names
from deckgen.typeset.style import Shift, Span

_MARKUP_CHARACTER = r"[\\*~^:$]"
_ESCAPE = re.compile(rf"\\({_MARKUP_CHARACTER})")
_TOKEN = re.compile(
    rf"""
    \\(?P<escaped>{_MARKUP_CHARACTER})
    | (?P<stars>\*+)
    | ~(?P<sub>(?:\\\S|[^\s~\\])+)~
    | \^(?P<super>(?:\\\S|[^\s^\\])+)\^
    | :(?P<icon>[\w{BIDI_CONTROLS}-]+):
    """,
    re.VERBOSE,
)
_SHIFTS: dict[str | None, Shift] = {"sub": "sub", "super": "super"}


@dataclass
class _Stars:
    """A row of asterisks. `count` is how many have found no partner, and so will print."""

    count: int
    can_open: bool
    can_close: bool


@lru_cache(maxsize=4096)
def parse_markup(text: str, pictures: frozenset[str] = frozenset()) -> tuple[Span, ...]:
    """Split text into spans of bold, italic, subscript, superscript, maths and icons.

    `pictures` are further names that `:name:` may give.
    """
    tokens: list[Span | _Stars] = []
    done = 0
    for formula in find_maths(text):
        tokens += _tokenize(text, done, formula.start, pictures)
        tokens.append(Span(formula.source, maths="display" if formula.display else "inline"))
        done = formula.end
    tokens += _tokenize(text, done, len(text), pictures)
    bold, italic = _pair_stars(tokens)
    spans: list[Span] = []
    for index, token in enumerate(tokens):
        span = Span("*" * token.count) if isinstance(token, _Stars) else token
        _append(spans, replace(span, bold=index in bold, italic=index in italic))
    return tuple(spans)


def plain_text(text: str) -> str:
    """The characters that print: no markup, icons or direction marks."""
    return without_bidi_controls("".join(span.text for span in parse_markup(text)))


def has_maths(text: str) -> bool:
    return bool(find_maths(text))


def escape_markup(text: str) -> str:
    """Markup that prints exactly as `text`."""
    return re.sub(_MARKUP_CHARACTER, r"\\\g<0>", text)


def _tokenize(text: str, start: int, end: int, pictures: frozenset[str]) -> list[Span | _Stars]:
    tokens: list[Span | _Stars] = []
    done = position = start
    while match := _TOKEN.search(text, position, end):
        token = _token(match, pictures)
        if token is None:
            position = match.start() + 1
        else:
            tokens += [Span(text[done : match.start()]), token]
            done = position = match.end()
    return [*tokens, Span(text[done:end])]


def _token(match: re.Match[str], pictures: frozenset[str]) -> Span | _Stars | None:
    kind = match.lastgroup
    content = match[kind or 0]
    if kind == "escaped":
        return Span(content)
    if kind == "icon":
        name = without_bidi_controls(content)
        return Span("", icon=name) if name in pictures or name in icon_names() else None
    before, after = _neighbours(match)
    if kind == "stars":
        return _stars(len(content), before, after)
    if after.isdigit() and not without_bidi_controls(content)[-1:].isalpha():
        return None  # The second mark starts a number of its own: ~5-~7, 2^3+2^4.
    if kind == "super" and _is_between_powers(match, before):
        return None
    return Span(_ESCAPE.sub(r"\1", content), shift=_SHIFTS[kind])


def _is_between_powers(match: re.Match[str], base: str) -> bool:
    """Whether each caret starts a power of its own, as in a^2+b^2, rather than enclosing one."""
    content, following = match["super"], match.string[match.end() : match.end() + 2]
    if not all(each.isalnum() or each in ")]}" for each in (base, content[-1])):
        return False
    if following[:1].isdigit():
        return True
    if not re.match(r"[^\W_]|[({]|[-−]\w", following):
        return False
    if re.fullmatch(r"\([^()]*\)", content):
        return False
    has_operator = re.search(r"[-+−*/×÷·=<>≤≥,()]", content[1:])
    has_base = not content[-1].isdigit() or content[-1] == base or following[0] == content[0]
    return bool(has_operator) and (has_base or "=" in content)


def _neighbours(match: re.Match[str]) -> tuple[str, str]:
    """The visible characters on either side of a match; a space at either end of the text."""
    before = match.string[: match.start()].rstrip(BIDI_CONTROLS)[-1:]
    after = match.string[match.end() :].lstrip(BIDI_CONTROLS)[:1]
    return before or " ", after or " "


def _stars(count: int, before: str, after: str) -> _Stars:
    can_open, can_close = not after.isspace(), not before.isspace()
    if count > 3 or (before.isdigit() and after.isdigit()):  # 2*3, 2**8
        can_open = can_close = False
    elif count == 1 and (_is_operand(before) or before == ")" or after == ")"):
        can_open = False  # a*b, (x)*(y), and the footnote marks in "5*." and "(*)"
    return _Stars(count, can_open, can_close)


def _is_operand(character: str) -> bool:
    # Only Latin, Greek and Cyrillic: Chinese, Thai and Arabic start emphasis without a space.
    return character.isdigit() or (character.isalpha() and character < "\u0530")


def _pair_stars(tokens: list[Span | _Stars]) -> tuple[set[int], set[int]]:
    """Use up the asterisks that have partners, and say which tokens are bold and which italic."""
    bold: set[int] = set()
    italic: set[int] = set()
    openers: list[tuple[int, _Stars]] = []
    unsuited: dict[int, int] = {}  # For a closer's count, how many openers need no second look.
    for index, token in enumerate(tokens):
        if not isinstance(token, _Stars):
            continue
        while token.can_close and token.count:
            found = _partner(openers, token, unsuited.get(token.count, 0))
            if found is None:
                unsuited[token.count] = len(openers)
                break
            unsuited = {count: min(first, found) for count, first in unsuited.items()}
            start, opener = openers[found]
            used = min(opener.count, token.count, 2)
            (bold if used == 2 else italic).update(range(start + 1, index))
            opener.count -= used
            token.count -= used
            del openers[found + bool(opener.count) :]
        if token.can_open and token.count:
            openers.append((index, token))
    return bold, italic


def _partner(openers: list[tuple[int, _Stars]], closer: _Stars, first: int) -> int | None:
    """The nearest opener that suits: one asterisk never pairs with two."""
    for index in reversed(range(first, len(openers))):
        if {openers[index][1].count, closer.count} != {1, 2}:
            return index
    return None


def _append(spans: list[Span], span: Span) -> None:
    if span.icon or span.maths:
        spans.append(span)
    elif spans and replace(spans[-1], text=span.text) == span:
        spans[-1] = replace(span, text=spans[-1].text + span.text)
    elif span.text:
        spans.append(span)
