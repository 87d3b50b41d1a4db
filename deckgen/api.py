"""The main jobs, for scripts, the command line and the studio alike. See docs/python.md."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TypeVar

from deckgen.deck.limits import MAX_PUPILS
from deckgen.deck.spreadsheet.reading import NOTE, TableOptions
from deckgen.diagnostics import DeckError, UsageError, suggest
from deckgen.faces.faces import Ink
from deckgen.files import write_file
from deckgen.kit.pipeline import KitOptions, check_kit, make_kit
from deckgen.kit.results import Kit, Report
from deckgen.playtest.bots import BOT_NAMES
from deckgen.playtest.check import Plan, Progress
from deckgen.playtest.report import report_page
from deckgen.sheets.options import PrintOptions, choose_printing
from deckgen.translation.lookup import load_translation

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
    large_print: bool = False,
    variant: str | None = None,
    lang: str | None = None,
    with_lang: str | None = None,
    strict: bool = False,
    front: str | None = None,
    back: str | None = None,
    leave_out: str | Iterable[str] = (),
    headings: bool | str | None = None,
    separator: str | None = None,
    row_separator: str | None = None,
    html: bool | str | None = None,
    look: str | None = None,
    size: str | Iterable[str] | None = None,
    game: str | None = None,
    pupils: int | None = None,
    seed: int | None = None,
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
        large_print=large_print,
        plan=None if no_check else Plan(seed=seed or 0, jobs=jobs, is_brief=True),
        out=None if out is None else Path(out),
    )
    reading = choose_reading(
        front,
        back,
        leave_out,
        headings,
        separator,
        row_separator,
        html,
        look,
        size,
        game,
        pupils,
        seed,
    )
    translation = load_translation(deck, variant, lang, strict, *reading, second=with_lang)
    kit = make_kit(translation, options, progress)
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
    front: str | None = None,
    back: str | None = None,
    leave_out: str | Iterable[str] = (),
    headings: bool | str | None = None,
    separator: str | None = None,
    row_separator: str | None = None,
    html: bool | str | None = None,
    look: str | None = None,
    size: str | Iterable[str] | None = None,
    game: str | None = None,
    pupils: int | None = None,
    seed: int | None = None,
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
    plan = Plan(players, tuple(dict.fromkeys(names)) or Plan.bots, games, seed or 0, jobs)
    reading = choose_reading(
        front,
        back,
        leave_out,
        headings,
        separator,
        row_separator,
        html,
        look,
        size,
        game,
        pupils,
        seed,
    )
    try:
        translation = load_translation(deck, variant, lang, strict, *reading)
        if report and not translation.wording.deck.rules:
            raise UsageError("This deck has no rules, so there are no games to report on.")
        found = check_kit(translation, plan, progress)
    except DeckError as error:
        return Report(error.diagnostics)
    if report and found.playtest:
        write_file(
            Path(report),
            report_page(found.playtest, translation.wording, found.diagnostics).encode(),
        )
    return found


def choose_reading(
    front: str | None = None,
    back: str | None = None,
    leave_out: str | Iterable[str] = (),
    headings: bool | str | None = None,
    separator: str | None = None,
    row_separator: str | None = None,
    html: bool | str | None = None,
    look: str | None = None,
    size: str | Iterable[str] | None = None,
    game: str | None = None,
    pupils: int | None = None,
    seed: int | None = None,
) -> tuple[TableOptions, dict[str, str]]:
    """The options for a table, and the keys of a deck that options replace."""
    if "" in (front, back, separator, row_separator):
        raise UsageError("A column or a separator cannot be empty. Give one, or leave it out.")
    table = TableOptions(
        front=front,
        back=back,
        headings=_yes_or_no("headings", headings),
        separator=separator,
        row_separator=row_separator,
        html=_yes_or_no("html", html),
        columns=dict.fromkeys([leave_out] if isinstance(leave_out, str) else leave_out, NOTE),
    )
    _require_counts(pupils=pupils)
    if pupils and pupils > MAX_PUPILS:
        raise UsageError(f"`--pupils` cannot be {pupils}. Give at most {MAX_PUPILS}.")
    given = {"look": look or None, "game": game, "pupils": pupils, "seed": seed}
    keys = {key: str(value) for key, value in given.items() if value is not None}
    for each in filter(None, [size] if isinstance(size, str) else size or ()):
        card_set, _, measures = each.rpartition("=")
        keys[f"sets.{card_set.strip()}.size" if card_set else "size"] = measures.strip()
    return table, keys


def _yes_or_no(what: str, given: bool | str | None) -> bool | None:
    if given is None or isinstance(given, bool):
        return given
    return _one_of(f"--{what}", given, ("yes", "no")) == "yes"


def _one_of(what: str, given: str, choices: tuple[_Choice, ...]) -> _Choice:
    for choice in choices:
        if choice == str(given).lower():
            return choice
    raise UsageError(f"There is no {what} `{given}`: {suggest(str(given), choices)}")


def _require_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not (isinstance(count, int) and count > 0):
            raise UsageError(f"`--{name}` cannot be {count!r}. Give a whole number, 1 or more.")
