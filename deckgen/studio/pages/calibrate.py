"""Measure a printer, step by step; and see or delete those that are saved."""

from functools import cache, partial
from io import BytesIO

from flask import Blueprint, send_file
from werkzeug import Response

from deckgen.diagnostics import UsageError
from deckgen.sheets.calibration import write_calibration
from deckgen.sheets.options import FLIPS, PAPERS_MM, Correction, Flip, default_paper
from deckgen.sheets.printers import (
    MAX_OFFSET_MM,
    delete_printer,
    measured_printers,
    parse_offset,
    save_printer,
)
from deckgen.studio.labels import _, label_language
from deckgen.studio.pages.common import (
    answer,
    answers,
    chosen_edition,
    go_to,
    one_of,
    render,
    studio,
)
from deckgen.studio.pictures import RENDER_LOCK, PreviewCache
from deckgen.translation.lookup import own_catalogue

pages = Blueprint("calibrate", __name__)

LONGEST_NAME = 80
_OWN_ANSWERS = ("a", "b", "c", "flip", "name")


@pages.get("/calibrate")
def show(message: str = "") -> str:
    """The answers of the Print page are carried along, to go back to it with."""
    chosen_edition()
    draw = partial(_pictures, _paper(), _edge(), label_language())
    return render(
        "calibrate.html",
        answers=answers(),
        carried=_carried(),
        paper=_paper(),
        edge=_edge(),
        pictures=draw(studio().pictures.new("calibration", draw)),
        longest=LONGEST_NAME,
        message=message,
    )


@pages.get("/calibration.pdf")
def sheet() -> Response:
    pdf = _sheet(_paper(), _edge(), label_language())
    return send_file(BytesIO(pdf), as_attachment=True, download_name="calibration.pdf")


@pages.post("/calibrate")
def save() -> Response | tuple[str, int]:
    """The readings hold for the way in which the sheet was printed, so that way stays chosen."""
    flip, name, by_hand = one_of("flip", FLIPS), answer("name"), answer("sides") == "hand"
    try:
        if name is None or len(name) > LONGEST_NAME or not name.isprintable():
            raise UsageError(_("Give the printer a short name, such as “Library”."))
        save_printer(name, flip, _readings(), by_hand, setting=_edge())
    except UsageError as error:
        return show(str(error)), 400
    saved = next(each for each in measured_printers() if each.casefold() == name.casefold())
    chosen = {"printer": saved, "sides": "hand" if by_hand else _edge()}
    return go_to("print.show", **_carried() | chosen)


@pages.get("/printers")
def printers() -> str:
    if answer("deck"):
        chosen_edition()
    return render("printers.html", printers=measured_printers())


@pages.post("/printers/delete")
def delete() -> Response:
    delete_printer(answer("name") or "")
    return go_to(".printers", deck=answer("deck"))


def _carried() -> dict[str, str]:
    return {name: value for name, value in answers().items() if name not in _OWN_ANSWERS}


def _paper() -> str:
    return one_of("paper", [default_paper(), *PAPERS_MM])


def _edge() -> Flip:
    return "short" if answer("sides") == "short" else "long"


@cache
def _sheet(paper: str, edge: Flip, language: str) -> bytes:
    stream = BytesIO()
    with RENDER_LOCK:
        write_calibration(paper, edge, stream, own_catalogue(language), for_studio=True)
    return stream.getvalue()


def _pictures(paper: str, edge: Flip, language: str, previews: PreviewCache) -> list[str]:
    return [previews.page(str(n), partial(_sheet, paper, edge, language), n) for n in (0, 1)]


def _readings() -> Correction:
    typed = [(answer(letter) or "").replace(",", ".").replace("−", "-") for letter in "abc"]
    try:
        numbers = [f"{float(each):f}" for each in typed if abs(float(each)) <= MAX_OFFSET_MM]
    except ValueError:
        numbers = []
    if len(numbers) < len(typed):
        raise UsageError(
            _("Give all three numbers, each from −{most} to {most}.", most=MAX_OFFSET_MM)
        )
    return parse_offset(",".join(numbers))
