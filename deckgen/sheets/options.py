"""How the user wants to print, and on which paper, checked before any work starts."""

import os
import plistlib
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias, cast, get_args
from xml.parsers.expat import ExpatError

from deckgen.diagnostics import suggest
from deckgen.sheets.printers import FLIPS, BadOptions, Correction, Flip, load_printer, parse_offset

__all__ = ["FLIPS", "BadOptions", "Correction", "Flip", "parse_offset"]  # Besides its own.

Duplex: TypeAlias = Literal["long", "short", "fold", "none"]

MAX_BLEED_MM = 5  # As far as a face is drawn beyond its trim.
MAX_TABLES = 99

PAPERS_MM = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "a3": (297.0, 420.0),
    "tabloid": (279.4, 431.8),
}

# What many printers leave blank when they print both sides: at each side, and at each end.
UNPRINTED_MM = (6.35, 12.7)

# The territories to which Unicode CLDR's measurementData gives US Letter.
_LETTER_REGIONS = {
    *("BZ", "CA", "CL", "CO", "CR", "GT", "MX"),
    *("NI", "PA", "PH", "PR", "SV", "US", "VE"),
}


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
    printer: str | None = None  # The name that `corrections` were saved under.
    # For a flip, the edge that this printer must be asked for to get it.
    settings: Mapping[Flip, Flip] = field(default_factory=dict)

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

    @property
    def printer_flip(self) -> Flip | None:
        """How the printer itself turns a document's pages; None if it prints only one side."""
        duplex = self.duplex or "long"
        return duplex if duplex in FLIPS and not self.manual else None

    @property
    def safe_border_mm(self) -> tuple[float, float]:
        """Whatever must be seen keeps this far from the paper's sides, and from its ends."""
        return max(self.margin_mm, UNPRINTED_MM[0]), max(self.margin_mm, UNPRINTED_MM[1])


def check_range(flag: str, value: float, least: float, most: float, unit: str = " mm") -> None:
    if not least <= value <= most:
        given = str(value).removesuffix(".0")
        raise BadOptions(f"`{flag}` cannot be {given}. Give from {least:g} to {most:g}{unit}.")


def choose_printing(
    *,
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
) -> PrintOptions:
    """Each argument is the command-line option of that name. Raises BadOptions.

    Pass None, not an empty string, for an option that was not given.
    """
    if offset is not None and printer is not None:
        raise BadOptions(
            "`--offset` and `--printer` both say how far to move the backs. Give only one. To save "
            "an offset under a name, pass both to `deckgen calibrate`."
        )
    measured = [] if printer is None else load_printer(printer, manual)
    corrections = {each.flip: each.correction for each in measured}
    return PrintOptions(
        paper=default_paper() if paper is None else paper.strip().lower(),
        duplex=None if duplex is None else cast(Duplex, duplex.strip().lower()),
        manual=manual,
        corrections=corrections if offset is None else dict.fromkeys(FLIPS, parse_offset(offset)),
        tables=tables,
        only=_requests([only] if isinstance(only, str) else list(only)),
        bleed_mm=bleed,
        gutter_mm=gutter,
        margin_mm=margin,
        thickness_mm=thickness,
        box=box,
        printer=printer,
        settings={each.flip: each.setting for each in measured if each.setting},
    )


def _requests(lists: list[str]) -> tuple[str, ...]:
    requests = tuple(part.strip() for each in lists for part in each.split(",") if part.strip())
    # Taking an empty list to mean every card would print the whole kit by mistake.
    if lists and not requests:
        raise BadOptions("`--only` names no card. Give ids with commas between, or leave it out.")
    return requests


def paper_name(paper: str) -> str:
    """As a printer dialog spells it."""
    return paper.capitalize()


def uses_inches(paper: str) -> bool:
    return paper in ("letter", "legal", "tabloid")


def default_paper() -> str:
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
    return paper_for_locale(chosen or _system_locale() or os.environ.get("LANG", ""))


def paper_for_locale(name: str) -> str:
    """Reads `en_US.UTF-8`, `zh-Hans-CA`, and macOS's `en_US@rg=gbzzzz` (English, in Britain)."""
    found = re.search(r"rg=([a-z]{2})", name) or re.search(r"[_-]([A-Za-z]{2})(?![A-Za-z])", name)
    return "letter" if found and found[1].upper() in _LETTER_REGIONS else "a4"


def _system_locale() -> str:
    if sys.platform == "darwin":
        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        with suppress(OSError, ValueError, ExpatError, KeyError, TypeError):
            return str(plistlib.loads(preferences.read_bytes())["AppleLocale"])
    if sys.platform == "win32":
        import winreg

        def setting(key: str, name: str) -> str:
            path = r"Control Panel\International" + key
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as settings:
                return str(winreg.QueryValueEx(settings, name)[0])
            return ""

        # The home country comes first, because many people elsewhere run Windows in US English.
        # A wider region, such as the world, is a number.
        country = setting(r"\Geo", "Name")
        return f"und-{country}" if country.isalpha() else setting("", "LocaleName")
    return ""
