"""Pictures: read with care, adapted to the ink, and embedded once in each PDF."""

from deckgen.faces.art.artwork import Artwork
from deckgen.faces.art.gallery import Gallery

__all__ = ["Artwork", "Gallery"]
