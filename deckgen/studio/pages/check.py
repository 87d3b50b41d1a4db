"""Check: choose what the bots should play."""

from functools import partial

from flask import Blueprint
from werkzeug import Response

from deckgen.studio.guards import only_once
from deckgen.studio.labels import _
from deckgen.studio.pages.common import (
    answer,
    answers,
    chosen_edition,
    go_to,
    render,
    studio,
    whole_number,
)
from deckgen.studio.tasks import run_check

pages = Blueprint("check", __name__)

MAX_GAMES = 100_000


@pages.get("/check")
def show() -> str:
    edition = chosen_edition()
    return render(
        "check.html",
        preview=studio().preview_or_original(edition),
        answers=answers(),
        max_games=MAX_GAMES,
        latest=studio().jobs.latest("check", edition.deck.name),
    )


@pages.post("/check")
@only_once
def start() -> Response:
    edition = chosen_edition()
    options = {
        "players": whole_number(answer("players"), _("The number of players"), 1, 99),
        "games": whole_number(answer("games"), _("The number of games"), 1, MAX_GAMES),
    }
    job = studio().jobs.start("check", edition, answers(), partial(run_check, edition, options))
    return go_to("results.show", **job.address)
