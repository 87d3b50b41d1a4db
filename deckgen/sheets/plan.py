"""Which files to write, and which cards go on each of their sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import radians, sin
from typing import Literal, TypeAlias

from deckgen.deck.model import CardSet, Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.messages import messages
from deckgen.sheets.grid import Grid, best_grid, largest_card
from deckgen.sheets.options import FLIPS, PAPERS_MM, Correction, Duplex, PrintOptions, paper_name
from deckgen.sheets.selection import Copy, check_tables, reprints, tables_of, whole_set

Role: TypeAlias = Literal["cards", "fronts", "backs", "backs-reversed"]
Side: TypeAlias = Literal["front", "back"]

STEPS_PATH = "manual-steps.pdf"


def _load_and(setting: str, stock: str = "card") -> tuple[str, str]:
    return (
        f"Load {{count}} sheet of {{paper}} {stock} and print at 100% (actual size), {setting}.",
        f"Load {{count}} sheets of {{paper}} {stock} and print at 100% (actual size), {setting}.",
    )


def _turn_and_print(edge: str) -> str:
    return (
        f"Turn the printed sheet over its {edge} edge, load it again and print at 100% (actual "
        "size), on one side only."
    )


def _turn_stack_and_print(edge: str) -> str:
    return (
        f"Turn the printed stack over its {edge} edge, load it again and, if the sheet that was "
        "printed first is on top, print this file at 100% (actual size), on one side only."
    )


_INSTRUCTIONS = messages(
    "sheets.instruction",
    {
        "long": _load_and("on both sides, with “Flip on long edge”"),
        "short": _load_and("on both sides, with “Flip on short edge”"),
        "none": _load_and("on one side only"),
        "fold-paper": _load_and(
            "on one side only; then fold on the dashed line, glue and cut", "paper"
        ),
        "fronts": _load_and("on one side only, following the steps in {steps}"),
        "back-long": _turn_and_print("long"),
        "back-short": _turn_and_print("short"),
        "backs-long": _turn_stack_and_print("long"),
        "backs-short": _turn_stack_and_print("short"),
        "backs-reversed": (
            "If the sheet that was printed first is at the bottom when you load the stack again, "
            "print this file instead of {file}, at 100% (actual size), on one side only."
        ),
    },
)


@dataclass(frozen=True)
class PrintedSheet:
    """`table` is set if the sheet is part of one table's whole set."""

    number: int
    table: int | None
    copies: tuple[Copy, ...]


@dataclass(frozen=True)
class SheetFile:
    """One PDF. The files of a set that is turned by hand all describe the same `stack`."""

    role: Role
    flip: Duplex
    card_set: CardSet
    options: PrintOptions
    grid: Grid
    stack: tuple[PrintedSheet, ...]

    @property
    def path(self) -> str:
        return self.card_set.id + ("" if self.role == "cards" else f"-{self.role}") + ".pdf"

    @property
    def sheets(self) -> int:
        return len(self.stack)

    @property
    def cards(self) -> int:
        return sum(len(sheet.copies) for sheet in self.stack)

    @property
    def correction(self) -> Correction:
        found = self.options.corrections.get(self.flip) if self.flip in FLIPS else None
        return found or Correction()

    @property
    def setting(self) -> Duplex:
        """What to ask of the printer, so that it does this `flip`."""
        return self.options.settings.get(self.flip, self.flip) if self.flip in FLIPS else self.flip

    @property
    def pages(self) -> list[tuple[PrintedSheet, Side]]:
        sides: tuple[Side, ...] = ("back",) if self.role.startswith("backs") else ("front",)
        if self.role == "cards" and self.flip in FLIPS:
            sides = ("front", "back")
        stack = self.stack[::-1] if self.role == "backs-reversed" else self.stack
        return [(sheet, side) for sheet in stack for side in sides]

    def instruction(self, wording: Wording) -> str:
        backs = f"backs-{self.setting}" if self.sheets > 1 else f"back-{self.setting}"
        cards = "fold-paper" if self.flip == "fold" else self.setting
        keys: dict[str, str] = {"cards": cards, "backs": backs}
        return wording.say(
            _INSTRUCTIONS[keys.get(self.role, self.role)],
            count=self.sheets,
            paper=paper_name(self.options.paper),
            file=replace(self, role="backs").path,
            steps=STEPS_PATH,
        )


