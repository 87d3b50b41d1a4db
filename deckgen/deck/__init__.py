"""Source files become a validated, immutable Deck."""
