"""The few words that a booklet prints from code rather than from a template."""

from deckgen.messages import Message, messages

WORDS = messages(
    "booklet",
    {
        "titled": "**{title}:** {text}",
        "many-cards": ("{count} different card", "{count} different cards"),
        "card": "Card",
        "in-sets": "**Set {sets}:** {text}",
        "times": "{count} × {card}",
        "table.start": (
            "The table for {count} player, ready to start.",
            "The table for {count} players, ready to start.",
        ),
        "table.dealt": (
            "The table for {count} player, after the first deal.",
            "The table for {count} players, after the first deal.",
        ),
        "lies.empty": "empty at first",
        "lies.everyone": ("{count} card, face up", "{count} cards, face up"),
        "lies.nobody": ("{count} card, face down", "{count} cards, face down"),
        "lies.owner": ("{count} card, kept secret", "{count} cards, kept secret"),
        "lies.others": ("{count} card, facing the others", "{count} cards, facing the others"),
        "alt.card": "Card: {cards}",
        "alt.cards": "Cards: {cards}",
        "alt.unnamed": "Picture card",
        "alt.picture": "Picture",
        "alt.cover": "Cover picture of {title}",
        "lies.each": "In each pile: {cards}",
    },
)

# What a PDF is called in a reader's title bar, by the name of its template.
TITLES = {
    "rules": Message("booklet.how-to-play", "How to play"),
    "game-rules": Message("booklet.how-to-play", "How to play"),
    "key": Message("sheets.contents.key", "Answer key"),
    "reference": Message("booklet.reference", "Quick reference"),
    "guide": Message("booklet.guide.title", "Teacher’s guide"),
    "how-to-print": Message("sheets.how.title", "How to print this kit"),
}

# How to print each document.
INSTRUCTIONS = messages(
    "kit",
    {
        "rules": "The rules, for ordinary paper. Print one copy for each table.",
        "large-print": "The rules in large print, for ordinary paper.",
        "rules.folded": "The rules. Print on both sides of ordinary paper, and fold the stack.",
        "reference": "A quick reference for each table, for one side of ordinary paper.",
        "key": "The answer key, for ordinary paper. Keep it from the players.",
        "guide": "The teacher's guide, for ordinary paper.",
    },
)
