"""Whether a game works: proofs from its rules, games between bots, and what they show."""
