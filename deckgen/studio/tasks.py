"""What a job does: `deckgen build`, `export` or `check`."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from deckgen.api import build, check
from deckgen.diagnostics import Diagnostic
from deckgen.export.folder import MANIFEST as EXPORT_MANIFEST
from deckgen.kit.exporting import export_cards
from deckgen.kit.pipeline import Unplayable
from deckgen.kit.results import MANIFEST, OUTPUT
from deckgen.playtest.check import Progress
from deckgen.playtest.report import report_page
from deckgen.playtest.workers import all_cores
from deckgen.studio.advice import advised
from deckgen.studio.decks import require_inside, require_writable
from deckgen.studio.editions import Edition
from deckgen.studio.kits import new_folder, write_notes

_SLIPS = ("wrong-total", "unknown-name")


@dataclass(frozen=True)
class Result:
    """`message` says why there is nothing else. `playable` is None if nothing was played.

    `kit` names a folder in `output/`, and `players` are the counts that bots played with.
    """

    message: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    playable: bool | None = None
    games: int = 0
    players: tuple[int, ...] = ()
    kit: str = ""
    report: bytes = b""

    @property
    def has_errors(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)

    @property
    def has_failed_game(self) -> bool:
        """Whether the game itself is at fault, and not only a count or a name in its rules."""
        errors = (each for each in self.diagnostics if each.severity == "error")
        return self.playable is False and any(each.code not in _SLIPS for each in errors)


def build_kit(
    edition: Edition, options: dict[str, Any], answers: dict[str, str], progress: Progress
) -> Result:
    home, stamp = edition.deck.home, edition.stamp
    require_writable(home / OUTPUT, home)
    options = options | {"with_lang": edition.second, "size": edition.sizes}
    with _working_in(edition) as chosen, TemporaryDirectory() as scratch:
        try:
            kit = build(**chosen, **options, out=Path(scratch, "kit"), progress=progress)
        except Unplayable as error:
            return Result(diagnostics=error.diagnostics, playable=False, games=error.playtest.games)
    name = f"{kit.wording.deck.name}-{kit.wording.catalogue.name}"
    games = kit.playtest.games if kit.playtest else 0
    with new_folder(home, name + "-reprint" * bool(kit.printing.only)) as folder:
        replace(kit, folder=folder).write()
        write_notes(folder / MANIFEST, answers, stamp, kit.files, games, kit.notes)
    return Result(diagnostics=kit.diagnostics, playable=kit.playable, games=games, kit=folder.name)


def export_pictures(
    edition: Edition, options: dict[str, Any], answers: dict[str, str], progress: Progress
) -> Result:
    home, stamp, translation = edition.deck.home, edition.stamp, edition.translation()
    require_writable(home / OUTPUT, home)
    name = f"{translation.wording.deck.name}-{translation.wording.catalogue.name}-{options['to']}"
    with new_folder(home, name) as folder:
        exported = export_cards(translation, out=folder, **options)
        write_notes(folder / EXPORT_MANIFEST, answers, stamp)
    return Result(diagnostics=exported.diagnostics, kit=folder.name)


def run_check(edition: Edition, options: dict[str, Any], progress: Progress) -> Result:
    with _working_in(edition) as chosen:
        report = check(**chosen, **options, jobs=all_cores(), progress=progress)
    if not (report.playtest and report.translation):
        return Result(diagnostics=report.diagnostics)
    # A saved game is stepped through from the studio's page, and not from its file.
    findings = tuple(replace(advised(each), path=None) for each in report.playtest.findings)
    others = [advised(each) for each in report.diagnostics if each not in report.playtest.findings]
    playtest = replace(report.playtest, findings=findings)
    page = report_page(playtest, report.translation.wording, others)
    return Result(
        diagnostics=report.diagnostics,
        playable=report.playable,
        games=report.playtest.games,
        players=tuple(dict.fromkeys(job.run.players for job in report.playtest.runs)),
        report=page.encode(),
    )


@contextmanager
def _working_in(edition: Edition) -> Iterator[dict[str, Any]]:
    """A job has a process to itself, so it can run where a command would. Yields its deck."""
    home = edition.deck.home
    edition.load()  # Refuses catalogues that a link brings in.
    require_inside(home / OUTPUT, home)
    with chdir(home):
        yield {"deck": edition.deck.path, "variant": edition.variant, "lang": edition.language}
