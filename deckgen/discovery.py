"""The decks at hand: the bundled ones, and those in the current folder."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from deckgen.bundled import DECKS, bundled_decks
from deckgen.deck.load import load_deck
from deckgen.deck.locate import DECK_FILES
from deckgen.deck.model import Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, UsageError
from deckgen.engine.engine import Engine
from deckgen.files import is_inside
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import Run, play_games
from deckgen.translation.paths import languages_of
from deckgen.typeset import plain_text

# The bundled decks' entries, by digest. scripts/store_listing.py writes it.
LISTING = DECKS / "listing.json"

# Enough for a rough playing time, and few enough for a list to appear at once.
_GAMES = 5


def find_decks(folder: Path | None = None) -> dict[str, Path]:
    """Each deck's file, by the name that a command takes. One's own deck hides a bundled one."""
    folder = folder or Path.cwd()
    own = [path for name in DECK_FILES for path in (*folder.glob(name), *folder.glob(f"*/{name}"))]
    return bundled_decks() | {str(path.parent.relative_to(folder)): path for path in sorted(own)}


def describe(name: str, path: Path) -> dict[str, Any]:
    """A deck with errors has no title."""
    stored = json.loads(LISTING.read_bytes()).get(digest(path)) if is_inside(path, DECKS) else None
    # A user's own catalogues add languages to the bundled decks.
    if stored and not Path("locales").exists():
        return {"name": name, **stored}
    try:
        deck = load_deck(path)
        return {"name": name, **entry_of(deck, stored["minutes"] if stored else _minutes(deck))}
    except (DeckError, UsageError):
        entry: dict[str, Any] = {"name": name, "title": None, "cards": 0, "languages": []}
        return entry | {"players": None, "minutes": None, "variants": []}


def entry_of(deck: Deck, minutes: dict[str, int] | None) -> dict[str, Any]:
    players = deck.rules.spec.players if deck.rules else None
    return {
        "title": plain_text(Wording(deck).say(deck.title)),
        "cards": sum(card.copies for card in deck.cards),
        "languages": languages_of(deck),
        "players": players and {"min": players.min, "max": players.max},
        "minutes": minutes,
        "variants": [str(variant.id) for variant in deck.variants],
    }


def digest(path: Path) -> str:
    """Of a deck's file, whatever its line endings, so that an edited deck is read afresh."""
    return sha256(b"\n".join(path.read_bytes().splitlines())).hexdigest()[:16]


def _minutes(deck: Deck) -> dict[str, int] | None:
    """The shortest and the longest of the median games for the fewest and the most players."""
    spec = deck.rules.spec if deck.rules else None
    if not (spec and spec.seconds_per_turn):
        return None
    knowledge, medians = BotKnowledge(Engine(deck)), []
    for players in {spec.players.min, spec.players.max}:
        run = Run(players, "greedy", _GAMES, most_unfinished=1)
        tally = play_games(knowledge, run, range(_GAMES))
        if tally.endings["finished"] < _GAMES:
            return None
        medians.append(tally.minutes(0.5, spec.seconds_per_turn))
    return {"min": min(medians), "max": max(medians)}
