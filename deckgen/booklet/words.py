"""The few words that a booklet prints from code rather than from a template."""

from deckgen.messages import messages

WORDS = messages(
    "booklet",
    {
        "titled": "**{title}:** {text}",
        "many-cards": ("{count} different card", "{count} different cards"),
        "card": "Card",
        "times": "{count} × {card}",
    },
)
