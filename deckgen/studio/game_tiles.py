"""A list as each game that it could be: a few of its cards, or why it does not fit."""

from dataclasses import dataclass, replace
from functools import partial

from deckgen.deck.games.fitting import GameInfo, games_for, list_games
from deckgen.deck.load import load_deck
from deckgen.deck.spreadsheet.reading import NOTE, TableOptions
from deckgen.diagnostics import DeckError, Diagnostic, Problems, UsageError
from deckgen.kit.pipeline import lay_out
from deckgen.source.values import Entries
from deckgen.studio.editing.settings import read_settings
from deckgen.studio.editing.table_grid import TableGrid
from deckgen.studio.labels import _
from deckgen.studio.pictures import RENDER_LOCK, PreviewCache
from deckgen.translation.lookup import translation_for

_KEPT_KEYS = ("title", "look", "color", "size", "language", "pupils")
_MOST_SHOWN = 3


@dataclass(frozen=True)
class Trial:
    pictures: tuple[str, ...] = ()
    cards: int = 0
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def why_not(self) -> Diagnostic | None:
        return next((each for each in self.diagnostics if each.severity == "error"), None)


def games_in_order(grid: TableGrid) -> list[tuple[GameInfo, bool]]:
    """Each with whether the list looks meant for it. Those come first, and misfits last."""
    if grid.reading is None:
        return [(game, False) for game in list_games(grid.deck.folder)]
    language = read_settings(grid.text.source)["language"] or "en"
    fits = games_for(replace(grid.reading, options=_options(grid)), language)
    return [(fit.game, fit.suits) for fit in sorted(fits, key=lambda f: (not f.suits, not f.fits))]


def try_as(grid: TableGrid, game: str, cache: PreviewCache) -> Trial:
    """With no `game`, as flash cards. The deck's files are not changed."""
    settings, problems = read_settings(grid.text.source), Problems()
    keys = {key: settings[key] for key in _KEPT_KEYS if settings[key] and (game or key != "pupils")}
    keys |= {"game": game} if game else {}
    with RENDER_LOCK:
        try:
            if game == grid.game:
                deck = load_deck(grid.deck.path)
            else:
                deck = load_deck(
                    grid.file, table=_options(grid), keys=keys, language=keys.get("language")
                )
            faces = lay_out(translation_for(deck, folder=grid.deck.home).wording, problems)
        except DeckError as error:
            return Trial(diagnostics=error.diagnostics)
    if deck.game:
        shown = [deck.by_id[name] for name in deck.game.sheet.shows] or list(deck.cards)
        sides = [partial(faces.front, card) for card in shown[:_MOST_SHOWN]]
    else:
        sides = [partial(faces.back, deck.cards[0]), partial(faces.front, deck.cards[0])]
    pictures = tuple(cache.face(str(number), side) for number, side in enumerate(sides))
    return Trial(pictures, sum(each.count for each in deck.sets), problems.diagnostics)


def choose_game(grid: TableGrid, game: str) -> None:
    """Each game has its own names for the columns, so only those left out stay as they were."""
    if game == grid.game:
        return
    if isinstance(written := grid.text.source.get("game"), Entries) and written.keys() - {"name"}:
        raise UsageError(
            _(
                "`{key}` is written in a way that the studio cannot change safely. "
                "Change it in `{file}` with a text editor.",
                key="game",
                file=grid.deck.path.name,
            )
        )
    grid.text.set(["game"], game or None)
    grid.forget_uses(keeping_notes=True)


def _options(grid: TableGrid) -> TableOptions:
    options = grid.reading.options if grid.reading else TableOptions()
    notes = {name: use for name, use in options.columns.items() if use == NOTE}
    return replace(options, front=None, back=None, columns=notes, html=bool(options.html))
