"""The keys of deck.yaml that the form shows, and the uses that a column's menu offers."""

from collections.abc import Mapping

from deckgen.deck.games.columns import PICTURE
from deckgen.deck.games.fitting import GameInfo, list_games
from deckgen.deck.spreadsheet.reading import BACK, BACK_ROW, FRONT, FRONT_ROW, NOTE
from deckgen.diagnostics import UsageError
from deckgen.playtest.findings import value_at
from deckgen.source.values import Entries, Text
from deckgen.studio.editing.deck_text import DeckText
from deckgen.studio.editing.grid import Grid
from deckgen.studio.editing.table_grid import TableGrid
from deckgen.studio.labels import _, own_words

# With one of these changed, a column's letter or heading may mean another column.
_SHAPING = ("table.headings", "table.separator", "table.row_separator")
SETTINGS = (
    "title",
    "subtitle",
    "look",
    "color",
    "size",
    "language",
    "pupils",
    "table.html",
    *_SHAPING,
)
_YES_OR_NO = {"true": "yes", "on": "yes", "false": "no", "off": "no"}


def read_settings(source: Entries) -> dict[str, str]:
    values = {name: value_at(source, *name.split(".")) for name in SETTINGS}
    found = {name: str(value) if isinstance(value, Text) else "" for name, value in values.items()}
    flags = {name: found[name].lower() for name in ("table.html", "table.headings")}
    return found | {name: _YES_OR_NO.get(flag, flag) for name, flag in flags.items()}


def change_settings(text: DeckText, grid: Grid | None, changes: Mapping[str, str]) -> None:
    """An empty value leaves the key to its default."""
    for name, value in changes.items():
        if name not in SETTINGS:
            raise UsageError(_("`{given}` is not one of the choices. Choose again.", given=name))
        text.set(name.split("."), (value if name.endswith("separator") else value.strip()) or None)
        if name in _SHAPING and isinstance(grid, TableGrid):
            grid.forget_uses()


def use_names() -> dict[str, str]:
    """What a column of a list can be read as, which are also the keys of a card."""
    return {
        FRONT: _("Front"),
        BACK: _("Back"),
        "image": _("Picture"),
        "back.image": _("Picture behind"),
        FRONT_ROW: _("Listed in front"),
        BACK_ROW: _("Listed behind"),
        "title": _("Title"),
        "subtitle": _("Subtitle"),
        "text": _("Text"),
        "flavor": _("Small print"),
        "back.title": _("Title behind"),
        "back.text": _("Text behind"),
        "kind": _("Category"),
        "color": _("Colour"),
        "copies": _("Copies"),
        "qr": _("QR code"),
        "id": _("Id"),
        NOTE: _("Left out"),
    }


def menu_for(grid: Grid) -> tuple[dict[str, str], set[str]]:
    """The uses on offer, and those that several columns can have."""
    game = _game_of(grid)
    if game is None:
        return use_names(), {FRONT_ROW, BACK_ROW, NOTE}
    # The parts that print no title of their own.
    usual = {"options": _("Option"), "why": _("Explanation"), "figures": _("Figure")}
    usual |= {"item": _("Item"), "family": _("Family"), "member": _("Member")}
    usual |= {"more": _("Further member"), "name": _("Name")}
    usual |= {"word": _("Word"), "forbidden": _("Forbidden word")}
    names = {
        str(name): own_words(part.title.message(""))
        if part.title
        else usual.get(name, name.title())
        for name, part in game.file.columns.items()
    }
    many = {str(name) for name, part in game.file.columns.items() if part.many}
    pictures = {
        f"{n}{PICTURE}": _("Picture: {part}", part=names[n]) for n in names if n not in many
    }
    return names | pictures | {"id": _("Id"), NOTE: _("Left out")}, {*many, NOTE}


def _game_of(grid: Grid) -> GameInfo | None:
    name = grid.game if isinstance(grid, TableGrid) else ""
    games = list_games(grid.deck.folder) if name else []
    return next((game for game in games if game.name == name), None)
