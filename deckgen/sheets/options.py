"""How the user wants to print, checked before any work starts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import atan, degrees, radians, tan
from typing import Literal, TypeAlias, get_args

from deckgen.diagnostics import UsageError, suggest
from deckgen.sheets.paper import PAPERS_MM, default_paper

__all__ = [
    "FLIPS",
    "GAUGE_SPAN_MM",
    "MAX_BLEED_MM",
    "PAPERS_MM",
    "BadOptions",
    "Correction",
    "Duplex",
    "Flip",
    "PrintOptions",
    "check_range",
    "default_paper",
    "parse_offset",
]

# The deck's model has the same alias, but is too slow to import for a help page.
Flip: TypeAlias = Literal["long", "short"]
Duplex: TypeAlias = Literal["long", "short", "fold", "none"]

FLIPS: tuple[Flip, ...] = ("long", "short")
MAX_BLEED_MM = 5  # As far as a face is drawn beyond its trim.
MAX_OFFSET_MM = 10
MAX_SKEW_DEGREES = 2
MAX_TABLES = 99
GAUGE_SPAN_MM = 200  # Between the calibration sheet's top and bottom scales.


class BadOptions(UsageError):
    """The options make no sense. The message says why, and how to mend them."""


@dataclass(frozen=True)
class Correction:
    """Turns the backs anticlockwise about the page's centre, then moves them right and up.

    All three are as the back page is seen on screen.
    """

    x_mm: float = 0
    y_mm: float = 0
    skew_degrees: float = 0

    def __post_init__(self) -> None:
        if not (abs(self.x_mm) <= MAX_OFFSET_MM and abs(self.y_mm) <= MAX_OFFSET_MM):
            raise BadOptions(
                f"An offset can be at most {MAX_OFFSET_MM} mm each way. Backs that are further out "
                "mean the wrong paper size, scale or flip: `deckgen calibrate` shows which."
            )
        if not abs(self.skew_degrees) <= MAX_SKEW_DEGREES:
            raise BadOptions(
                "The first and third numbers of the offset are too far apart to be a printer's "
                "skew. Push the tray's guides against the paper and run `deckgen calibrate` again."
            )

    def __str__(self) -> str:
        across = f"{abs(self.x_mm):g} mm {'left' if self.x_mm < 0 else 'right'}"
        along = f"{abs(self.y_mm):g} mm {'down' if self.y_mm < 0 else 'up'}"
        if not self.skew_degrees:
            return f"{across} and {along}"
        way = "anticlockwise" if self.skew_degrees > 0 else "clockwise"
        return f"{across} and {along}, turned {abs(self.skew_degrees):.2f}° {way}"

    @property
    def as_offset(self) -> str:
        """What `parse_offset` would read this from."""
        lean = tan(radians(self.skew_degrees)) * GAUGE_SPAN_MM / 2
        numbers = [self.x_mm - lean, self.y_mm, *([self.x_mm + lean] if lean else [])]
        return ",".join(f"{round(number, 2) + 0:g}" for number in numbers)


def parse_offset(text: str) -> Correction:
    """`X,Y`, or the calibration sheet's `A,B,C`: right at the top, up, and right at the bottom."""
    parts = [part.strip().replace("−", "-") for part in text.split(",")]
    if len(parts) not in (2, 3) or not all(re.fullmatch(r"[+-]?\d*\.?\d+", p) for p in parts):
        raise BadOptions(
            f"`{text}` is not an offset. Give millimetres right and up, with a point for decimals, "
            "as in `--offset 1.5,-2`, or the three readings from `deckgen calibrate`."
        )
    top, up, *rest = map(float, parts)
    bottom = rest[0] if rest else top
    return Correction((top + bottom) / 2, up, degrees(atan((bottom - top) / GAUGE_SPAN_MM)))


@dataclass(frozen=True)
class PrintOptions:
    """Without `duplex`, each set flips as its deck says. `margin_mm` is left free of all ink."""

    paper: str = "a4"
    duplex: Duplex | None = None
    manual: bool = False
    corrections: Mapping[Flip, Correction] = field(default_factory=dict)
    tables: int = 1
    only: tuple[str, ...] = ()
    bleed_mm: float = 3
    gutter_mm: float = 0
    margin_mm: float = 5
    thickness_mm: float = 0.32  # Of one sheet of card, which sets the depth of a box.
    box: bool = False

    def __post_init__(self) -> None:
        if self.paper not in PAPERS_MM:
            raise BadOptions(f"There is no paper `{self.paper}`: {suggest(self.paper, PAPERS_MM)}")
        if self.duplex is not None and self.duplex not in get_args(Duplex):
            mend = suggest(self.duplex, get_args(Duplex))
            raise BadOptions(f"There is no `--duplex {self.duplex}`: {mend}")
        check_range("--tables", self.tables, 1, MAX_TABLES, "")
        check_range("--bleed", self.bleed_mm, 0, MAX_BLEED_MM)
        check_range("--gutter", self.gutter_mm, 0, 30)
        check_range("--margin", self.margin_mm, 0, 20)
        check_range("--thickness", self.thickness_mm, 0.05, 2)
        if self.duplex in ("fold", "none"):
            self._check_one_sided()

    def _check_one_sided(self) -> None:
        because = f"`--duplex {self.duplex}` prints on one side of the paper"
        if self.manual:
            raise BadOptions(f"{because}, so there is nothing to turn over. Leave out `--manual`.")
        if self.corrections:
            raise BadOptions(
                f"{because}, so there is no drift to correct. Leave out `--offset` and `--printer`."
            )

    @property
    def paper_mm(self) -> tuple[float, float]:
        return PAPERS_MM[self.paper]


def check_range(flag: str, value: float, least: float, most: float, unit: str = " mm") -> None:
    if not least <= value <= most:
        given = str(value).removesuffix(".0")
        raise BadOptions(f"`{flag}` cannot be {given}. Give from {least:g} to {most:g}{unit}.")
