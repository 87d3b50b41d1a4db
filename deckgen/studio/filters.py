"""How templates show a deck's text. Whatever is not card markup appears as it was typed."""

import re
from collections.abc import Callable
from typing import Any

from markupsafe import Markup, escape

from deckgen.deck.spreadsheet.problems import in_table_terms
from deckgen.diagnostics import Place, excerpt
from deckgen.language import Language
from deckgen.source.cells import CellPlace
from deckgen.studio.advice import advised, in_studio_terms
from deckgen.studio.labels import date_and_time, language_name, own_words
from deckgen.typeset import parse_markup, plain_text
from deckgen.typeset.direction import embedding_levels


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


def written_in(language: str, text: str = "") -> Markup:
    """An element's attributes. As on a card, a `text` left untranslated keeps its own direction."""
    parsed = Language.parse(language)
    level, _ = embedding_levels(" ".join(plain_text(text).split()), parsed.right_to_left)
    return Markup('lang="{}" dir="{}"').format(parsed.tag, "rtl" if level else "ltr")


def spoken(markup: str, language: str, tag: str = "span") -> Markup:
    """Card markup as an element that has its language and direction."""
    return Markup("<{0} {1}>{2}</{0}>").format(tag, written_in(language, markup), rich(markup))


def isolated(text: object) -> Markup:
    """A name, kept whole whatever the direction of the words around it."""
    return Markup("<bdi>{}</bdi>").format(text)


def file_code(name: object) -> Markup:
    return Markup('<code dir="ltr">{}</code>').format(name)


def without_address(message: str, place: Place) -> str:
    """For a message that is shown at its cell."""
    return message.removesuffix(f" ({place.address})") if isinstance(place, CellPlace) else message


FILTERS: dict[str, Callable[..., Any]] = {
    "capital": capital,
    "advised": advised,
    "code": file_code,
    "date_and_time": date_and_time,
    "in_studio_terms": in_studio_terms,
    "in_table_terms": in_table_terms,
    "isolated": isolated,
    "excerpt": excerpt,
    "language_name": language_name,
    "own_words": own_words,
    "plain": plain_text,
    "sentence": sentence,
    "spoken": spoken,
    "without_address": without_address,
    "written_in": written_in,
}
