"""Which ready-made games there are, and whether a table fits each."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from deckgen.deck.games.columns import GameColumns
from deckgen.deck.games.library import SAMPLE, game_files, read_game
from deckgen.deck.games.making import ChosenGame, checked_rows
from deckgen.deck.games.pieces import Batch
from deckgen.deck.games.schema import GameFile
from deckgen.deck.spreadsheet import vocabulary
from deckgen.deck.spreadsheet.context import TableContext
from deckgen.deck.spreadsheet.heading_row import is_figure, mostly
from deckgen.deck.spreadsheet.headings import is_among
from deckgen.deck.spreadsheet.problems import TableProblems
from deckgen.deck.spreadsheet.reading import NOTE, TableReading
from deckgen.deck.spreadsheet.sheets import read_worksheets
from deckgen.diagnostics import DeckError, Diagnostic, Place, Problems, SourceFile, UsageError
from deckgen.messages import Message
from deckgen.source.values import Entries, Text

# These say something of the table itself, and nothing of how well it suits a game.
_HARMLESS = ("too-few-rows", "ignored", "blank", "guess")


@dataclass(frozen=True)
class GameInfo:
    """`takes` says which columns it needs, in English. `sample` is a table that fits."""

    name: str
    title: Message
    about: Message
    takes: str
    sample: Path | None
    file: GameFile


@dataclass(frozen=True)
class GameFit:
    """A game `fits` if the table passes its checks, and `suits` if it looks meant for it."""

    game: GameInfo
    diagnostics: tuple[Diagnostic, ...]
    suits: bool

    @property
    def fits(self) -> bool:
        return self.why_not is None

    @property
    def why_not(self) -> Diagnostic | None:
        return next((each for each in self.diagnostics if each.severity == "error"), None)


def list_games(home: Path | None = None, problems: Problems | None = None) -> list[GameInfo]:
    """The bundled games, and those in the folder `home`. A broken one goes to `problems`."""
    games, problems = [], problems or Problems()
    for name, path in game_files(home).items():
        try:
            file = read_game(path, Problems())
        except DeckError as error:
            problems.extend(error.diagnostics)
            continue
        title, about = file.title.message("game.title"), file.about.message("game.about")
        sample = path.with_name(SAMPLE)
        games.append(
            GameInfo(name, title, about, file.takes, sample if sample.exists() else None, file)
        )
    return sorted(games, key=lambda game: game.file.order)


def games_for(table: TableReading, language: str = "en", most_rows: int = 1000) -> list[GameFit]:
    """How each game would take a table that has been read, or its first rows. No cards are made."""
    tops = tuple(replace(sheet, rows=sheet.rows[:most_rows]) for sheet in table.worksheets)
    table = replace(table, worksheets=tops)
    tried = [_try(game, table, language) for game in list_games(table.path.parent)]
    fewest = min((unused for fit, unused in tried if fit.suits), default=0)
    return [GameFit(f.game, f.diagnostics, f.suits and unused == fewest) for f, unused in tried]


def _try(game: GameInfo, table: TableReading, language: str) -> tuple[GameFit, int]:
    """Also the number of columns that the game has no use for."""
    problems, start = TableProblems(), Place(SourceFile(table.path))
    deck = Entries([(Text("language", start), Text(language, start))], start)
    context = TableContext(deck, table.options, problems, True, game.file.heading_words)
    try:
        reading = read_worksheets(
            table.path, table.worksheets, context, partial(GameColumns, game.file)
        )
        batch = checked_rows(ChosenGame(game.name, game.file, None, 0), reading, context)
    except DeckError as error:
        problems.extend(error.diagnostics)
        return GameFit(game, problems.diagnostics, False), 0
    except UsageError as error:
        problems.error("invalid", str(error), start, "change that option.")
        return GameFit(game, problems.diagnostics, False), 0
    unused = [c for sheet in reading.sheets for c in sheet.used_as(NOTE)]
    count = sum(not is_among(column.heading or "-", vocabulary.REMARKS) for column in unused)
    doubts = sum(each.code not in _HARMLESS for each in problems.diagnostics)
    suits = 10 * doubts <= len(batch.rows) and _looks_meant(batch)
    return GameFit(game, problems.diagnostics, suits), count


def _looks_meant(batch: Batch) -> bool:
    for name, column in batch.game.columns.items():
        lists = [row.cells(name) for row in batch.rows]
        sides = [side for each in lists for side in each]
        if column.many and max(map(len, lists)) < column.usual:
            return False
        if "words" in column.prefers and mostly(is_figure, (side.text or "" for side in sides)):
            return False
        if "short" in column.prefers and 2 * len({side.look for side in sides}) <= len(sides):
            return False
    return batch.looks_meant
