"""Tell cheaply whether anything in a deck's folder has been saved."""

import hashlib
import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from deckgen.deck.locate import DECK_FILES

# A deck.yaml may lie in a folder as large as Documents. The nearest files are looked at first.
MOST_WATCHED = 3000


def stamp_of(*paths: Path) -> str:
    """A short text that changes when a file does. A `locales` folder counts only if it is named."""
    files = sorted(each for path in paths for each in islice(_entries(path), MOST_WATCHED))
    return hashlib.sha256(ascii(files).encode()).hexdigest()[:16]


def _entries(top: Path) -> Iterator[tuple[str, tuple[int, ...]]]:
    with suppress(OSError):
        if top.is_file():
            facts = top.stat()
            yield str(top), (facts.st_mtime_ns, facts.st_size, facts.st_ino)
    folders = deque([top])
    while folders:
        with suppress(OSError), os.scandir(folders.popleft()) as entries:
            for entry in entries:
                # Editors and spreadsheet programs keep their scratch files under such names.
                if entry.name.startswith((".", "~", "#")) or entry.name.endswith("~"):
                    continue
                if not entry.is_dir(follow_symlinks=False):
                    facts = entry.stat(follow_symlinks=False)
                    yield entry.path, (facts.st_mtime_ns, facts.st_size, facts.st_ino)
                elif _is_part_of_deck(Path(entry.path)):
                    folders.append(Path(entry.path))


def _is_part_of_deck(folder: Path) -> bool:
    is_another_deck = any(os.path.lexists(folder / name) for name in DECK_FILES)
    return not is_another_deck and folder.name not in ("output", "locales")
