"""Catalogues: what a deck prints, in another language. docs/translating.md is the manual."""

from deckgen.translation.lookup import Translation, load_translation, translation_for

__all__ = ["Translation", "load_translation", "translation_for"]
