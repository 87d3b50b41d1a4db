"""The options that say how to print, for any command that makes sheets."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from deckgen.sheets.options import PAPERS_MM, PrintOptions

_Result = TypeVar("_Result")


def _millimetres(default: float, purpose: str) -> dict[str, Any]:
    return {
        "type": float,
        "metavar": "MM",
        "default": default,
        "show_default": True,
        "help": purpose,
    }


_OPTIONS: dict[str, dict[str, Any]] = {
    "duplex": {
        "type": click.Choice(["long", "short", "fold", "none"], case_sensitive=False),
        "help": "How backs are printed: on the other side, flipping on the paper's long or short "
        "edge; beside the fronts, to fold and glue; or not at all. [default: as the deck says]",
    },
    "manual": {
        "is_flag": True,
        "help": "Write fronts and backs as separate files, for turning the paper over by hand.",
    },
    "paper": {
        "type": click.Choice(list(PAPERS_MM), case_sensitive=False),
        "help": "The paper in the printer. [default: the usual one in your country]",
    },
    "tables": {
        "type": int,
        "metavar": "N",
        "default": PrintOptions.tables,
        "help": "Print N sets, each marked with its table, and a checklist to count them by.",
    },
    "only": {
        "metavar": "ID,...",
        "multiple": True,
        "help": "Reprint one copy of each of these cards. ID:3 prints three copies, and ID@2 "
        "marks the card for table 2.",
    },
    "offset": {
        "metavar": "X,Y",
        "help": "Move the backs X mm right and Y mm up. Also takes the three readings A,B,C from "
        "`deckgen calibrate`.",
    },
    "printer": {
        "metavar": "NAME",
        "help": "Correct the backs for a printer saved by `deckgen calibrate`.",
    },
    "bleed": _millimetres(PrintOptions.bleed_mm, "How far colour runs past the outer cuts."),
    "gutter": _millimetres(PrintOptions.gutter_mm, "Space between cards. Any doubles the cuts."),
    "margin": _millimetres(PrintOptions.margin_mm, "The border that the printer cannot reach."),
    "box": {"is_flag": True, "help": "Add a tuck box for each set of cards."},
    "thickness": _millimetres(PrintOptions.thickness_mm, "Of one card; sets the depth of a box."),
}


def option(name: str) -> Callable[[Callable[..., _Result]], Callable[..., _Result]]:
    """One of the options by itself, which passes its plain value."""
    return click.option(f"--{name}", **_OPTIONS[name])


def print_options(command: Callable[..., _Result]) -> Callable[..., _Result]:
    for name in reversed(_OPTIONS):
        command = option(name)(command)
    return command
