"""General means for ready-made games: a table and a game's data become a deck's source."""
