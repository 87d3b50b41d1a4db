"""Pictures: read with care, adapted to the ink, and embedded once in each PDF."""

from deckgen.faces.art.artwork import Artwork
from deckgen.faces.art.cache import PictureCache

__all__ = ["Artwork", "PictureCache"]
