"""What the pages share: the deck that a request names, and its answers to a form."""

from collections.abc import Iterable
from typing import TypeVar

from flask import abort, current_app, g, render_template, request

from deckgen.diagnostics import DeckError, Diagnostic, UsageError
from deckgen.studio.editions import Edition
from deckgen.studio.pictures import RENDER_LOCK
from deckgen.studio.state import StudioState

_Choice = TypeVar("_Choice", bound=str)


def studio() -> StudioState:
    found: StudioState = current_app.extensions["studio"]
    return found


def render(template: str, **values: object) -> str:
    # Templates ask a deck's wording for text.
    with RENDER_LOCK:
        return render_template(template, edition=g.get("edition"), **values)


def chosen_edition() -> Edition:
    deck = studio().decks().get(request.values.get("deck", ""))
    if deck is None:
        abort(404, "There is no such deck. It may have been moved or renamed.")
    g.edition = edition = Edition(deck, answer("variant"), answer("lang"))
    return edition


def answers() -> dict[str, str]:
    return {name: value for name, value in request.values.items() if value and name != "token"}


def answer(name: str) -> str | None:
    return request.values.get(name, "").strip() or None


def one_of(name: str, choices: Iterable[_Choice]) -> _Choice:
    """The first choice is the usual one."""
    given = answer(name)
    for choice in choices:
        if given in (None, choice):
            return choice
    raise UsageError(f"`{given}` is not one of the choices. Go back, and choose again.")


def whole_number(name: str, what: str, least: int, most: int) -> int | None:
    if (given := answer(name)) is None:
        return None
    if not (given.isdecimal() and len(given) < 10 and least <= int(given) <= most):
        raise UsageError(f"{what} must be a whole number from {least:,} to {most:,}.")
    return int(given)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in diagnostics)


def raise_errors(diagnostics: tuple[Diagnostic, ...]) -> None:
    if has_errors(diagnostics):
        raise DeckError(diagnostics)
