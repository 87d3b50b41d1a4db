"""The decks at hand: the bundled ones, and those in the current folder."""

from pathlib import Path
from typing import Any

from deckgen.bundled import bundled_decks
from deckgen.deck.load import load_deck
from deckgen.deck.locate import DECK_FILES
from deckgen.deck.model import Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, UsageError
from deckgen.translation.paths import languages_of
from deckgen.typeset import plain_text

# Enough for a rough playing time, and few enough for a list to appear at once.
_GAMES = 5


def find_decks(folder: Path | None = None) -> dict[str, Path]:
    """Each deck's file, by the name that a command takes. One's own deck hides a bundled one."""
    folder = folder or Path.cwd()
    own = [path for name in DECK_FILES for path in (*folder.glob(name), *folder.glob(f"*/{name}"))]
    return bundled_decks() | {str(path.parent.relative_to(folder)): path for path in sorted(own)}


def describe(name: str, path: Path) -> dict[str, Any]:
    """A deck with errors has no title."""
    entry: dict[str, Any] = {"name": name, "title": None, "cards": 0, "languages": []}
    entry |= {"players": None, "minutes": None, "variants": []}
    try:
        deck = load_deck(path)
        players = deck.rules.spec.players if deck.rules else None
        return entry | {
            "title": plain_text(Wording(deck).say(deck.title)),
            "cards": sum(card.copies for card in deck.cards),
            "languages": languages_of(deck),
            "players": players and {"min": players.min, "max": players.max},
            "minutes": _minutes(deck),
            "variants": [str(variant.id) for variant in deck.variants],
        }
    except (DeckError, UsageError):
        return entry


def _minutes(deck: Deck) -> dict[str, int] | None:
    """The shortest and the longest of the median games for the fewest and the most players."""
    section = deck.rules.spec if deck.rules else None
    if not (section and section.seconds_per_turn):
        return None
    from deckgen.engine.engine import Engine
    from deckgen.playtest.bots import BotKnowledge
    from deckgen.playtest.games import Run, play_games

    knowledge, medians = BotKnowledge(Engine(deck)), []
    for players in {section.players.min, section.players.max}:
        tally = play_games(
            knowledge, Run(players, "greedy", _GAMES, most_unfinished=1), range(_GAMES)
        )
        if tally.endings["finished"] < _GAMES:
            return None
        medians.append(max(1, round(tally.length(0.5) * section.seconds_per_turn / 60)))
    return {"min": min(medians), "max": max(medians)}
