"""A card and a layout become a drawn face. Lengths are in points, and y runs up."""

from deckgen.faces.fonts import typesetter_for

__all__ = ["typesetter_for"]
