"""Store what `deckgen list` says of the bundled decks, with the playing times of their covers.

python scripts/store_listing.py
"""

from typing import Any

from deckgen.bundled import bundled_decks
from deckgen.deck.load import load_deck
from deckgen.discovery import LISTING, digest, entry_of
from deckgen.files import json_bytes
from deckgen.playtest.check import Plan, check_deck


def listing() -> dict[str, dict[str, Any]]:
    found = {}
    for path in bundled_decks().values():
        deck, minutes = load_deck(path), None
        if deck.rules and deck.rules.spec.seconds_per_turn:
            times = check_deck(deck, Plan(bots=("greedy",), is_brief=True)).playing_time
            medians = [median for median, _ in times.values()]
            minutes = {"min": min(medians), "max": max(medians)}
        found[digest(path)] = entry_of(deck, minutes)
    return found


if __name__ == "__main__":
    LISTING.write_bytes(json_bytes(listing()))
