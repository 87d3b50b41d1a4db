"""Help for authors: decks to start from, and a schema for their editor."""
