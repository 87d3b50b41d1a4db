"""File names that are safe and distinct on any disk, whatever a deck calls its cards."""

import unicodedata
from itertools import count

_LONGEST_BYTES = 120


class FileNames:
    def __init__(self, *reserved: str) -> None:
        self._taken = {_as_disks_see(name) for name in reserved}

    def take(self, name: str, ending: str) -> str:
        """`ending` is ours, such as `-front.png`; it also rules out Windows' `con` and `nul`."""
        safe = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "_" else "-" for c in name)
        stem = safe.encode()[:_LONGEST_BYTES].decode(errors="ignore").strip("-") or "card"
        candidates = (f"{stem}{f'-{n}' if n > 1 else ''}{ending}" for n in count(1))
        free = next(each for each in candidates if _as_disks_see(each) not in self._taken)
        self._taken.add(_as_disks_see(free))
        return free


def _as_disks_see(name: str) -> str:
    """Windows compares in upper case; macOS folds case, and joins or splits accents."""
    return unicodedata.normalize("NFKD", name.upper()).casefold()
