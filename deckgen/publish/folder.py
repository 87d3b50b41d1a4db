"""Write a site into a folder that may also hold other people's files."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from deckgen.diagnostics import OutputError
from deckgen.files import digest, is_inside, json_bytes, write_files, written_earlier

FORMAT = 1
MANIFEST = "deckgen-site.json"


class SiteFolder:
    """Only what an earlier site left, and nobody has changed, is replaced or deleted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._earlier = set(written_earlier(path / MANIFEST))

    def claim(self, name: str, data: bytes | None = None) -> None:
        """Raises OutputError unless the file may be written."""
        path = self.path / name
        if not is_inside(path, self.path):
            raise OutputError(
                f"A link leads {path} out of the site's folder, so nothing was written. "
                "Remove the link, or choose another folder with --out."
            )
        is_free = name in self._earlier or not path.exists()
        if not (is_free or (path.is_file() and path.read_bytes() == data)):
            raise OutputError(
                f"{path} is not as deckgen wrote it, so nothing was written. "
                "Move it elsewhere, or choose another folder with --out."
            )

    def write(self, files: Iterable[tuple[str, bytes]]) -> dict[str, int]:
        """All or nothing. Returns the size of each file."""
        sizes: dict[str, int] = {}

        def contents() -> Iterator[tuple[str, bytes]]:
            digests = {}
            for name, data in files:
                self.claim(name, data)
                digests[name], sizes[name] = digest(data), len(data)
                yield name, data
            yield MANIFEST, json_bytes({"format": FORMAT, "sha256": digests})

        write_files(self.path, contents(), remove=sorted(self._earlier))
        emptied = {folder for name in self._earlier for folder in Path(name).parents[:-1]}
        for folder in sorted(emptied, reverse=True):
            with suppress(OSError):  # It is not empty.
                (self.path / folder).rmdir()
        return sizes
