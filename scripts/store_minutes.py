"""Store the bundled decks' playing times, as their covers give them, for `deckgen list`.

python scripts/store_minutes.py
"""

from deckgen.bundled import bundled_decks
from deckgen.deck.load import load_deck
from deckgen.discovery import MINUTES
from deckgen.files import json_bytes
from deckgen.playtest.check import Plan, check_deck


def playing_times() -> dict[str, dict[str, int]]:
    found = {}
    for name in bundled_decks():
        deck = load_deck(name)
        if deck.rules and deck.rules.spec.seconds_per_turn:
            times = check_deck(deck, Plan(bots=("greedy",), is_brief=True)).playing_time
            medians = [median for median, _ in times.values()]
            found[name] = {"min": min(medians), "max": max(medians)}
    return found


if __name__ == "__main__":
    MINUTES.write_bytes(json_bytes(playing_times()))
