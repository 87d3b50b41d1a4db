"""Printable card decks whose rules an engine has played."""

__version__ = "0.1.0"
