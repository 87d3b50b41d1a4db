"""A job's progress, then its kit or its report, and any game that went wrong."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO

from flask import Blueprint, abort, g, redirect, send_file, url_for
from werkzeug import Response

from deckgen.diagnostics import DeckError, UsageError
from deckgen.playtest.findings import Finding
from deckgen.studio.guards import REPORT_POLICY
from deckgen.studio.jobs import BackgroundJob
from deckgen.studio.pages.common import answer, render, studio, whole_number
from deckgen.studio.pictures import RENDER_LOCK
from deckgen.studio.story import Story
from deckgen.studio.tasks import REPORT

pages = Blueprint("results", __name__)

# Stepping through a game should not play it afresh for each turn.
_story = lru_cache(maxsize=2)(Story)


@pages.get("/jobs/<job_id>")
def show(job_id: str) -> str:
    job = _job(job_id)
    result = job.result
    if result is None:
        return render("working.html", job=job)
    language = job.edition.language or "und"
    with suppress(DeckError, UsageError):
        language = studio().preview(job.edition).language
    template = "kit.html" if job.kind == "print" else "verdict.html"
    return render(template, job=job, result=result, report=REPORT, language=language)


@pages.post("/jobs/<job_id>")
def stop(job_id: str) -> Response:
    _job(job_id).stop()
    return redirect(url_for(".show", job_id=job_id), 303)


@pages.get("/jobs/<job_id>/files/<name>")
def download(job_id: str, name: str) -> Response:
    result = _job(job_id).result
    if result is None or name not in result.downloads:
        abort(404, "There is no such file.")
    data = BytesIO(result.downloads[name])
    response = send_file(data, as_attachment=name != REPORT, download_name=name)
    if name == REPORT:
        response.headers["Content-Security-Policy"] = REPORT_POLICY
    return response


@pages.get("/jobs/<job_id>/games/<int:number>")
def game(job_id: str, number: int) -> str | Response:
    """`number` is the place of the game's finding among the job's diagnostics."""
    job = _job(job_id)
    finding = dict(enumerate(job.result.diagnostics if job.result else ())).get(number)
    if not (isinstance(finding, Finding) and finding.record):
        abort(404, "There is no such game.")
    if answer("save"):
        name = f"{finding.code}.json"
        return send_file(BytesIO(finding.record), as_attachment=True, download_name=name)
    pictures = {}
    # A record outlives its deck. A card that can no longer be drawn is shown by its name.
    with suppress(DeckError, UsageError):
        preview = studio().preview(job.edition)
        pictures = {card.id: preview.front(card) for card in preview.deck.cards}
    with RENDER_LOCK:
        story = _story(finding.record, job.edition)
        turn = whole_number("turn", "The turn", 0, story.last_turn) or 0
        return render("game.html", job=job, finding=finding, story=story, turn=turn, art=pictures)


def _job(job_id: str) -> BackgroundJob:
    job = studio().jobs.get(job_id)
    if job is None:
        abort(404, "The studio no longer has this result. Choose the deck, and ask again.")
    g.edition = job.edition
    return job