def plan_sheets(deck: Deck, options: PrintOptions, problems: Problems) -> list[SheetFile]:
    """Raises BadOptions if they cannot be met. A set that cannot fit is an error, and no file."""
    wanted = reprints(deck, options)
    # Even a reprint's boxes are made for whole sets.
    boxed = {copy.card.set for copy in wanted} if options.box else set()
    check_tables((each for each in deck.sets if each.id in boxed or not options.only), options)
    files: list[SheetFile] = []
    for card_set in deck.sets:
        own = options
        if card_set.is_handout:
            own = replace(options, duplex="none", manual=False, tables=1, corrections={})
        batches = _batches(card_set, own, wanted)
        if not batches:
            continue
        grid = best_grid(card_set.size_mm, own)
        if grid is None:
            _report_misfit(card_set, own, problems)
            continue
        stack = _stack(batches, grid.capacity)
        flip = own.duplex or card_set.flip
        roles = _roles(own, len(stack))
        files += [SheetFile(role, flip, card_set, own, grid, stack) for role in roles]
    backed = (file for file in files if file.role in ("cards", "backs"))
    _check_corrections([file for file in backed if not file.card_set.is_handout], problems)
    return files


def _batches(
    card_set: CardSet, options: PrintOptions, wanted: list[Copy]
) -> dict[int | None, list[Copy]]:
    """Each table starts a fresh sheet, but reprints share theirs, to save card."""
    if not options.only:
        return {table: whole_set(card_set, table) for table in tables_of(options)}
    copies = [copy for copy in wanted if copy.card.set == card_set.id]
    return {None: copies} if copies else {}


def _stack(batches: dict[int | None, list[Copy]], capacity: int) -> tuple[PrintedSheet, ...]:
    fillings = (
        (table, tuple(copies[start : start + capacity]))
        for table, copies in batches.items()
        for start in range(0, len(copies), capacity)
    )
    return tuple(PrintedSheet(number, *filling) for number, filling in enumerate(fillings, 1))


def _roles(options: PrintOptions, sheets: int) -> tuple[Role, ...]:
    if not options.manual:
        return ("cards",)
    # Whether a stack goes back in first sheet first depends on the printer, so offer both orders.
    return ("fronts", "backs", "backs-reversed") if sheets > 1 else ("fronts", "backs")


def _report_misfit(card_set: CardSet, options: PrintOptions, problems: Problems) -> None:
    size = card_set.size_mm
    changes = {f"`--paper {paper}`": replace(options, paper=paper) for paper in PAPERS_MM}
    changes["`--bleed 0`"] = replace(options, bleed_mm=0)
    changes["`--margin 5`"] = replace(options, margin_mm=5)
    if options.duplex == "fold":
        changes["`--duplex long`"] = replace(options, duplex="long")
    fitting = [flag for flag, changed in changes.items() if best_grid(size, changed)]
    width, height = largest_card(size, options)
    mend = f"make the size {width} x {height} mm or less"
    mend += f", or print with {' or '.join(fitting)}." if fitting else "."
    how = "beside its back " if options.duplex == "fold" else ""
    message = (
        f"a card of {size[0]:g} × {size[1]:g} mm does not fit {how}on {paper_name(options.paper)} "
        "paper, with its bleed and crop marks"
    )
    problems.error("card-too-big", message, card_set.place, mend)


def _check_corrections(files: Sequence[SheetFile], problems: Problems) -> None:
    """`files` are those that hold backs, one for each set."""
    if files and files[0].options.corrections:
        _check_flips(files, files[0].options, problems)
        for file in files:
            _check_reach(file, problems)


def _check_reach(file: SheetFile, problems: Problems) -> None:
    block, correction = file.grid.block, file.correction
    swing = sin(radians(abs(correction.skew_degrees))) / 2
    nearest = min(
        block.left - abs(correction.x_mm) - swing * block.height,
        block.bottom - abs(correction.y_mm) - swing * block.width,
    )
    if nearest < min(file.options.margin_mm, PrintOptions.margin_mm):
        message = (
            f"the correction moves the backs of `{file.card_set.id}` to {max(nearest, 0):.1f} mm "
            "from the paper's edge, where the printer may leave a white strip"
        )
        mend = "try one sheet first; if it does, widen `--margin` until this warning goes."
        problems.warn("backs-near-edge", message, file.card_set.place, mend)


def _check_flips(files: Sequence[SheetFile], options: PrintOptions, problems: Problems) -> None:
    """A printer drifts differently for each flip, so one measurement cannot serve both."""
    for file in files:
        if file.flip not in options.corrections:
            message = (
                f"the set `{file.card_set.id}` flips on the {file.flip} edge, for which this "
                "printer has not been measured, so its backs are not corrected"
            )
            mend = (
                f"add `--duplex {next(iter(options.corrections))}`, or measure this flip too with "
                f"`deckgen calibrate --duplex {file.flip}`."
            )
            problems.warn("flip-not-measured", message, file.card_set.place, mend)
    other = next((file for file in files if file.flip != files[0].flip), None)
    if other and other.correction == files[0].correction != Correction():
        message = "one offset is used for both flips, but a printer drifts differently for each"
        mend = "add `--duplex long` or `--duplex short`, whichever you measured."
        problems.warn("offset-for-both-flips", message, other.card_set.place, mend)
