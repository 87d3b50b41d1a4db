"""The studio's own words, in the language of whoever is asking.

They are kept apart from deckgen's printed words, so that a deck's translator is not asked for them.
scripts/update_studio_labels.py brings the catalogues in `locales` up to date.
"""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale
from babel.dates import format_date, format_time
from babel.numbers import format_decimal
from flask import has_request_context, request
from markupsafe import Markup

from deckgen.messages import Message
from deckgen.translation.catalogue_file import read_catalogue
from deckgen.translation.languages import ENGLISH, name_of
from deckgen.translation.lookup import own_catalogue
from deckgen.typeset import plain_text

LOCALES = Path(__file__).parent / "locales"
LANGUAGES = {"en": "English", "es": "Español", "fr": "Français", "ar": "العربية"}
COOKIE = "deckgen-labels"

_own_catalogue = cache(own_catalogue)


def label_language() -> str:
    """The one chosen in the studio's menu, or else the browser's."""
    if not has_request_context():
        return ENGLISH
    wishes = (code.partition("-")[0].lower() for code in request.accept_languages.values())
    return next((c for c in (request.cookies.get(COOKIE), *wishes) if c in LANGUAGES), ENGLISH)


def _(text: str, /, **values: object) -> str:
    return _form(text).format(**_written(values))


def ngettext(text: str, plural: str, count: int, /, **values: object) -> str:
    return _form(text, plural, count).format(**_written(values | {"count": count}))


def own_words(message: Message) -> str:
    """One of deckgen's printed texts, such as the name of a game, in the labels' language."""
    return plain_text(_own_catalogue(label_language()).form(message, None))


def language_name(code: str) -> str:
    names, english = Locale(label_language()).languages, name_of(code).strip("`")
    return english if label_language() == ENGLISH else str(names.get(code, english))


def date_and_time(moment: datetime) -> str:
    locale, local = (
        "en_GB" if label_language() == ENGLISH else label_language(),
        moment.astimezone(),
    )
    return f"{format_date(local, 'long', locale)}, {format_time(local, 'short', locale=locale)}"


def _html(text: str, /, **values: object) -> Markup:
    return Markup(_form(text)).format(**_written(values))


def _counted_html(text: str, plural: str, count: int, /, **values: object) -> Markup:
    return Markup(_form(text, plural, count)).format(**_written(values | {"count": count}))


# In a template a label may hold tags, and its values are escaped.
FOR_TEMPLATES: dict[str, Callable[..., Any]] = {"_": _html, "ngettext": _counted_html}


def _written(values: dict[str, object]) -> dict[str, object]:
    numbers = {name: value for name, value in values.items() if isinstance(value, int | float)}
    return values | {
        name: format_decimal(n, locale=label_language()) for name, n in numbers.items()
    }


def _form(text: str, plural: str | None = None, count: int = 1) -> str:
    if (language := label_language()) != ENGLISH:
        translations, form_for = _catalogue(language)
        if forms := translations.get(text):
            return forms[form_for(count) if plural else 0]
    return plural if plural and count != 1 else text


@cache
def _catalogue(language: str) -> tuple[dict[str, tuple[str, ...]], Callable[[int], int]]:
    file = read_catalogue(LOCALES / f"{language}.po", language)
    done = (e for e in file.document.entries if e.is_translated and not (e.is_fuzzy or e.obsolete))
    return {entry.source: entry.forms for entry in done}, file.plurals.form
