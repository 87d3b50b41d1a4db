"""Printable card decks whose rules an engine has played.

Only the names in `__all__` are public; docs/python.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "DeckError",
    "Diagnostic",
    "Game",
    "Kit",
    "Move",
    "Report",
    "State",
    "UsageError",
    "View",
    "build",
    "check",
]

if TYPE_CHECKING:
    from deckgen.api import build, check
    from deckgen.diagnostics import DeckError, Diagnostic, UsageError
    from deckgen.engine.game import Game, State
    from deckgen.engine.views import Move, View
    from deckgen.kit.results import Kit, Report
else:
    # A process that only plays games should not have to load the PDF libraries.
    _HOMES = {
        "build": "api",
        "check": "api",
        "Kit": "kit.results",
        "Report": "kit.results",
        "DeckError": "diagnostics",
        "Diagnostic": "diagnostics",
        "Game": "engine.game",
        "Move": "engine.views",
        "State": "engine.game",
        "UsageError": "diagnostics",
        "View": "engine.views",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"deckgen.{_HOMES[name]}"), name)
