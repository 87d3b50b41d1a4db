"""Measure a printer, step by step, and save it."""

from io import BytesIO

from flask import Blueprint, redirect, send_file, url_for
from werkzeug import Response

from deckgen.diagnostics import OutputError, UsageError
from deckgen.sheets.calibration import write_calibration
from deckgen.sheets.options import FLIPS, PAPERS_MM, Correction, Flip, default_paper, parse_offset
from deckgen.sheets.printers import save_printer, saved_printers
from deckgen.studio.pages.common import answer, answers, chosen_edition, one_of, render, studio
from deckgen.studio.pictures import RENDER_LOCK

pages = Blueprint("calibrate", __name__)

_OWN_ANSWERS = ("a", "b", "c", "flip", "name")


@pages.get("/calibrate")
def show(message: str = "") -> str:
    """The answers of the Print page are carried along, to go back to it with."""
    chosen_edition()
    pdf, cache = _sheet(), studio().pictures.new("calibration")
    return render(
        "calibrate.html",
        answers=answers(),
        carried=_carried(),
        paper=_paper(),
        edge=_edge(),
        pictures=[cache.page(str(index), pdf, index) for index in (0, 1)],
        message=message,
    )


@pages.get("/calibration.pdf")
def sheet() -> Response:
    return send_file(BytesIO(_sheet()), as_attachment=True, download_name="calibration.pdf")


@pages.post("/calibrate")
def save() -> Response | tuple[str, int]:
    flip, name = one_of("flip", FLIPS), answer("name")
    try:
        if name is None:
            raise UsageError("Give the printer a name, such as “Library”.")
        save_printer(name, flip, _readings())
    except (UsageError, OutputError) as error:
        return show(str(error)), 400
    saved = next(each for each in saved_printers() if each.casefold() == name.casefold())
    sides = "hand" if answer("sides") == "hand" and flip == "long" else flip
    query = _carried() | {"printer": saved, "sides": sides}
    return redirect(url_for("print.show", **query), 303)  # type: ignore[arg-type]


def _carried() -> dict[str, str]:
    return {name: value for name, value in answers().items() if name not in _OWN_ANSWERS}


def _paper() -> str:
    return one_of("paper", [default_paper(), *PAPERS_MM])


def _edge() -> Flip:
    return "short" if answer("sides") == "short" else "long"


def _sheet() -> bytes:
    stream = BytesIO()
    with RENDER_LOCK:
        write_calibration(_paper(), _edge(), stream)
    return stream.getvalue()


def _readings() -> Correction:
    return parse_offset(",".join((answer(letter) or "").replace(",", ".") for letter in "abc"))
