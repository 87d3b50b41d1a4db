"""A kit as it is offered: one archive, and the same PDFs beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from deckgen.faces.faces import Ink
from deckgen.kit.results import KitFile


@dataclass(frozen=True)
class Download:
    """`name` is that of the archive, less `.zip`, and of the folder of its `files`."""

    name: str
    paper: str
    ink: Ink
    size: int
    files: tuple[str, ...]
    instructions: str | None


def pack(
    name: str, paper: str, ink: Ink, files: Sequence[KitFile]
) -> tuple[Download, dict[str, bytes]]:
    """What a page says of it, and its files by their paths from that page."""
    files = sorted(files, key=lambda file: file.role != "instructions")
    with ZipFile(stream := BytesIO(), "w") as archive:
        for file in files:
            entry = ZipInfo(file.path)  # With no date, so that every run gives the same bytes.
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, file.data, ZIP_DEFLATED)
    start = files[0].path if files[0].role == "instructions" else None
    paths = tuple(file.path for file in files)
    contents = {f"{name}/{file.path}": file.data for file in files}
    download = Download(name, paper, ink, stream.tell(), paths, start)
    return download, {f"{name}.zip": stream.getvalue(), **contents}
