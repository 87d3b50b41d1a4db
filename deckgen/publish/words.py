"""The words of a site's pages."""

from deckgen.messages import messages

WORDS = messages(
    "site",
    {
        "index": "Cards to print and play",
        "index-about": "Download a kit, print it and cut it out. There is nothing to install.",
        "home": "All decks",
        "languages": "Language",
        "count": ("{count} card", "{count} cards"),
        "kits": "Download a kit",
        "kits-about": "Choose your ink, then your paper.",
        "kits-start": "Open **{file}** first: it says how to print the rest.",
        "ink.color": "Full colour",
        "ink.low": "Little ink",
        "ink.mono": "Black and white",
        "zip": "ZIP, {size} MB",
        "files": "Single files",
        "cards": "Some of the cards",
        "rules": "Rules",
        "large-print": "Large print",
    },
)
