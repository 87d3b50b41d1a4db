"""Catalogues: what a deck prints, in another language. docs/translating.md is the manual."""

from deckgen.translation.lookup import Translation, translation_for

__all__ = ["Translation", "translation_for"]
