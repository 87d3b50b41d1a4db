"""What a job does: `deckgen build` or `deckgen check`, with the result kept in memory."""

from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from deckgen.api import build, check
from deckgen.diagnostics import Diagnostic
from deckgen.kit.pipeline import Unplayable
from deckgen.kit.results import OUTPUT, KitFile
from deckgen.playtest.check import Progress
from deckgen.playtest.report import report_page
from deckgen.playtest.workers import all_cores
from deckgen.studio.decks import require_inside
from deckgen.studio.editions import Edition

REPORT = "report.html"


@dataclass(frozen=True)
class Result:
    """`message` says why there is nothing else. `playable` is None if nothing was played."""

    message: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    playable: bool | None = None
    games: int = 0
    kit: tuple[KitFile, ...] = ()
    zip_name: str = ""
    downloads: Mapping[str, bytes] = field(default_factory=dict)


def build_kit(edition: Edition, options: dict[str, Any], progress: Progress) -> Result:
    with _working_in(edition) as chosen, TemporaryDirectory() as scratch:
        try:
            kit = build(**chosen, **options, out=Path(scratch, "kit"), progress=progress)
        except Unplayable as error:
            return Result(diagnostics=error.diagnostics, playable=False, games=error.playtest.games)
    stream, name = BytesIO(), f"{kit.wording.deck.name}-{kit.wording.catalogue.language}"
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for path, data in kit.contents.items():
            archive.writestr(f"{name}/{path}", data)
    return Result(
        diagnostics=kit.diagnostics,
        playable=kit.playable,
        games=kit.playtest.games if kit.playtest else 0,
        kit=kit.files,
        zip_name=f"{name}.zip",
        downloads={file.path: file.data for file in kit.files} | {f"{name}.zip": stream.getvalue()},
    )


def run_check(edition: Edition, options: dict[str, Any], progress: Progress) -> Result:
    with _working_in(edition) as chosen:
        report = check(**chosen, **options, jobs=all_cores(), progress=progress)
    if not (report.playtest and report.translation):
        return Result(diagnostics=report.diagnostics)
    return Result(
        diagnostics=report.diagnostics,
        playable=report.playable,
        games=report.playtest.games,
        downloads={REPORT: report_page(report.playtest, report.translation.wording).encode()},
    )


@contextmanager
def _working_in(edition: Edition) -> Iterator[dict[str, Any]]:
    """A job has a process to itself, so it can run where a command would. Yields its deck."""
    home = edition.deck.home
    edition.load()  # Refuses catalogues that a link brings in.
    require_inside(home / OUTPUT, home)
    with chdir(home):
        yield {"deck": edition.deck.path, "variant": edition.variant, "lang": edition.language}
