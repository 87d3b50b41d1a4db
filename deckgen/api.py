"""The main jobs, for scripts, the command line and the studio alike. See docs/python.md."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TypeVar

from deckgen.deck.load import load_deck
from deckgen.diagnostics import DeckError, UsageError, suggest
from deckgen.faces.faces import Ink
from deckgen.files import write_file
from deckgen.kit.pipeline import KitOptions, check_kit, make_kit
from deckgen.kit.results import Kit, Report
from deckgen.playtest.bots import BOT_NAMES
from deckgen.playtest.check import Plan, Progress
from deckgen.playtest.report import report_page
from deckgen.sheets.options import PrintOptions, choose_printing
from deckgen.translation import translation_for

INKS: tuple[Ink, ...] = ("color", "low", "mono")
BOOKLETS = ("pages", "folded")

_Choice = TypeVar("_Choice", bound=str)


def build(
    deck: str | PathLike[str],
    *,
    out: str | PathLike[str] | None = None,
    duplex: str | None = None,
    manual: bool = False,
    paper: str | None = None,
    tables: int = PrintOptions.tables,
    only: str | Iterable[str] = (),
    offset: str | None = None,
    printer: str | None = None,
    bleed: float = PrintOptions.bleed_mm,
    gutter: float = PrintOptions.gutter_mm,
    margin: float = PrintOptions.margin_mm,
    box: bool = False,
    thickness: float = PrintOptions.thickness_mm,
    ink: str = "color",
    booklet: str = "pages",
    variant: str | None = None,
    lang: str | None = None,
    strict: bool = False,
    no_check: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Kit:
    """Write a kit, as `deckgen build` does with the options of the same names.

    Raises DeckError or UsageError, and then leaves any earlier kit as it was.
    """
    _require_counts(tables=tables, jobs=jobs)
    printing = choose_printing(
        duplex=duplex,
        manual=manual,
        paper=paper,
        tables=tables,
        only=only,
        offset=offset,
        printer=printer,
        bleed=bleed,
        gutter=gutter,
        margin=margin,
        box=box,
        thickness=thickness,
    )
    options = KitOptions(
        printing,
        ink=_one_of("ink", ink, INKS),
        folded=_one_of("booklet", booklet, BOOKLETS) == "folded",
        plan=None if no_check else Plan(jobs=jobs, is_brief=True),
        out=None if out is None else Path(out),
    )
    kit = make_kit(translation_for(load_deck(deck, variant), lang, strict), options, progress)
    kit.write()
    return kit


def check(
    deck: str | PathLike[str],
    *,
    players: int | None = None,
    games: int | None = None,
    bots: str | Iterable[str] = (),
    variant: str | None = None,
    lang: str | None = None,
    strict: bool = False,
    seed: int = 0,
    jobs: int = 1,
    report: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Report:
    """Find a deck's faults, as `deckgen check` does with the options of the same names.

    They are reported, not raised. Raises UsageError.
    """
    _require_counts(players=players, games=games, jobs=jobs)
    names = [
        _one_of("bot", name, BOT_NAMES) for name in ([bots] if isinstance(bots, str) else bots)
    ]
    plan = Plan(players, tuple(dict.fromkeys(names)) or Plan.bots, games, seed, jobs)
    try:
        translation = translation_for(load_deck(deck, variant), lang, strict)
        if report and not translation.wording.deck.rules:
            raise UsageError("This deck has no rules, so there are no games to report on.")
        found = check_kit(translation, plan, progress)
    except DeckError as error:
        return Report(error.diagnostics)
    if report and found.playtest:
        write_file(Path(report), report_page(found.playtest, translation.wording).encode())
    return found


def _one_of(what: str, given: str, choices: tuple[_Choice, ...]) -> _Choice:
    for choice in choices:
        if choice == str(given).lower():
            return choice
    raise UsageError(f"There is no {what} `{given}`: {suggest(str(given), choices)}")


def _require_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not (isinstance(count, int) and count > 0):
            raise UsageError(f"`--{name}` cannot be {count!r}. Give a whole number, 1 or more.")
