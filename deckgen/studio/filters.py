"""How templates show a deck's text. Whatever is not card markup appears as it was typed."""

import re
from collections.abc import Callable
from typing import Any

from markupsafe import Markup, escape

from deckgen.diagnostics import excerpt
from deckgen.typeset import parse_markup, plain_text
from deckgen.typeset.language import Language


def rich(markup: str) -> Markup:
    """Card markup as HTML, less its icons."""
    parts = []
    for span in parse_markup(markup):
        html = escape(span.text)
        looks = {"b": span.bold, "i": span.italic}
        looks |= {"sub": span.shift == "sub", "sup": span.shift == "super"}
        for tag in filter(looks.get, looks):
            html = Markup("<{0}>{1}</{0}>").format(tag, html)
        parts.append(html)
    return Markup().join(parts)


def sentence(message: str) -> Markup:
    """One of deckgen's own messages, which put `names` in backticks."""
    parts = re.split(r"`([^`]+)`", capital(message))
    code = Markup("<code><bdi>{}</bdi></code>")
    return Markup().join(code.format(part) if n % 2 else part for n, part in enumerate(parts))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def written_in(language: str) -> Markup:
    """The attributes of an element that holds text in that language."""
    parsed = Language.parse(language)
    return Markup('lang="{}" dir="{}"').format(parsed.tag, "rtl" if parsed.right_to_left else "ltr")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


FILTERS: dict[str, Callable[..., Any]] = {
    "capital": capital,
    "counted": counted,
    "excerpt": excerpt,
    "plain": plain_text,
    "rich": rich,
    "sentence": sentence,
    "written_in": written_in,
}
