"""What the pages share: the deck that a request names, and its answers to a form."""

from collections.abc import Iterable
from typing import TypeVar

from flask import abort, current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from deckgen.diagnostics import DeckError, Diagnostic, UsageError
from deckgen.studio.decks import ListedDeck
from deckgen.studio.editions import Edition
from deckgen.studio.labels import _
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


def go_to(page: str, **query: object) -> Response:
    return redirect(url_for(page, **query), 303)  # type: ignore[arg-type]


def chosen_deck() -> ListedDeck:
    deck = studio().decks().get(request.values.get("deck", ""))
    if deck is None:
        abort(404, _("There is no such deck. It may have been moved or renamed."))
    g.edition = Edition(deck)
    return deck


def chosen_edition() -> Edition:
    g.edition = edition = Edition(chosen_deck(), answer("variant"), answer("lang"))
    return edition


def answers() -> dict[str, str]:
    """Names that start with `_` would mean something to `url_for`."""
    given = request.values.items()
    return {n: v for n, v in given if v and n not in ("token", "once", "endpoint") and n[:1] != "_"}


def answer(name: str) -> str | None:
    return request.values.get(name, "").strip() or None


def one_of(name: str, choices: Iterable[_Choice]) -> _Choice:
    return choice_among(answer(name), choices)


def choice_among(given: str | None, choices: Iterable[_Choice]) -> _Choice:
    """The first choice is the usual one."""
    for choice in choices:
        if given in (None, choice):
            return choice
    raise UsageError(_("`{given}` is not one of the choices. Choose again.", given=given))


def whole_number(given: str | None, what: str, least: int, most: int) -> int | None:
    if given is None:
        return None
    if not (given.isdecimal() and len(given) < 10 and least <= int(given) <= most):
        limits = {"what": what, "least": least, "most": most}
        raise UsageError(_("{what} must be a whole number from {least} to {most}.", **limits))
    return int(given)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in diagnostics)


def raise_errors(diagnostics: tuple[Diagnostic, ...]) -> None:
    if has_errors(diagnostics):
        raise DeckError(diagnostics)
