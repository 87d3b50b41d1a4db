"""Print: plain questions, the sheets that the answers give, and a button to make the kit."""

from contextlib import suppress
from functools import partial
from typing import Any

from flask import Blueprint, g, request
from werkzeug import Response

from deckgen.api import INKS
from deckgen.deck.schema import SIZES_MM
from deckgen.diagnostics import DeckError, Problems, UsageError
from deckgen.faces.faces import Ink
from deckgen.sheets.options import (
    MAX_TABLES,
    PAPERS_MM,
    PrintOptions,
    choose_printing,
    default_paper,
)
from deckgen.sheets.plan import plan_sheets
from deckgen.sheets.printers import (
    Measurement,
    Printers,
    load_printer,
    measured_printers,
    readings_for,
)
from deckgen.sheets.selection import MAX_REPRINTS
from deckgen.studio.advice import sizes_advised
from deckgen.studio.decks import ListedDeck
from deckgen.studio.editions import Edition
from deckgen.studio.guards import only_once
from deckgen.studio.labels import _
from deckgen.studio.pages.common import (
    answers,
    choice_among,
    chosen_deck,
    go_to,
    has_errors,
    raise_errors,
    render,
    studio,
    whole_number,
)
from deckgen.studio.pictures import PreviewCache
from deckgen.studio.preferences import remember, remembered
from deckgen.studio.sheet_pictures import SheetStack, sheet_pictures
from deckgen.studio.tasks import build_kit, export_pictures

pages = Blueprint("print", __name__)

# What a printer can do, as `--duplex`. Paper that is turned by hand goes over its long edge.
SIDES = {"long": "long", "short": "short", "hand": "long", "fold": "fold", "none": "none"}
# For each kind of export, its options.
EXPORTS: dict[str, dict[str, Any]] = {
    "png": {"to": "png"},
    "shop": {"to": "png", "bleed": 3.175},
    "tts": {"to": "tts"},
}
# Before a card's id, in the name of a field that asks for copies of it.
_LOST = "lost:"


@pages.get("/print")
def show() -> str:
    deck, problems = chosen_deck(), Problems()
    given = _with_remembered(deck)
    message, stacks, printers, is_uncorrected = "", [], Printers(), False
    ink = choice_among(given.get("ink"), INKS)
    try:
        preview = studio().preview(_edition(deck, given), ink)
    except UsageError as error:
        # The form must stay, as it is where the answer can be changed.
        message, preview = str(error), studio().preview(Edition(deck), ink)
    g.edition = preview.edition
    try:
        printers = measured_printers()
    except UsageError as error:
        message = str(error)
    try:
        raise_errors(preview.card_problems)
        options = _printing(given)
        is_uncorrected = _wants_correction(given) and not options["printer"]
        draw = partial(_sheets, preview.edition, ink, choose_printing(**options), problems)
        stacks = draw(studio().pictures.new("sheets", draw))
    except DeckError as error:
        problems.extend(error.diagnostics)
    except UsageError as error:
        message = str(error)
    return render(
        "print.html",
        preview=preview,
        answers=given,
        papers=PAPERS_MM,
        sizes=SIZES_MM,
        larger=";".join(sizes_advised(problems.diagnostics)),
        max_tables=MAX_TABLES,
        printers=printers,
        is_uncorrected=is_uncorrected,
        stacks=[] if has_errors(problems.diagnostics) else stacks,
        message=message,
        diagnostics=(*problems.diagnostics, *preview.rule_problems),
    )


@pages.post("/print/answers")
def keep() -> tuple[str, int]:
    with suppress(UsageError):
        _printing(answers())  # A wrong answer is not worth keeping.
        remember(chosen_deck().path, answers())
    return "", 204


@pages.post("/print")
@only_once
def build() -> Response:
    given = answers()
    response = _start_build(given)
    if "only" not in given:
        remember(chosen_deck().path, given)
    return response


@pages.get("/reprint")
def show_reprint(message: str = "") -> str:
    deck = chosen_deck()
    given = _with_remembered(deck)
    g.edition = edition = _edition(deck, given)
    return render(
        "reprint.html",
        preview=studio().preview(edition),
        answers=given,
        carried={n: v for n, v in given.items() if not n.startswith((_LOST, "table-", "only"))},
        lost=_LOST,
        tables=_printing(given)["tables"],
        most=MAX_REPRINTS,
        message=message,
    )


