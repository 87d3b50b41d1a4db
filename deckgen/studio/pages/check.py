"""Check: choose what the bots should play."""

from functools import partial

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from deckgen.studio.pages.common import answers, chosen_edition, render, studio, whole_number
from deckgen.studio.tasks import run_check

pages = Blueprint("check", __name__)

MAX_GAMES = 100_000


@pages.get("/check")
def show() -> str:
    edition = chosen_edition()
    return render(
        "check.html",
        preview=studio().preview(edition),
        answers=answers(),
        max_games=MAX_GAMES,
        latest=studio().jobs.latest("check", edition.deck.name),
    )


@pages.post("/check")
def start() -> Response:
    edition = chosen_edition()
    options = {
        "players": whole_number("players", "The number of players", 1, 99),
        "games": whole_number("games", "The number of games", 1, MAX_GAMES),
    }
    job = studio().jobs.start("check", edition, answers(), partial(run_check, edition, options))
    return redirect(url_for("results.show", job_id=job.id), 303)
