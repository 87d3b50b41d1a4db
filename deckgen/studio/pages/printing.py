"""Print: plain questions, the sheets that the answers give, and a button to make the kit."""

from functools import partial
from typing import Any

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from deckgen.api import INKS
from deckgen.diagnostics import DeckError, Problems, UsageError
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
    studio,
    whole_number,
)
from deckgen.studio.sheet_pictures import sheet_pictures
from deckgen.studio.tasks import build_kit

pages = Blueprint("print", __name__)

# What a printer can do, as `--duplex`. Paper that is turned by hand goes over its long edge.
SIDES = {"long": "long", "short": "short", "hand": "long", "fold": "fold", "none": "none"}


@pages.get("/print")
def show() -> str:
    edition, problems = chosen_edition(), Problems()
    preview = studio().preview(edition, one_of("ink", INKS))
    message, stacks, printers = "", [], {}
    try:
        raise_errors(preview.card_problems)
        files = plan_sheets(preview.deck, choose_printing(**_printing()), problems)
        stacks = sheet_pictures(files, preview.faces, studio().pictures.new("sheets"))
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
    options = _printing() | {
        "ink": one_of("ink", INKS),
        "booklet": "folded" if answer("folded") else "pages",
        "large_print": bool(answer("large")),
        "no_check": bool(answer("unchecked")),
    }
    choose_printing(**_printing())  # A wrong answer is refused here, not by the job.
    job = studio().jobs.start("print", edition, answers(), partial(build_kit, edition, options))
    return redirect(url_for("results.show", job_id=job.id), 303)


def _is_two_sided() -> bool:
    return SIDES[one_of("sides", SIDES)] in FLIPS


def _printing() -> dict[str, Any]:
    sides = one_of("sides", SIDES)
    return {
        "duplex": SIDES[sides],
        "manual": sides == "hand",
        "paper": answer("paper"),
        "tables": whole_number("tables", "The number of tables", 1, MAX_TABLES) or 1,
        "printer": answer("printer") if _is_two_sided() else None,
        "box": bool(answer("box")),
    }
