"""Try the game. Its address holds the seed and the moves, so it outlasts a reload and a restart."""

import secrets
from io import BytesIO

from flask import Blueprint, request, send_file
from werkzeug import Response

from deckgen.diagnostics import UsageError
from deckgen.engine.records import record_of
from deckgen.files import digest
from deckgen.source.values import plain
from deckgen.studio.labels import _
from deckgen.studio.match import MOST_STILLS, Match, Seating
from deckgen.studio.pages.common import (
    answer,
    answers,
    chosen_edition,
    go_to,
    render,
    studio,
    whole_number,
)
from deckgen.studio.pictures import RENDER_LOCK
from deckgen.studio.previews import Preview
from deckgen.studio.seat_view import SeatView

pages = Blueprint("play", __name__)

_MOST_SEEDS = 10**6
_MOST_KEPT = 8
_SEATING = ("deck", "variant", "lang", "players", "people", "seat", "seed", "rules", "large")


@pages.get("/play")
def show(message: str = "") -> str:
    preview = studio().preview_or_original(chosen_edition())
    return render("play_start.html", preview=preview, answers=answers(), message=message)


@pages.get("/play/game")
def game() -> str | Response:
    preview = studio().preview(chosen_edition())
    try:
        seating = _seating(preview)
    except UsageError as error:
        return show(str(error))
    if not answer("seed"):
        return go_to(".game", **answers() | {"seed": seating.seed, "rules": _version(preview)})
    if answer("rules") not in (None, _version(preview)):
        return show(_("The deck has changed since that game began. Deal a new one."))
    moves = (answer("moves") or "").split("_")[1:]
    if answer("paying"):
        moves.append("-".join(request.args.getlist("pay")))
    with RENDER_LOCK:
        match, message = _played(preview, seating, tuple(moves))
        if answer("save"):
            name = f"{preview.deck.name}-game-{seating.seed}.json"
            return send_file(BytesIO(record_of(match.game)), as_attachment=True, download_name=name)
        step = whole_number(answer("step"), _("The turn"), 0, MOST_STILLS) or 0
        view = SeatView(match, preview, MOST_STILLS if message else step)
        is_shared = len(seating.people) > 1 and (view.is_still or not match.is_over)
        return render(
            "play.html",
            preview=preview,
            match=match,
            view=view,
            step=step,
            last_step=MOST_STILLS,
            seating={name: value for name, value in answers().items() if name in _SEATING},
            moves="".join(f"_{move}" for move in match.answers),
            is_covered=is_shared and answer("eyes") != str(view.seat + 1),
            message=message,
        )


def _seating(preview: Preview) -> Seating:
    if not preview.deck.rules:
        raise UsageError(_("This deck has no rules that bots can play."))
    counts = preview.deck.rules.spec.players.counts
    players = whole_number(answer("players"), _("The number of players"), counts[0], counts[-1])
    players = players or counts[0]
    people = whole_number(answer("people"), _("The number of people"), 1, players) or 1
    first = whole_number(answer("seat"), _("Your seat"), 1, players) or 1
    seed = whole_number(answer("seed"), _("The number of the deal"), 0, _MOST_SEEDS)
    seats = tuple((first - 1 + each) % players for each in range(people))
    return Seating(players, seats, secrets.randbelow(_MOST_SEEDS) if seed is None else seed)


def _version(preview: Preview) -> str:
    """Moves are numbers, which would mean other moves in another deck."""
    return digest(ascii(plain(preview.deck.source)).encode())[:8]


def _played(preview: Preview, seating: Seating, moves: tuple[str, ...]) -> tuple[Match, str]:
    """A kept match goes on from where it is. To take a move back, it is played again."""
    kept, key = studio().matches, (preview.engine, seating)
    match = kept.pop(key, None)
    if match is None or moves[: len(match.answers)] != match.answers:
        match = Match(preview.engine, seating)
    kept[key] = match
    if len(kept) > _MOST_KEPT:
        del kept[next(iter(kept))]
    try:
        for move in moves[len(match.answers) :]:
            match.answer(move)
    except UsageError as error:
        return match, str(error)
    return match, ""