@pages.post("/reprint")
@only_once
def reprint() -> Response | tuple[str, int]:
    given = {name: value for name, value in answers().items() if not name.startswith(_LOST)}
    try:
        table = whole_number(given.pop("table-mark", None), _("The table"), 1, MAX_TABLES)
        copies = {
            name.removeprefix(_LOST): whole_number(n, _("The number of copies"), 0, MAX_REPRINTS)
            for name, n in answers().items()
            if name.startswith(_LOST)
        }
        if not any(copies.values()):
            raise UsageError(_("Say how many copies you need of at least one card."))
    except UsageError as error:
        return show_reprint(str(error)), 400
    mark = f"@{table}" if table else ""
    only = ",".join(f"{card}:{count}{mark}" for card, count in copies.items() if count)
    return _start_build(given | {"only": only, "unchecked": "on", "box": ""})


@pages.post("/export")
@only_once
def export() -> Response:
    given = {
        n: v
        for n, v in answers().items()
        if n in ("deck", "lang", "with", "variant", "size", "ink")
    }
    given["to"] = choice_among(request.form.get("to"), EXPORTS)
    options = EXPORTS[given["to"]] | {"ink": choice_among(given.get("ink"), INKS)}
    edition = _edition(chosen_deck(), given)
    task = partial(export_pictures, edition, options, given)
    return go_to("results.show", **studio().jobs.start("export", edition, given, task).address)


def _start_build(given: dict[str, str]) -> Response:
    edition, printing = _edition(chosen_deck(), given), _printing(given)
    choose_printing(**printing)  # A wrong answer is refused here, not by the job.
    options = printing | {
        "ink": choice_among(given.get("ink"), INKS),
        "booklet": "folded" if given.get("folded") else "pages",
        "large_print": bool(given.get("large")),
        "no_check": bool(given.get("unchecked")),
    }
    used = {
        name: value for name, value in (given | {"printer": printing["printer"]}).items() if value
    }
    task = partial(build_kit, edition, options, used)
    return go_to("results.show", **studio().jobs.start("print", edition, used, task).address)


def _with_remembered(deck: ListedDeck) -> dict[str, str]:
    """An address that names the paper has all of the form's answers, even those left empty."""
    given, usual = answers(), {"paper": default_paper(), "sides": "long", "ink": "color"}
    if "paper" in given:
        return usual | given
    kept, preview = remembered(deck.path), studio().preview(Edition(deck))
    # What was chosen last time may have gone since.
    offered: dict[str, Any] = {"paper": PAPERS_MM, "sides": SIDES, "ink": INKS, "printer": ()}
    offered |= {"lang": preview.languages, "with": preview.languages}
    offered["variant"] = [variant.id for variant in preview.deck.variants]
    with suppress(UsageError):
        offered["printer"] = measured_printers()
    return usual | {n: v for n, v in kept.items() if v in offered.get(n, [v])} | given


def _edition(deck: ListedDeck, given: dict[str, str]) -> Edition:
    sizes = tuple(filter(None, given.get("size", "").split(";")))
    return Edition(deck, given.get("variant"), given.get("lang"), given.get("with"), sizes)


def _sheets(
    edition: Edition, ink: Ink, options: PrintOptions, problems: Problems, cache: PreviewCache
) -> list[SheetStack]:
    preview = studio().preview(edition, ink)
    return sheet_pictures(plan_sheets(preview.deck, options, problems), preview.faces, cache)


def _printing(given: dict[str, str]) -> dict[str, Any]:
    sides = choice_among(given.get("sides"), SIDES)
    measured = _measurement(given["printer"], sides) if _wants_correction(given) else None
    return {
        "duplex": measured.flip if measured else SIDES[sides],
        "manual": sides == "hand",
        "paper": given.get("paper"),
        "tables": whole_number(given.get("tables"), _("The number of tables"), 1, MAX_TABLES) or 1,
        "printer": given["printer"] if measured else None,
        "box": bool(given.get("box")),
        "only": given.get("only", ()),
    }


def _wants_correction(given: dict[str, str]) -> bool:
    return "printer" in given and given.get("sides") not in ("fold", "none")


def _measurement(printer: str, sides: str) -> Measurement | None:
    """The test sheet that was printed in this way, if any was."""
    measured = measured_printers().get(printer) or load_printer(printer, sides == "hand")
    found = readings_for(measured, by_hand=sides == "hand")
    return next((m for m in reversed(found) if (m.setting or m.flip) == SIDES[sides]), None)
