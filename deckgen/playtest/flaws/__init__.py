"""Games that run, and yet are broken. Each module reads one sort of evidence from the tallies."""
