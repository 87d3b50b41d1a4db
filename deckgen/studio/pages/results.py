"""A job's progress, then its kit or its report, and any game that went wrong."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO

from flask import Blueprint, abort, g, send_file
from werkzeug import Response

from deckgen.diagnostics import DeckError, UsageError
from deckgen.playtest.findings import Finding
from deckgen.studio.guards import REPORT_POLICY
from deckgen.studio.jobs import BackgroundJob
from deckgen.studio.labels import _
from deckgen.studio.pages import kits
from deckgen.studio.pages.common import answer, chosen_deck, go_to, render, studio, whole_number
from deckgen.studio.pictures import RENDER_LOCK
from deckgen.studio.story import Story

pages = Blueprint("results", __name__)

REPORT = "report.html"

# Stepping through a game should not play it afresh for each turn.
_story = lru_cache(maxsize=2)(Story)


@pages.get("/jobs/<job_id>")
def show(job_id: str) -> str:
    job = _job(job_id)
    if job.result is None:
        return render("working.html", job=job)
    if job.result.kit:
        return kits.kit(job.result.kit, job)
    template = "verdict.html" if job.kind == "check" else "no_kit.html"
    return render(template, job=job, result=job.result, report=REPORT)


@pages.post("/jobs/<job_id>")
def stop(job_id: str) -> Response:
    job = _job(job_id)
    job.stop()
    return go_to(".show", **job.address)


@pages.get("/jobs/<job_id>/files/<name>")
def download(job_id: str, name: str) -> Response:
    result = _job(job_id).result
    if result and result.kit:
        return kits.download(result.kit, name)
    if not (result and result.report and name == REPORT):
        abort(404, _("There is no such file."))
    response = send_file(BytesIO(result.report), download_name=name)
    response.headers["Content-Security-Policy"] = REPORT_POLICY
    return response


@pages.get("/jobs/<job_id>/games/<int:number>")
def game(job_id: str, number: int) -> str | Response:
    """`number` is the place of the game's finding among the job's diagnostics."""
    job = _job(job_id)
    finding = dict(enumerate(job.result.diagnostics if job.result else ())).get(number)
    if not (isinstance(finding, Finding) and finding.record):
        abort(404, _("There is no such game."))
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
        turn = whole_number(answer("turn"), _("The turn"), 0, story.last_turn) or 0
        return render("game.html", job=job, finding=finding, story=story, turn=turn, art=pictures)


def _job(job_id: str) -> BackgroundJob:
    job = studio().jobs.get(job_id)
    if job is None:
        if answer("deck"):
            chosen_deck()  # So that the page leads back to it.
        abort(404, _("The studio no longer has this result. Finished kits are under Kits."))
    g.edition = job.edition
    return job
