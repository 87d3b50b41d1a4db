"""What a job does: `deckgen build` or `deckgen check`, with the result kept in memory."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from deckgen.diagnostics import Diagnostic
from deckgen.kit import KitOptions, Unplayable, check_printing, make_kit
from deckgen.kit_files import KitFile
from deckgen.playtest.check import Plan, Playtest, Progress, check_deck
from deckgen.playtest.report import report_page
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


def build_kit(edition: Edition, options: KitOptions, progress: Progress) -> Result:
    translation = edition.translation()
    try:
        kit = make_kit(translation.wording, options, translation.problems(), progress)
    except Unplayable as error:
        return Result(diagnostics=error.diagnostics, playable=False, games=_games(error.playtest))
    stream, zip_name = BytesIO(), f"{kit.name}.zip"
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, data in kit.contents.items():
            archive.writestr(f"{kit.name}/{name}", data)
    return Result(
        diagnostics=kit.warnings,
        playable=kit.playtest.playable if kit.playtest else None,
        games=_games(kit.playtest),
        kit=kit.files,
        zip_name=zip_name,
        downloads={file.path: file.data for file in kit.files} | {zip_name: stream.getvalue()},
    )


def run_check(edition: Edition, plan: Plan, progress: Progress) -> Result:
    translation = edition.translation()
    wording, problems = translation.wording, translation.problems()
    check_printing(wording, problems)
    if not wording.deck.rules:
        return Result(diagnostics=problems.diagnostics)
    playtest = check_deck(wording.deck, plan, progress)
    problems.extend(playtest.findings)
    return Result(
        diagnostics=problems.diagnostics,
        playable=playtest.playable,
        games=_games(playtest),
        downloads={REPORT: report_page(playtest, wording).encode()},
    )


def _games(playtest: Playtest | None) -> int:
    return sum(job.tally.games for job in playtest.jobs) if playtest else 0
