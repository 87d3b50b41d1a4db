"""Paper sizes, and the one that the user's printer most likely holds."""

import os
import re
import sys
from pathlib import Path

PAPERS_MM = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "a3": (297.0, 420.0),
}

# The territories to which Unicode CLDR's measurementData gives US Letter.
_LETTER_REGIONS = {
    *("BZ", "CA", "CL", "CO", "CR", "GT", "MX"),
    *("NI", "PA", "PH", "PR", "SV", "US", "VE"),
}


def paper_name(paper: str) -> str:
    """As a printer dialog spells it."""
    return paper.capitalize()


def uses_inches(paper: str) -> bool:
    return paper in ("letter", "legal")


def default_paper() -> str:
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
    return paper_for_locale(chosen or _system_locale() or os.environ.get("LANG", ""))


def paper_for_locale(name: str) -> str:
    """Reads `en_US.UTF-8`, `zh-Hans-CA`, and macOS's `en_US@rg=gbzzzz` (English, in Britain)."""
    found = re.search(r"rg=([a-z]{2})", name) or re.search(r"[_-]([A-Za-z]{2})(?![A-Za-z])", name)
    return "letter" if found and found[1].upper() in _LETTER_REGIONS else "a4"


def _system_locale() -> str:
    if sys.platform == "darwin":
        return mac_locale(Path.home() / "Library/Preferences/.GlobalPreferences.plist")
    return _windows_locale()


def mac_locale(preferences: Path) -> str:
    import plistlib
    from xml.parsers.expat import ExpatError

    try:
        return str(plistlib.loads(preferences.read_bytes()).get("AppleLocale", ""))
    except (OSError, ValueError, ExpatError):
        return ""


def _windows_locale() -> str:
    if sys.platform == "win32":
        import winreg

        # The home region if Windows has one, because many people elsewhere run it in US English.
        for key, value, prefix in ((r"\Geo", "Name", "und-"), ("", "LocaleName", "")):
            try:
                path = r"Control Panel\International" + key
                with winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as settings:
                    return prefix + str(winreg.QueryValueEx(settings, value)[0])
            except OSError:
                continue
    return ""
