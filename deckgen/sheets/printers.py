"""A printer's drift between front and back, and the list of printers that were measured."""

import json
import os
import re
from dataclasses import asdict, dataclass, replace
from math import atan, degrees, radians, tan
from pathlib import Path
from typing import Any, Literal, TypeAlias

import click

from deckgen.diagnostics import OutputError, UsageError, suggest
from deckgen.files import json_bytes, write_file

# The deck's model has the same alias, but is too slow to import for a help page.
Flip: TypeAlias = Literal["long", "short"]
FLIPS: tuple[Flip, ...] = ("long", "short")
MAX_OFFSET_MM = 10
MAX_SKEW_DEGREES = 2
GAUGE_SPAN_MM = 200  # Between the calibration sheet's top and bottom scales.

FORMAT = 1

_ELSEWHERE = "To keep the list in another folder, set DECKGEN_CONFIG to that folder."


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
class Measurement:
    """One test sheet. `flip` is what the sheet showed, and `setting` the edge that was asked for.

    They differ on some printers. With no `setting`, nothing is known of how the sheet was printed.
    """

    flip: Flip
    correction: Correction
    by_hand: bool = False
    setting: Flip | None = None

    @property
    def way(self) -> str:
        return f"{self.flip} by hand" if self.by_hand else self.flip


Printers = dict[str, list[Measurement]]


def printers_file() -> Path:
    folder = os.environ.get("DECKGEN_CONFIG") or click.get_app_dir("deckgen")
    return Path(folder).expanduser() / "printers.json"


def saved_printers() -> dict[str, dict[Flip, Correction]]:
    """The readings for two-sided printing. Raises BadOptions if the list cannot be used."""
    return {
        name: {each.flip: each.correction for each in found if not each.by_hand}
        for name, found in measured_printers().items()
    }


def measured_printers() -> Printers:
    """Raises BadOptions if the list cannot be used."""
    path = printers_file()
    try:
        return _printers_in(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadOptions(
            f"The list of saved printers, {path}, cannot be read: {error.strerror}. {_ELSEWHERE}"
        ) from None
    except _OtherFormat:
        raise BadOptions(
            f"The printers in {path} were saved by a newer deckgen. Install that version."
        ) from None
    except (ValueError, TypeError, KeyError, AttributeError):
        raise BadOptions(
            f"The list of saved printers, {path}, is damaged. "
            "Delete it, and run `deckgen calibrate` again."
        ) from None


def load_printer(name: str, by_hand: bool = False) -> list[Measurement]:
    """Its readings for one way of turning the sheets, of which there is at least one."""
    printers = measured_printers()
    if not (known := _known_as(name, printers)):
        mend = suggest(name, printers, "measure it with `deckgen calibrate`")
        raise BadOptions(f"No printer is saved as `{name}`: {mend}")
    if found := readings_for(printers[known], by_hand):
        return found
    way = "two-sided printing" if by_hand else "sheets that are turned by hand"
    raise BadOptions(
        f"`{known}` was measured only for {way}, which drifts differently. "
        f"Measure it again with `deckgen calibrate{' --manual' * by_hand}`."
    )


def readings_for(measured: list[Measurement], by_hand: bool) -> list[Measurement]:
    """Those that do not say how they were taken serve for turning by hand, if nothing else does."""
    own = [each for each in measured if each.by_hand == by_hand]
    return own or [each for each in measured if by_hand and not each.setting]


def save_printer(
    name: str,
    flip: Flip,
    correction: Correction,
    by_hand: bool = False,
    setting: Flip | None = None,
) -> Path:
    """Keeps the printer's readings for other ways of printing, and every other printer."""
    if not name.strip() or not name.isprintable():
        raise BadOptions("A printer needs a name, as in `--printer library`.")
    printers = measured_printers()
    name = _known_as(name, printers) or name.strip()
    kept = [
        old
        for old in printers.get(name, [])
        if old.by_hand != by_hand or not (old.flip == flip or (setting and old.setting == setting))
    ]
    return _write(printers | {name: [*kept, Measurement(flip, correction, by_hand, setting)]})


def delete_printer(name: str) -> None:
    printers = measured_printers()
    if known := _known_as(name, printers):
        del printers[known]
        _write(printers)


def _write(printers: Printers) -> Path:
    """`by_hand` and `settings` stand apart, so that every reader of format 1 takes the rest."""
    document: dict[str, Any] = {"format": FORMAT, "printers": {}}
    for name, measured in printers.items():
        for each in measured:
            section = document.setdefault("by_hand" if each.by_hand else "printers", {})
            section.setdefault(name, {})[each.flip] = asdict(each.correction)
            if each.setting:
                document.setdefault("settings", {}).setdefault(name, {})[each.way] = each.setting
    path = printers_file()
    try:
        write_file(path, json_bytes(document))
    except OutputError as error:
        raise OutputError(f"{error} {_ELSEWHERE}") from None
    return path


class _OtherFormat(Exception):
    pass


def _printers_in(document: Any) -> Printers:
    if document["format"] > FORMAT:
        raise _OtherFormat
    printers: Printers = {}
    for by_hand, section in ((False, document["printers"]), (True, document.get("by_hand", {}))):
        for name, flips in section.items():
            settings = document.get("settings", {}).get(name, {})
            if not flips or not {*flips, *settings.values()} <= set(FLIPS):
                raise ValueError("A printer has no flip, or an unknown one.")
            for flip, numbers in flips.items():
                found = Measurement(flip, Correction(**numbers), by_hand)
                printers.setdefault(name, []).append(
                    replace(found, setting=settings.get(found.way))
                )
    return printers


def _known_as(name: str, printers: Printers) -> str | None:
    return next((each for each in printers if each.casefold() == name.strip().casefold()), None)
