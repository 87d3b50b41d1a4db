"""Print: plain questions, the sheets that the answers give, and a button to make the kit."""

from functools import partial
from typing import get_args

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from deckgen.diagnostics import DeckError, Problems, UsageError
from deckgen.faces.faces import Ink
from deckgen.kit import KitOptions
from deckgen.sheets.options import FLIPS, MAX_TABLES, PAPERS_MM, choose_printing, default_paper
from deckgen.sheets.plan import plan_sheets
from deckgen.sheets.printers import saved_printers
from deckgen.studio.pages.common import (
    answer,
    answers,
    chosen_edition,
    has_errors,
    one_of,
    raise_errors,
    render,
    whole_number,
    workshop,
)
from deckgen.studio.sheet_pictures import sheet_pictures
from deckgen.studio.tasks import build_kit

pages = Blueprint("print", __name__)

# What a printer can do, as `--duplex`. Paper that is turned by hand goes over its long edge.
SIDES = {"long": "long", "short": "short", "hand": "long", "fold": "fold", "none": "none"}


@pages.get("/print")
def show() -> str:
    edition, problems = chosen_edition(), Problems()
    preview = workshop().preview(edition, _ink())
    message, stacks, printers = "", [], {}
    try:
        raise_errors(preview.card_problems)
        files = plan_sheets(preview.deck, _options().printing, problems)
        stacks = sheet_pictures(files, preview.faces, workshop().albums.new("sheets"))
        printers = saved_printers()
    except DeckError as error:
        problems.extend(error.diagnostics)
    except UsageError as error:
        message = str(error)
    return render(
        "print.html",
        preview=preview,
        answers={"paper": default_paper(), "sides": "long", "ink": "color"} | answers(),
        papers=PAPERS_MM,
        is_two_sided=_is_two_sided(),
        max_tables=MAX_TABLES,
        printers=printers,
        stacks=[] if has_errors(problems.diagnostics) else stacks,
        message=message,
        diagnostics=problems.diagnostics,
    )


@pages.post("/print")
def build() -> Response:
    edition = chosen_edition()
    job = workshop().jobs.start(
        "print", edition, answers(), partial(build_kit, edition, _options())
    )
    return redirect(url_for("results.show", job_id=job.id), 303)


def _ink() -> Ink:
    inks: tuple[Ink, ...] = get_args(Ink)
    return one_of("ink", inks)


def _is_two_sided() -> bool:
    return SIDES[one_of("sides", SIDES)] in FLIPS


def _options() -> KitOptions:
    sides = one_of("sides", SIDES)
    printing = choose_printing(
        duplex=SIDES[sides],
        manual=sides == "hand",
        paper=answer("paper"),
        tables=whole_number("tables", "The number of tables", 1, MAX_TABLES) or 1,
        printer=answer("printer") if _is_two_sided() else None,
        box=bool(answer("box")),
    )
    return KitOptions(printing, _ink(), bool(answer("folded")), check=not answer("unchecked"))
